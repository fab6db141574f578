"""A player's own games: the list, their progress, and files."""
