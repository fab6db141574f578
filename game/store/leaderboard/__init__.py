"""Tables of scores: the public leaderboards, and the one that each link has for its friends."""
