export const hands = `CREATE TABLE hand_starts (hand TEXT NOT NULL, at INTEGER NOT NULL) STRICT;
  CREATE INDEX hand_starts_by_time ON hand_starts (hand, at);
  CREATE TABLE webhooks (id TEXT PRIMARY KEY, data TEXT NOT NULL) STRICT;
  CREATE TABLE webhook_address (id INTEGER PRIMARY KEY, data TEXT NOT NULL) STRICT;
  CREATE TABLE webhook_calls (
    run TEXT PRIMARY KEY,
    webhook TEXT NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    key TEXT,
    fingerprint TEXT NOT NULL,
    at INTEGER NOT NULL,
    UNIQUE (webhook, key)
  ) STRICT;
  CREATE INDEX webhook_calls_by_time ON webhook_calls (webhook, at)`
