export const tasks = `CREATE TABLE task_versions (
    id TEXT NOT NULL,
    version INTEGER NOT NULL,
    about TEXT NOT NULL,
    task TEXT NOT NULL,
    PRIMARY KEY (id, version)
  ) STRICT`
