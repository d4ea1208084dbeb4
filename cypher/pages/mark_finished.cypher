// Records files that have been read to their end.
CYPHER replan=skip
UNWIND $fingerprints AS fingerprint
OPTIONAL MATCH (file:_File {fingerprint: fingerprint}) USING INDEX file:_File(fingerprint)
WITH fingerprint WHERE file IS NULL
CREATE (:_File:_EventKB {fingerprint: fingerprint})
