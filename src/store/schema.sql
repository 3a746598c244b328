-- Format 2, but for the table of texts, which `schema.rs` adds. docs/workspace.md describes it.
-- The last column of every table is a checksum of the others.

-- An import's rows count only once it has finished, so it can be written in small steps.
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    finished INTEGER NOT NULL,
    checksum INTEGER NOT NULL
) STRICT;

-- The digest is the checksum of the article's text.
CREATE TABLE articles (
    row INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    digest INTEGER NOT NULL,
    title TEXT NOT NULL,
    language TEXT NOT NULL,
    language_guessed INTEGER NOT NULL,
    url TEXT,
    source TEXT,
    date TEXT,
    country TEXT,
    sketch BLOB NOT NULL,
    import INTEGER,
    checksum INTEGER NOT NULL
) STRICT;

-- Entries are only ever added. A null value withdraws the author's earlier entry.
CREATE TABLE log (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    uid INTEGER NOT NULL UNIQUE,
    at INTEGER NOT NULL,
    author TEXT NOT NULL,
    kind TEXT NOT NULL,
    personal INTEGER NOT NULL,
    subject TEXT NOT NULL,
    value TEXT,
    import INTEGER,
    checksum INTEGER NOT NULL
) STRICT;
CREATE INDEX log_by_subject ON log (subject, kind, author);

-- These are the settings of this copy, which a merge leaves alone.
CREATE TABLE local (key TEXT PRIMARY KEY, value TEXT NOT NULL, checksum INTEGER NOT NULL) STRICT;

-- Each of the latest transactions leaves a random token here.
CREATE TABLE commits (
    id INTEGER PRIMARY KEY,
    token INTEGER NOT NULL,
    checksum INTEGER NOT NULL
) STRICT;

-- This table can be emptied at any time.
CREATE TABLE cache (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    value BLOB NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (kind, key)
) STRICT;
