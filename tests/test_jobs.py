import errno
import threading

import pytest

from cabinet.jobs import Jobs
from cabinet.texts import Refusal
from hardware.errors import HardwareError


def test_a_job_runs_beside_the_frames_and_answers_on_their_thread():
    jobs, may_end, answers = Jobs(threaded=True), threading.Event(), []
    jobs.submit(may_end.wait, lambda result: answers.append((result, threading.current_thread())), answers.append)
    jobs.pump()
    assert answers == []
    may_end.set()
    jobs.wait()
    jobs.pump()
    assert answers == [(True, threading.current_thread())]


def test_a_hung_job_holds_up_neither_another_nor_the_stop():
    jobs, unplugged, answered = Jobs(threaded=True), threading.Event(), threading.Event()
    jobs.submit(unplugged.wait, print, print)
    jobs.submit(answered.set, print, print)
    assert answered.wait(30)
    jobs.close(0)
    unplugged.set()


@pytest.mark.parametrize(
    ("fault", "words", "is_a_bug"),
    [
        (Refusal("photos.no_game"), "This cabinet has no game that shows photos.", False),
        (OSError(errno.EIO, "Input/output error"), "That did not work: Input/output error", False),
        (HardwareError("logind said no"), "That did not work: logind said no", False),
        (MemoryError(), "That did not work: MemoryError", True),
        (ZeroDivisionError("a bug"), "That did not work: a bug", True),
    ],
)
def test_every_failure_is_a_refusal_to_show_and_a_bug_is_also_logged(caplog, fault, words, is_a_bug):
    def job():
        raise fault

    jobs, refusals = Jobs(threaded=False), []
    jobs.submit(job, pytest.fail, refusals.append)
    jobs.pump()
    assert [str(refusal) for refusal in refusals] == [words]
    assert ("Traceback" in caplog.text) == is_a_bug
