// Sentences in which other articles link to these events: the first $reach for each.
UNWIND $titles AS title
MATCH (event:Event:_EventKB {title: title}) USING INDEX event:Event(title)
CALL (event) {
  MATCH (event)<-[link:LINKS_TO {kind: 'prose'}]-(article:_EventKB)
  RETURN link, article LIMIT $reach
}
RETURN collect([link.sentence, article.title, link.section]) AS sentences
