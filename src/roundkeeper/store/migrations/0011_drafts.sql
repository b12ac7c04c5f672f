-- What a user is putting together in a channel, press by press: a queued turn, or an activity's answers.
CREATE TABLE channel_drafts (
    channel TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    user TEXT NOT NULL,
    subject TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (channel, user, subject)
);
