"""Limits on new players from one address and on requests from one player, in each worker."""

import math
import threading
import time
from collections import OrderedDict
from ipaddress import ip_address, ip_network

from limits import RateLimitItem, parse
from limits.storage import Storage
from limits.strategies import FixedWindowRateLimiter

from game.web.errors import TooManyRequests

#: A whole school can sit behind one address.
NEW_PLAYERS = parse("600 per 10 minutes")
#: A held key makes about 30 a second.
REQUESTS = parse("2000 per 10 seconds")

_MOST_COUNTERS = 10_000


class _Counters(Storage):
    """The library's own memory storage has no bound, and scans itself 100 times a second."""

    STORAGE_SCHEME = None
    base_exceptions = ValueError

    def __init__(self) -> None:
        super().__init__()
        self._windows: OrderedDict[str, tuple[int, float]] = OrderedDict()
        self._lock = threading.Lock()

    def _window(self, key: str) -> tuple[int, float]:
        count, ends = self._windows.get(key, (0, 0))
        return (count, ends) if ends > time.time() else (0, 0)

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        with self._lock:
            count, ends = self._window(key)
            self._windows[key] = (count + amount, ends or time.time() + expiry)
            self._windows.move_to_end(key)
            if len(self._windows) > _MOST_COUNTERS:
                self._windows.popitem(last=False)
        return count + amount

    def get(self, key: str) -> int:
        return self._window(key)[0]

    def get_expiry(self, key: str) -> float:
        return self._window(key)[1]

    def check(self) -> bool:
        return True

    def reset(self) -> None:
        self._windows.clear()

    def clear(self, key: str) -> None:
        self._windows.pop(key, None)


class RateLimits:
    def __init__(self, enabled: bool) -> None:
        self._limiter = FixedWindowRateLimiter(_Counters()) if enabled else None

    def count_request(self, player_id: str, cost: int = 1) -> None:
        self._count(REQUESTS, player_id, "requests from this player", cost)

    def count_new_player(self, address: str) -> None:
        self._count(NEW_PLAYERS, _network(address), "new players from this address")

    def _count(self, limit: RateLimitItem, who: str, what: str, cost: int = 1) -> None:
        if self._limiter and not self._limiter.hit(limit, who, cost=cost):
            ends = self._limiter.get_window_stats(limit, who).reset_time
            raise TooManyRequests(what, max(1, math.ceil(ends - time.time())))


def _network(address: str) -> str:
    """One IPv6 customer has a whole /64."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address[:64]
    if parsed.version == 4:
        return address
    return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
