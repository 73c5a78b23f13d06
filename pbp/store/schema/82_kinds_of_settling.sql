UPDATE acts SET power = 'ruling' WHERE power = 'review' AND detail GLOB 'ruling*';
UPDATE acts SET power = 'reject' WHERE power = 'review' AND detail GLOB '*: rejected';
