CREATE TABLE seats (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token TEXT NOT NULL UNIQUE,
    -- NULL for the GM, whose one link opens everything.
    fight INTEGER REFERENCES fights ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- A JSON list of combatants' ids; empty for a spectator.
    holds TEXT NOT NULL
);

CREATE INDEX seats_by_fight ON seats (fight);
