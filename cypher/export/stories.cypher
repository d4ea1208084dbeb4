// Every story.
MATCH (story:Story:_EventKB)
WHERE NOT $stated_only
RETURN 'story:' + story.id AS id, story.name AS title, true AS predicted
