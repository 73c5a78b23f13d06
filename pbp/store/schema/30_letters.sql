CREATE TABLE letters (
    id INTEGER PRIMARY KEY, game_id INTEGER NOT NULL REFERENCES games,
    seat_id INTEGER NOT NULL REFERENCES seats, message_id INTEGER NOT NULL REFERENCES messages,
    at TEXT NOT NULL, text TEXT NOT NULL, in_thread INTEGER NOT NULL, verified INTEGER NOT NULL,
    mails TEXT NOT NULL, draft TEXT NOT NULL, closed_at TEXT, answer TEXT NOT NULL
);
CREATE INDEX open_letters ON letters (mails) WHERE closed_at IS NULL;
