"""Hints, reviews, puzzles and the analysis of any board."""
