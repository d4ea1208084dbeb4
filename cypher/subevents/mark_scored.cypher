// Records the article and the links for which all pairs of each event have been scored.
UNWIND $events AS row
MATCH (scored:_Scored {title: row.title}) USING INDEX scored:_Scored(title)
SET scored.digest = coalesce(row.digest, scored.digest), scored.links = row.links
