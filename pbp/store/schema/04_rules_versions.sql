ALTER TABLE phases ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE phases ADD COLUMN replay_due INTEGER NOT NULL DEFAULT 0;
UPDATE phases SET version = (SELECT version FROM games WHERE games.id = game_id);
