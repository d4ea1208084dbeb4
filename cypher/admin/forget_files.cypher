// Forgets which files were finished.
MATCH (file:_File:_EventKB)
DELETE file
