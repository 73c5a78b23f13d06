ALTER TABLE reviews RENAME COLUMN matter TO kind;
