// So that `stats` counts stubs without reading every event.
CREATE INDEX eventkb_event_stub IF NOT EXISTS FOR (event:Event) ON (event.stub);
