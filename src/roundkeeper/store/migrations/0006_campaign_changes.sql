-- The latest changes between fights, kept so that they can be undone.
CREATE TABLE campaign_changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    -- The entry that tells of it, if any does.
    history INTEGER REFERENCES campaign_history ON DELETE SET NULL,
    record TEXT NOT NULL
);

CREATE INDEX changes_by_campaign ON campaign_changes (campaign);
