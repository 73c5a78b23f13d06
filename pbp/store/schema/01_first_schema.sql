CREATE TABLE games (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE, engine TEXT NOT NULL,
    version INTEGER NOT NULL, time_zone TEXT NOT NULL, thread TEXT NOT NULL,
    can_post INTEGER NOT NULL, rules TEXT NOT NULL, policy TEXT NOT NULL, seed BLOB NOT NULL,
    secret BLOB NOT NULL, created_at TEXT NOT NULL, phase_id INTEGER REFERENCES phases,
    over INTEGER NOT NULL, paused_at TEXT, wake_at TEXT, bulletin TEXT NOT NULL, bulletin_at TEXT
);
CREATE INDEX games_by_wake ON games (wake_at);

CREATE TABLE seats (
    id INTEGER PRIMARY KEY, game_id INTEGER NOT NULL REFERENCES games, name TEXT NOT NULL,
    taken_over_by TEXT NOT NULL, address TEXT NOT NULL, forum_account TEXT NOT NULL,
    forum_id TEXT NOT NULL, key TEXT NOT NULL UNIQUE, standing TEXT NOT NULL,
    confirmed INTEGER NOT NULL, mails INTEGER NOT NULL, away_until TEXT,
    ready_in INTEGER REFERENCES phases, bouncing INTEGER NOT NULL, missed TEXT NOT NULL,
    UNIQUE (game_id, name)
);
CREATE INDEX seats_by_address ON seats (address);

CREATE TABLE phases (
    id INTEGER PRIMARY KEY, game_id INTEGER NOT NULL REFERENCES games, number INTEGER NOT NULL,
    name TEXT NOT NULL, turn_of TEXT, opened_at TEXT NOT NULL, deadline TEXT NOT NULL,
    opening BLOB NOT NULL, state BLOB NOT NULL, completed_at TEXT, bookmark TEXT NOT NULL,
    notified INTEGER NOT NULL, reminded INTEGER NOT NULL, due_since TEXT, hold TEXT NOT NULL,
    hold_text TEXT NOT NULL, waived INTEGER NOT NULL, approved INTEGER NOT NULL,
    ended_by_gm INTEGER NOT NULL, resolved_at TEXT, rolled_back_at TEXT, report TEXT NOT NULL
);
CREATE UNIQUE INDEX a_phase_opens_once ON phases (game_id, number) WHERE rolled_back_at IS NULL;
CREATE INDEX phases_by_game ON phases (game_id);
CREATE INDEX open_signups ON phases (game_id) WHERE number = 0 AND resolved_at IS NULL;

CREATE TABLE messages (
    id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE, medium TEXT NOT NULL, at TEXT NOT NULL,
    slack REAL NOT NULL, raw BLOB NOT NULL, oversize INTEGER NOT NULL, progress TEXT NOT NULL,
    outcome TEXT NOT NULL, game_id INTEGER REFERENCES games, seat_id INTEGER REFERENCES seats,
    phase_id INTEGER REFERENCES phases, sender TEXT NOT NULL, text TEXT NOT NULL, link TEXT NOT NULL,
    orders TEXT NOT NULL, vouched INTEGER NOT NULL, told_of_wait INTEGER NOT NULL
);
CREATE INDEX messages_by_progress ON messages (progress, at);
CREATE INDEX messages_by_seat ON messages (seat_id);

CREATE TABLE inputs (
    id INTEGER PRIMARY KEY, phase_id INTEGER NOT NULL REFERENCES phases, at TEXT NOT NULL,
    move TEXT NOT NULL, message_id INTEGER REFERENCES messages, announced INTEGER NOT NULL,
    refused INTEGER NOT NULL
);
CREATE INDEX inputs_by_phase ON inputs (phase_id, at);

CREATE TABLE reviews (
    id INTEGER PRIMARY KEY, matter TEXT NOT NULL, game_id INTEGER REFERENCES games,
    phase_id INTEGER REFERENCES phases, seat_id INTEGER REFERENCES seats,
    message_id INTEGER REFERENCES messages, opened_at TEXT NOT NULL, why TEXT NOT NULL,
    text TEXT NOT NULL, span TEXT NOT NULL, nickname TEXT NOT NULL, readings TEXT NOT NULL,
    choices TEXT NOT NULL, key TEXT NOT NULL, told INTEGER NOT NULL, closed_at TEXT,
    outcome TEXT NOT NULL
);
CREATE INDEX reviews_by_phase ON reviews (phase_id);
CREATE INDEX open_reviews ON reviews (told) WHERE closed_at IS NULL;

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY, medium TEXT NOT NULL, purpose TEXT NOT NULL, rank INTEGER NOT NULL,
    game_id INTEGER REFERENCES games, seat_id INTEGER REFERENCES seats,
    phase_id INTEGER REFERENCES phases, recipient TEXT NOT NULL, tag TEXT NOT NULL,
    title TEXT NOT NULL, body TEXT NOT NULL, picture BLOB, in_reply_to TEXT NOT NULL, answer TEXT,
    review_ids TEXT NOT NULL, created_at TEXT NOT NULL, parts_sent INTEGER NOT NULL,
    tried_after TEXT NOT NULL, held INTEGER NOT NULL, attempts INTEGER NOT NULL, retry_at TEXT,
    error TEXT NOT NULL, sent_at TEXT, link TEXT NOT NULL
);
CREATE INDEX outbox_by_sending ON outbox (sent_at, medium, rank);
CREATE INDEX outbox_by_recipient ON outbox (recipient);
CREATE INDEX outbox_by_phase ON outbox (phase_id, purpose);
CREATE INDEX outbox_by_seat ON outbox (seat_id);
CREATE INDEX outbox_by_tag ON outbox (tag);

CREATE TABLE remarks (
    id INTEGER PRIMARY KEY, game_id INTEGER NOT NULL REFERENCES games, seat TEXT NOT NULL,
    text TEXT NOT NULL, routine INTEGER NOT NULL, message_id INTEGER REFERENCES messages
);
CREATE TABLE sources (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, cursor TEXT NOT NULL, read_from TEXT,
    reread_from TEXT, error TEXT NOT NULL, failing_since TEXT, told INTEGER NOT NULL
);
CREATE TABLE posts (
    id INTEGER PRIMARY KEY, game_id INTEGER NOT NULL REFERENCES games, post_id TEXT NOT NULL,
    position INTEGER NOT NULL, post BLOB NOT NULL, UNIQUE (game_id, post_id)
);
CREATE INDEX posts_by_position ON posts (game_id, position);
CREATE TABLE nicknames (
    id INTEGER PRIMARY KEY, game_id INTEGER NOT NULL REFERENCES games,
    seat_id INTEGER REFERENCES seats, typed TEXT NOT NULL, value TEXT NOT NULL
);
CREATE INDEX nicknames_by_game ON nicknames (game_id);
CREATE TABLE acts (
    id INTEGER PRIMARY KEY, game_id INTEGER NOT NULL REFERENCES games, at TEXT NOT NULL,
    power TEXT NOT NULL, detail TEXT NOT NULL
);
CREATE TABLE memos (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, value TEXT NOT NULL);
