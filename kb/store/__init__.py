"""Reads and writes of the graph, one subject a module; `KnowledgeBase` joins them."""
