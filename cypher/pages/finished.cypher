// Those of these files that have been read to their end.
CYPHER replan=skip
UNWIND $fingerprints AS fingerprint
MATCH (file:_File {fingerprint: fingerprint}) USING INDEX file:_File(fingerprint)
RETURN fingerprint
