"""`twenty48 arena`: a user's bot and some opponents play the same games, and are measured.

It runs the user's code with the user's rights, so `web` and `play` must never import it.
"""
