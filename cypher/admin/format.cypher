// The graph's format version and a checksum of its schema.
MATCH (format:_Format:_EventKB)
RETURN format.version AS version, format.schema AS schema
