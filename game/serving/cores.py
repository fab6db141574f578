"""How many processes can usefully run at once."""

import math
import os
from contextlib import suppress
from pathlib import Path

#: Where a container finds its CPU limit, as a quota and a period: in cgroup v2, and in v1.
_LIMIT_FILES = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


def core_count(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """The cores that this process may use, but no more than its container's limit keeps busy."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cores = cores or 1
    for names in _LIMIT_FILES:
        with suppress(OSError):
            quota, period = " ".join((cgroup / name).read_text() for name in names).split()
            if quota.isdecimal():  # with no limit, it is "max" or -1
                return min(cores, math.ceil(int(quota) / int(period)))
    return cores
