ALTER TABLE seats RENAME TO seats_at_one_fight;

-- A person's link. It belongs to a campaign, or else only to the fights that it sits at.
CREATE TABLE seats (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    campaign INTEGER REFERENCES campaigns ON DELETE SET NULL,
    -- A JSON list of the ids of the campaign's characters.
    characters TEXT NOT NULL
);

CREATE TABLE sittings (
    seat INTEGER NOT NULL REFERENCES seats ON DELETE CASCADE,
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    -- A JSON list of combatants' ids; empty for one who only watches.
    holds TEXT NOT NULL,
    PRIMARY KEY (seat, fight)
);

CREATE INDEX seats_by_campaign ON seats (campaign);
CREATE INDEX sittings_by_fight ON sittings (fight);

CREATE TEMPORARY VIEW casts AS
SELECT fight, campaign, part.key AS who, part.value AS character
FROM campaign_fights, json_each(CASE WHEN json_valid(record) THEN record ELSE '{}' END, '$.cast') AS part;

INSERT INTO seats
SELECT id, token, name, role, campaign, (
    SELECT json_group_array(character) FROM casts
    WHERE casts.fight = old.fight AND who IN (SELECT value FROM json_each(holds))
)
FROM seats_at_one_fight AS old LEFT JOIN campaign_fights USING (fight);

INSERT INTO sittings SELECT id, fight, holds FROM seats_at_one_fight WHERE fight IS NOT NULL;

INSERT OR IGNORE INTO sittings
SELECT id, fight, (
    SELECT json_group_array(who) FROM casts
    WHERE casts.fight = campaign_fights.fight AND character IN (SELECT value FROM json_each(characters))
)
FROM seats JOIN campaign_fights USING (campaign);

DROP TABLE seats_at_one_fight;

-- How the table likes to play, which is no part of what an undo takes back.
ALTER TABLE campaigns ADD COLUMN ways TEXT NOT NULL DEFAULT '{}';
-- A secret, and so in no export.
ALTER TABLE campaigns ADD COLUMN webhook TEXT NOT NULL DEFAULT '';

CREATE TEMPORARY VIEW latest AS
SELECT campaign, max(fight) AS fight, header FROM campaign_fights JOIN fights ON id = fight
WHERE json_valid(header) GROUP BY campaign;

UPDATE campaigns SET webhook = ifnull((
    SELECT address FROM latest JOIN webhooks USING (fight) WHERE campaign = campaigns.id
), ''), ways = ifnull((
    SELECT json_object(
        'by_post', ifnull(json_extract(header, '$.by_post'), 0),
        'deadline', ifnull(json_extract(header, '$.deadline'), 0),
        'controls', json((
            SELECT json_group_object(ifnull(character || '', scope.key), json(scope.value))
            FROM json_each(header, '$.controls') AS scope
            LEFT JOIN casts ON casts.fight = latest.fight AND who = scope.key
            WHERE character IS NOT NULL OR scope.key LIKE '@%'
        )),
        'pings', json((
            SELECT json_group_object(ifnull(character || '', who), user)
            FROM discord_users JOIN campaign_fights AS link USING (fight) LEFT JOIN casts USING (fight, who)
            WHERE link.campaign = campaigns.id AND (character IS NOT NULL OR who = '@gm')
        ))
    )
    FROM latest WHERE campaign = campaigns.id
), '{}');

DROP VIEW latest;
DROP VIEW casts;

-- Players' changes that wait for the GM's approval.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    seat INTEGER NOT NULL REFERENCES seats ON DELETE CASCADE,
    record TEXT NOT NULL
);

ALTER TABLE fights ADD COLUMN scene INTEGER NOT NULL DEFAULT 0;
