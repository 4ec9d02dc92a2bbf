export const gate = `
  CREATE TABLE callers (id TEXT PRIMARY KEY, kind TEXT NOT NULL, name TEXT, role TEXT NOT NULL) STRICT;
  CREATE TABLE grants (key TEXT PRIMARY KEY, data TEXT NOT NULL) STRICT;
  CREATE TABLE activity (
    id INTEGER PRIMARY KEY,
    space_id TEXT,
    caller TEXT NOT NULL,
    decision INTEGER NOT NULL,
    entry TEXT NOT NULL
  ) STRICT;
  CREATE INDEX activity_by_decision ON activity (decision, id)`
