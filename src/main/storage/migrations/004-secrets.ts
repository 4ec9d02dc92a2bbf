export const secrets = `CREATE TABLE allowed_sites (
    space_id TEXT PRIMARY KEY REFERENCES spaces (id) ON DELETE CASCADE,
    sites TEXT NOT NULL
  ) STRICT`
