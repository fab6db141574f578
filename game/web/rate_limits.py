"""Limits on what one address and one player may ask for, in each worker."""

import math
import threading
import time
from collections import OrderedDict
from ipaddress import ip_address, ip_network
from typing import NamedTuple


class TooManyRequests(Exception):
    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(f"Too many {what}. Try again in {seconds} s.")
        self.seconds = seconds


class Limit(NamedTuple):
    what: str
    amount: int
    seconds: int


#: A whole school can sit behind one address.
NEW_PLAYERS = Limit("new players from this address", amount=600, seconds=600)
#: A held key makes about 30 a second.
REQUESTS = Limit("requests from this player", amount=2000, seconds=10)
#: A class of thirty, each stepping through a replay at a move a second.
ANALYSES = Limit("analyses from this address", amount=1800, seconds=60)
#: In bytes, whatever they hold: eight of the largest files.
UPLOADS = Limit("files from this address", amount=32 * 2**20, seconds=600)
#: In bytes to store: twice the most that a player may import.
IMPORTS = Limit("imported games from this address", amount=12 * 2**20, seconds=600)
#: A few seconds of one core. A chat program fetches a link's picture once, for all its readers.
PICTURES = Limit("new pictures for this address", amount=60, seconds=60)

_MOST_WINDOWS = 10_000


class RateLimits:
    """Counts in fixed windows of time. Past a bound, the window used least lately is forgotten."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        #: For each limit and user of it: the count so far, and when the window ends.
        self._windows: OrderedDict[tuple[Limit, str], tuple[int, float]] = OrderedDict()
        self._lock = threading.Lock()

    def count_request(self, player_id: str, cost: int = 1) -> None:
        self._count(REQUESTS, player_id, cost)

    def count_new_player(self, address: str) -> None:
        self._count(NEW_PLAYERS, _network(address))

    def count_analysis(self, address: str) -> None:
        self._count(ANALYSES, _network(address))

    def count_upload(self, address: str, size: int) -> None:
        self._count(UPLOADS, _network(address), size)

    def count_import(self, address: str, size: int) -> None:
        self._count(IMPORTS, _network(address), size)

    def count_picture(self, address: str) -> None:
        self._count(PICTURES, _network(address))

    def _count(self, limit: Limit, who: str, cost: int = 1) -> None:
        if not self._enabled:
            return
        now = time.monotonic()
        with self._lock:
            count, ends = self._windows.pop((limit, who), (0, now))
            if ends <= now:
                count, ends = 0, now + limit.seconds
            allowed = count + cost <= limit.amount  # what is refused spends nothing
            self._windows[limit, who] = count + cost if allowed else count, ends
            if len(self._windows) > _MOST_WINDOWS:
                self._windows.popitem(last=False)
        if not allowed:
            raise TooManyRequests(limit.what, math.ceil(ends - now))


def _network(address: str) -> str:
    """One IPv6 customer has a whole /64."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address[:64]
    if parsed.version == 4:
        return address
    return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
