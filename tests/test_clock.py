"""Tests, and the processes that they start, do not see the real date."""

import subprocess
import sys
import time

import pytest

from tests.conftest import NOON


def test_child_process_keeps_the_tests_time():
    told = subprocess.check_output([sys.executable, "-c", "import time; print(time.time())"])
    assert [time.time(), float(told)] == pytest.approx([NOON, NOON], abs=600)
