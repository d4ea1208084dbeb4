"""Workflows that join ingest to inference, the command line and the MCP server."""
