-- A Discord channel or thread, and the campaign or the fight that is played in it.
CREATE TABLE channels (
    id TEXT PRIMARY KEY,
    server TEXT NOT NULL,
    -- The user who is pinged for the GM.
    gm TEXT NOT NULL,
    campaign INTEGER UNIQUE REFERENCES campaigns ON DELETE CASCADE,
    fight INTEGER UNIQUE REFERENCES fights ON DELETE CASCADE,
    told TEXT NOT NULL DEFAULT '{}',
    shown TEXT NOT NULL DEFAULT '{}',
    CHECK ((campaign IS NULL) != (fight IS NULL))
);

-- What waits to be sent, in order.
CREATE TABLE channel_posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    record TEXT NOT NULL
);

-- Who has asked to play whom, until the GM answers.
CREATE TABLE claims (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    user TEXT NOT NULL,
    name TEXT NOT NULL,
    part TEXT NOT NULL,
    UNIQUE (channel, user, part)
);

-- The Discord user who may act as a seat.
CREATE TABLE seat_users (
    seat INTEGER PRIMARY KEY REFERENCES seats ON DELETE CASCADE,
    user TEXT NOT NULL
);
