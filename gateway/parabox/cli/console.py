"""What the commands say on standard error: progress and summaries."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

from parabox.summary import Summary
from parabox_core.result import Status

SECONDS_BETWEEN_LOG_LINES = 10
UNVERIFIED_SHARE_WORTH_A_HINT = 0.1

_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def inert(text: str) -> str:
    """Text that a terminal shows and does not obey."""
    return _CONTROL_CHARACTER.sub(lambda match: repr(match[0])[1:-1], text)


def say(line: str) -> None:
    print(inert(line), file=sys.stderr)


@contextmanager
def progress(total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A function to call with the number of documents done: a bar, or a line now and then."""
    if not sys.stderr.isatty() or (sys.stdout.isatty() and total is None):
        yield _log_lines(total)
        return
    from rich import progress as bars
    from rich.console import Console

    columns = bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeRemainingColumn()
    with bars.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done)


def _log_lines(total: int | None) -> Callable[[int], None]:
    due = time.monotonic() + SECONDS_BETWEEN_LOG_LINES

    def log(done: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + SECONDS_BETWEEN_LOG_LINES
            say(f"{done:,} of {total:,} documents" if total else f"{done:,} documents")

    return log


def conclude(summary: Summary, suggest_encoder: bool = False, allow_errors: bool = False) -> None:
    """Print the summary, and exit with 1 if a document had an error."""
    statuses, total = summary.statuses, summary.total
    errors = statuses.get(Status.ERROR, 0)
    for message in summary.errors:
        say(f"error: {message}")
    if errors > len(summary.errors):
        say(f"error: and {errors - len(summary.errors):,} more, each with its reason in the output")
    for message in summary.conflicts:
        say(f"conflict: {message}")
    say(f"{total:,} document{'' if total == 1 else 's'}")
    for status, count in statuses.items():
        reasons = ", ".join(f"{code} {number:,}" for code, number in summary.reasons(status))
        say(f"  {status:<11}{count:>8,} {count / total:>7.1%}  {reasons}".rstrip())
    if (
        suggest_encoder
        and statuses.get(Status.UNVERIFIED, 0) > UNVERIFIED_SHARE_WORTH_A_HINT * total
    ):
        say("Many documents are unverified: --encoder labse can vouch for rarer words.")
    if errors and not allow_errors:
        raise typer.Exit(1)
