CREATE TABLE fights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    title TEXT NOT NULL,
    encounter TEXT NOT NULL,
    header TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    updated REAL NOT NULL,
    -- Copied from the present state, so that listing fights opens none of them.
    round INTEGER NOT NULL DEFAULT 0,
    outcome TEXT NOT NULL DEFAULT '',
    finished INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE steps (
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entries TEXT NOT NULL,
    record TEXT NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (fight, number)
);

CREATE TABLE moments (
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    number INTEGER NOT NULL,
    question TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (fight, number)
);

CREATE INDEX moments_by_question ON moments (fight, question);
