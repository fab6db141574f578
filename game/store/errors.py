"""What can go wrong with the store."""


class Unavailable(Exception):
    """The database cannot be read or written just now."""


class TooNew(Unavailable):
    """A newer release wrote this value. It must be left as it is, for that release to use."""


class Unusable(Exception):
    """The database cannot be opened at all. The message is one line for whoever runs it."""


class Damaged(Exception):
    """A stored value is missing or cannot be read."""
