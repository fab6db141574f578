"""The rules of the game. Standard library only, and no I/O.

The values made on every move are named tuples: as immutable as frozen dataclasses, and
several times quicker to build.
"""
