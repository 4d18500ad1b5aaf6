"""Steps that the tours of the service menu share."""

from contextlib import contextmanager
from unittest.mock import patch

from cabinet.jobs import log_failure


def each_row(operator):
    """Draws the page with the cursor on every row, so that each line of help gets its turn."""
    first = operator.cursor
    operator.tap("down")
    while operator.cursor != first:
        operator.sees()
        operator.tap("down")
    operator.sees()


def visit(operator, *rows):
    for row in rows:
        operator.choose(row)
        operator.cabinet.wait(15)
        yield row.replace("_", "-").replace(".", "-")
        if operator.cursor not in ("no", "ok", "failed"):
            each_row(operator)
        operator.tap("b")


@contextmanager
def slow_jobs(jobs):
    """Jobs that somebody waits for stay in the list until they are called."""
    waiting, submit = [], jobs.submit

    def hold_back(job, done, failed):
        if failed is log_failure:
            submit(job, done, failed)
        else:
            waiting.append(lambda: submit(job, done, failed))

    with patch.object(jobs, "submit", hold_back):
        yield waiting
    for job in waiting:
        job()
