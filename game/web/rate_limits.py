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
#: In bytes. A school of a thousand pupils, at twenty games each, stores about a tenth of this.
STORED = Limit("games stored from this address today", amount=500 * 2**20, seconds=86_400)
#: In seconds of processor time. Autoplay at its fastest takes a little over half of this.
SLOW_WORK = Limit("slow requests", amount=30, seconds=60)

_MOST_WINDOWS = 10_000


class RateLimits:
    """Counts in fixed windows of time. Past a bound, the window used least lately is forgotten."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        #: For each limit and user of it: the count so far, and when the window ends.
        self._windows: OrderedDict[tuple[Limit, str], tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def count_request(self, player_id: str) -> None:
        self._count(REQUESTS, player_id)

    def count_new_player(self, address: str) -> None:
        self._count(NEW_PLAYERS, network_of(address))

    def count_stored(self, address: str, size: int) -> None:
        self._count(STORED, network_of(address), size)

    def check_slow_work(self, asker: str) -> None:
        self._count(SLOW_WORK, asker, 0)

    def charge_slow_work(self, asker: str, seconds: float) -> None:
        """What work costs is known only afterwards, so it is the next request that is refused."""
        if self._enabled:
            with self._lock:
                count, ends = self._take_window(SLOW_WORK, asker)
                self._windows[SLOW_WORK, asker] = count + seconds, ends

    def _count(self, limit: Limit, who: str, cost: int = 1) -> None:
        if not self._enabled:
            return
        with self._lock:
            count, ends = self._take_window(limit, who)
            allowed = count + cost <= limit.amount  # what is refused spends nothing
            self._windows[limit, who] = count + cost if allowed else count, ends
        if not allowed:
            raise TooManyRequests(limit.what, max(1, math.ceil(ends - time.monotonic())))

    def _take_window(self, limit: Limit, who: str) -> tuple[float, float]:
        """Take out the present window, and leave room to put it back as the latest used."""
        now = time.monotonic()
        count, ends = self._windows.pop((limit, who), (0, now))
        if len(self._windows) >= _MOST_WINDOWS:
            self._windows.popitem(last=False)
        return (count, ends) if ends > now else (0, now + limit.seconds)


def network_of(address: str) -> str:
    """One IPv6 customer has a whole /64."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address[:64]
    if parsed.version == 4:
        return address
    return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
