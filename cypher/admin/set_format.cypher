// Records the format version, and starts the clock that orders changes.
MERGE (format:_Format:_EventKB {id: 'eventkb'})
ON CREATE SET format.tick = 0
SET format.version = $version, format.schema = $schema
