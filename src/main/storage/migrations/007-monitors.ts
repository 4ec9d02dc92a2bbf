export const monitors = `CREATE TABLE monitors (
    id TEXT PRIMARY KEY,
    record TEXT NOT NULL
  ) STRICT;
  CREATE TABLE monitor_baselines (
    monitor_id TEXT PRIMARY KEY REFERENCES monitors ON DELETE CASCADE,
    baseline TEXT NOT NULL
  ) STRICT;
  CREATE TABLE monitor_checks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    monitor_id TEXT NOT NULL REFERENCES monitors ON DELETE CASCADE,
    kind TEXT NOT NULL,
    at TEXT NOT NULL,
    value REAL,
    result TEXT NOT NULL
  ) STRICT;
  CREATE INDEX monitor_checks_by_monitor ON monitor_checks (monitor_id, kind, id);
  CREATE TABLE monitor_logins (login TEXT PRIMARY KEY) STRICT`
