ALTER TABLE seats ADD COLUMN role TEXT NOT NULL DEFAULT 'spectator';
UPDATE seats SET role = CASE WHEN fight IS NULL THEN 'gm' WHEN holds = '[]' THEN 'spectator' ELSE 'player' END;

-- What came of each command that was sent under a key, so that sending it again does not repeat it.
CREATE TABLE receipts (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    digest TEXT NOT NULL,
    result TEXT NOT NULL
);
