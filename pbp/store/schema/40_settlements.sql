CREATE TABLE settlements (
    id INTEGER PRIMARY KEY, review_id INTEGER NOT NULL UNIQUE REFERENCES reviews,
    phase_id INTEGER NOT NULL REFERENCES phases, before TEXT NOT NULL, after TEXT NOT NULL
);
CREATE INDEX settlements_by_phase ON settlements (phase_id);
