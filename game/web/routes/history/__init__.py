"""A player's own games, and files of them."""
