CREATE TABLE webhooks (
    fight INTEGER PRIMARY KEY REFERENCES fights ON DELETE CASCADE,
    -- A secret. It is emptied when the hook is turned off.
    address TEXT NOT NULL,
    notice TEXT NOT NULL DEFAULT '',
    -- The server has asked for a pause, or could not be reached.
    not_before REAL NOT NULL DEFAULT 0,
    -- One program at a time sends a fight's posts, which keeps them in order.
    leased_until REAL NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    fight INTEGER NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    content TEXT NOT NULL,
    -- The user ids that it may ping, with spaces between.
    pings TEXT NOT NULL,
    refused INTEGER NOT NULL DEFAULT 0
);

CREATE INDEX posts_by_fight ON posts (fight, refused);

CREATE TABLE discord_users (
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    who TEXT NOT NULL,
    user TEXT NOT NULL,
    PRIMARY KEY (fight, who)
);

-- Worked out from each fight's header, so that finding the overdue ones opens no other.
CREATE TABLE deadlines (
    fight INTEGER PRIMARY KEY REFERENCES fights ON DELETE CASCADE,
    due REAL NOT NULL
);

CREATE TABLE visits (
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    reader TEXT NOT NULL,
    lines INTEGER NOT NULL,
    at REAL NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (fight, reader)
);
