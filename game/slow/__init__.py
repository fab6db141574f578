"""Slow work, done by one child process of low priority, so that it holds up no move.

A job is a function at the top of a module. Its arguments, and what it returns or raises, are
pickled. It never writes to the database, because every move would wait while a process of low
priority held the write lock. It is given the time rather than reading the clock.

>>> run(pow, 2, 11)
2048
"""

from game.slow.parent import Interrupted, processor_seconds, run

__all__ = ["Interrupted", "processor_seconds", "run"]
