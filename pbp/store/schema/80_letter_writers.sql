ALTER TABLE letters ADD COLUMN former_address TEXT;
ALTER TABLE letters ADD COLUMN answer_id INTEGER REFERENCES outbox;
