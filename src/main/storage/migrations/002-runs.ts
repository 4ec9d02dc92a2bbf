export const runs = `CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    started_at INTEGER NOT NULL,
    status TEXT NOT NULL,
    task TEXT,
    run TEXT NOT NULL,
    detail TEXT NOT NULL
  ) STRICT;
  CREATE INDEX runs_by_time ON runs (started_at)`
