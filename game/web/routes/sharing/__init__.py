"""Replays, links and challenges."""
