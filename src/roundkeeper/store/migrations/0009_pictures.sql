CREATE TABLE pictures (
    id INTEGER PRIMARY KEY,
    -- What sheets and states call it.
    reference TEXT NOT NULL UNIQUE,
    -- The player who last sent it, if any did.
    seat INTEGER REFERENCES seats ON DELETE SET NULL,
    -- Since when nothing has been seen to refer to it; NULL while something does.
    loose_since REAL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    portrait BLOB NOT NULL,
    whole BLOB NOT NULL
);

-- Whatever a fight has ever referred to. Its states are compressed, and cannot be searched.
CREATE TABLE fight_pictures (
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    reference TEXT NOT NULL,
    PRIMARY KEY (fight, reference)
);
