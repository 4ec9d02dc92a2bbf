export const batches = `CREATE TABLE batches (id TEXT PRIMARY KEY, about TEXT NOT NULL) STRICT;
  CREATE TABLE batch_rows (
    batch TEXT NOT NULL REFERENCES batches ON DELETE CASCADE,
    row INTEGER NOT NULL,
    key TEXT NOT NULL,
    state TEXT NOT NULL,
    acted INTEGER NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (batch, row)
  ) STRICT;
  CREATE INDEX batch_rows_by_state ON batch_rows (batch, state)`
