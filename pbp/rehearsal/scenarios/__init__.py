"""Games written as plain text, played through the real referee with no network."""
