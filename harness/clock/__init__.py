"""A clock that tests set. It runs on at the usual speed from wherever it is put.

It replaces `time.time`, the only way in which the game reads the date. Python processes that
start afterwards keep the same time, through the `sitecustomize.py` in this folder.
"""

import os
import time
from pathlib import Path

_offset = 0.0


def _real_time() -> float:
    """Not `time.time`: in a worker of pytest-xdist, sitecustomize.py has shifted that already."""
    return time.time_ns() / 1e9  # noqa: TID251


def install() -> None:
    time.time = lambda: _real_time() + _offset
    folders = [str(Path(__file__).parent), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, folders))


def set_to(seconds: float) -> None:
    """Put the clock at this Unix time. Processes and pages that already run keep their own."""
    global _offset
    _offset = seconds - _real_time()
    os.environ["TEST_CLOCK_OFFSET"] = str(_offset)


def for_page() -> str:
    """JavaScript that sets a page's `Date` to this clock, and leaves its timers alone."""
    return f"""{{
        const RealDate = Date;
        const now = () => RealDate.now() + {round(_offset * 1000)};
        window.Date = class extends RealDate {{
            static now() {{ return now(); }}
            constructor(...given) {{ super(...(given.length ? given : [now()])); }}
        }};
    }}"""
