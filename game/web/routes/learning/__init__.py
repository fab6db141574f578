"""Hints, reviews, puzzles and analysis."""
