"""Python imports this as it starts, in each process that a test starts, to take the test's time."""

import os
import time

_real_time = time.time
_offset = float(os.environ.get("TEST_CLOCK_OFFSET", 0))
time.time = lambda: _real_time() + _offset
