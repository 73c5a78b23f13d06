ALTER TABLE outbox ADD COLUMN blocked_at TEXT;
