"""Every word that a player or the GM reads. Data only, and internal."""
