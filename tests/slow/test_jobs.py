"""Jobs in the slow-work process."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from game import slow
from game.slow.child import NICENESS


def test_jobs_run_in_one_other_process_of_lower_priority():
    assert os.getpid() != slow.run(os.getpid) == slow.run(os.getpid)
    assert slow.run(os.nice, 0) == min(os.nice(0) + NICENESS, 19)


def test_error_is_raised_here_with_its_traceback():
    with pytest.raises(ValueError, match="In the slow-work process:\nTraceback"):
        slow.run(int, "many")


def test_job_that_prints_or_whose_result_does_not_pickle_harms_no_other():
    child = slow.run(os.getpid)
    slow.run(print, "stray", flush=True)
    with pytest.raises(TypeError, match="pickle"):
        slow.run(threading.Lock)
    assert slow.run(os.getpid) == child


def test_unfinished_job_holds_up_no_other_and_fails_if_the_process_dies(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor(1) as pool:
        unfinished = pool.submit(slow.run, pipe.read_text)
        with pipe.open("w"):  # which waits for the job to open it too
            os.kill(child := slow.run(os.getpid), signal.SIGKILL)
            with pytest.raises(slow.Interrupted, match="status -9"):
                unfinished.result()
    assert slow.run(os.getpid) != child


def test_each_of_many_threads_gets_its_own_answer():
    texts = [str(number) * 50_000 for number in range(40)]
    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(lambda text: slow.run(str.lower, text), texts)) == texts
