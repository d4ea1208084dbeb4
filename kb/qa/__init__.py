"""Search and cited context for question answering."""
