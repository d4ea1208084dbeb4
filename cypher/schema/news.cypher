// Documents are found by id, by date, by their words, and by the models that last analysed them.
CREATE INDEX eventkb_document_id IF NOT EXISTS FOR (d:Document) ON (d.id);
CREATE INDEX eventkb_document_day IF NOT EXISTS FOR (d:Document) ON (d.day);
CREATE INDEX eventkb_document_analysis IF NOT EXISTS FOR (d:Document) ON (d.analysis);
CREATE FULLTEXT INDEX eventkb_document_text IF NOT EXISTS FOR (d:Document) ON EACH [d.title, d.text]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
// A _Tie holds what ties one document to events and stories; a _Target, the keys of one event.
CREATE INDEX eventkb_tie_id IF NOT EXISTS FOR (tie:_Tie) ON (tie.id);
CREATE INDEX eventkb_tie_due IF NOT EXISTS FOR (tie:_Tie) ON (tie.due);
CREATE INDEX eventkb_tie_group IF NOT EXISTS FOR (tie:_Tie) ON (tie.group);
CREATE INDEX eventkb_tie_event IF NOT EXISTS FOR (tie:_Tie) ON (tie.event, tie.id);
CREATE INDEX eventkb_target_title IF NOT EXISTS FOR (target:_Target) ON (target.title);
CREATE FULLTEXT INDEX eventkb_tie_keys IF NOT EXISTS FOR (tie:_Tie) ON EACH [tie.keys]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
CREATE FULLTEXT INDEX eventkb_tie_terms IF NOT EXISTS FOR (tie:_Tie) ON EACH [tie.terms]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
CREATE FULLTEXT INDEX eventkb_target_keys IF NOT EXISTS FOR (target:_Target) ON EACH [target.keys]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
