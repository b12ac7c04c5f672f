-- The GM's own encounters and parties. They are drafts, and may have problems.
CREATE TABLE shelf (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    party_only INTEGER NOT NULL,
    data TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    updated REAL NOT NULL
);
