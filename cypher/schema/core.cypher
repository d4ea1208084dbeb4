// Labels that others may use too get plain indexes: a constraint would bind their nodes as well.
CREATE CONSTRAINT eventkb_format IF NOT EXISTS FOR (format:_Format) REQUIRE format.id IS UNIQUE;
CREATE INDEX eventkb_event_title IF NOT EXISTS FOR (event:Event) ON (event.title);
CREATE INDEX eventkb_event_key IF NOT EXISTS FOR (event:Event) ON (event.key);
CREATE INDEX eventkb_event_start IF NOT EXISTS FOR (event:Event) ON (event.start);
CREATE FULLTEXT INDEX eventkb_event_text IF NOT EXISTS
FOR (event:Event) ON EACH [event.title, event.aliases, event.names, event.summary, event.place]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-folding'}};
CREATE INDEX eventkb_page_title IF NOT EXISTS FOR (page:_Page) ON (page.title);
CREATE INDEX eventkb_page_target IF NOT EXISTS FOR (page:_Page) ON (page.target);
CREATE INDEX eventkb_page_tick IF NOT EXISTS FOR (page:_Page) ON (page.tick);
// An inverted index from the checksum of a title to the articles that name it.
CREATE FULLTEXT INDEX eventkb_page_wants IF NOT EXISTS FOR (page:_Page) ON EACH [page.wants]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
CREATE INDEX eventkb_file_fingerprint IF NOT EXISTS FOR (file:_File) ON (file.fingerprint);
