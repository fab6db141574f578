"""The coach: a trained network, a search on top of it, and reviews. Uses the engine only.

It is given boards and spawn rules, never a seed.
"""
