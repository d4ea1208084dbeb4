// A row if the database holds anything but the record of its format.
MATCH (node:!_Format)
RETURN true AS found LIMIT 1
