// Creates one edge a link. Each is [target, sentence, start, end, section, subsection, kind, position].
CYPHER replan=skip
UNWIND $articles AS article
MATCH (event:Event:_EventKB {title: article.title}) USING INDEX event:Event(title)
UNWIND article.links AS link
MATCH (target:Event:_EventKB {title: link[0]}) USING INDEX target:Event(title)
CREATE (event)-[:LINKS_TO {
  sentence: link[1], start: link[2], end: link[3],
  section: link[4], subsection: link[5], kind: link[6], position: link[7]
}]->(target)
