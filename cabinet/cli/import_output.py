"""What a command prints about an import of photos."""

import sys
import time
from collections.abc import Callable

from cabinet.errors import BadInput
from cabinet.photos.report import ImportReport, Progress
from cabinet.texts import Refusal, Texts

PROGRESS_SECONDS = 0.1
MAX_NAMED_IN_REFUSAL = 3
CLEAR_LINE = "\r\033[K"


def show_progress_until(is_done: Callable[[], bool], progress: Callable[[], Progress], texts: Texts) -> None:
    """Wait for an import, and count its files on the terminal if there is one."""
    watched = sys.stderr.isatty()
    try:
        while not is_done():
            if watched and progress().total:
                print(CLEAR_LINE + texts("decks.progress", **progress()._asdict()), end="", file=sys.stderr)
            time.sleep(PROGRESS_SECONDS)
    finally:
        if watched:
            print(CLEAR_LINE, end="", file=sys.stderr)


def refusal_with_reasons(refusal: Refusal, report: ImportReport | None, texts: Texts) -> BadInput:
    some = report.skipped[:MAX_NAMED_IN_REFUSAL] if report else ()
    return BadInput("; ".join([str(refusal), *(f"{file}: {texts(reason)}" for file, reason in some)]))


def import_summary(report: ImportReport, texts: Texts) -> list[str]:
    lines = [texts("decks.imported", n=report.faces)]
    lines += [texts(key) for key, has in (("decks.with_back", report.back), ("decks.with_logo", report.logo)) if has]
    if report.skipped:
        lines.append(texts("decks.skipped_count", n=len(report.skipped)))
        lines += [f"  {file}: {texts(reason)}" for file, reason in report.skipped]
    return lines
