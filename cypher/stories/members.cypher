// What grouping needs of these documents, and of all in these groups.
CALL () {
  UNWIND $ids AS id
  MATCH (tie:_Tie:_EventKB {id: id}) USING INDEX SEEK tie:_Tie(id)
  RETURN tie
  UNION
  UNWIND $groups AS group
  MATCH (tie:_Tie:_EventKB {group: group}) USING INDEX SEEK tie:_Tie(group)
  RETURN tie
}
WITH tie WHERE tie.signature IS NOT NULL
MATCH (d:Document:_EventKB {id: tie.id}) USING INDEX SEEK d:Document(id)
RETURN tie.id AS id, CASE d.title WHEN '' THEN left(d.text, 100) ELSE d.title END AS headline, d.day AS day,
       tie.event AS event, tie.signature AS signature, tie.group AS group
