export const schedules = `CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    timing TEXT NOT NULL,
    due_at REAL NOT NULL,
    failures INTEGER NOT NULL,
    paused INTEGER NOT NULL,
    saved_at INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE schedules (
    id TEXT PRIMARY KEY,
    schedule TEXT NOT NULL
  ) STRICT;
  CREATE TABLE channels (
    id TEXT PRIMARY KEY,
    name TEXT UNIQUE COLLATE NOCASE,
    kind TEXT NOT NULL,
    recipient TEXT NOT NULL,
    sealed_address TEXT NOT NULL,
    lost INTEGER NOT NULL DEFAULT 0,
    error TEXT
  ) STRICT;
  CREATE TABLE routes (
    source TEXT NOT NULL,
    channel TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    PRIMARY KEY (source, channel)
  ) STRICT;
  CREATE INDEX routes_by_channel ON routes (channel);
  CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT REFERENCES channels ON DELETE CASCADE,
    refusals INTEGER NOT NULL DEFAULT 0,
    alert TEXT NOT NULL
  ) STRICT;
  CREATE INDEX outbox_in_order ON outbox (channel, refusals, id);
  CREATE TABLE troubles (
    source TEXT NOT NULL,
    event TEXT NOT NULL,
    told_at INTEGER NOT NULL,
    PRIMARY KEY (source, event)
  ) STRICT`
