// Documents are found by id, by date, by their words, and by the models that last analysed them.
CREATE INDEX eventkb_document_id IF NOT EXISTS FOR (d:Document) ON (d.id);
CREATE INDEX eventkb_document_day IF NOT EXISTS FOR (d:Document) ON (d.day);
CREATE INDEX eventkb_document_analysis IF NOT EXISTS FOR (d:Document) ON (d.analysis);
CREATE FULLTEXT INDEX eventkb_document_text IF NOT EXISTS FOR (d:Document) ON EACH [d.title, d.text]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
