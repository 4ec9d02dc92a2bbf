export const spaces = `CREATE TABLE spaces (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    tabs TEXT NOT NULL
  ) STRICT`
