CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    -- The name without its case, accents and separators.
    folded TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    record TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    updated REAL NOT NULL
);

CREATE TABLE campaign_fights (
    fight INTEGER PRIMARY KEY REFERENCES fights ON DELETE CASCADE,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    record TEXT NOT NULL
);

CREATE INDEX fights_by_campaign ON campaign_fights (campaign);

CREATE TABLE campaign_history (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    fight INTEGER UNIQUE REFERENCES fights ON DELETE SET NULL,
    record TEXT NOT NULL
);

CREATE INDEX history_by_campaign ON campaign_history (campaign);
