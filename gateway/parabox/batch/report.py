"""A batch's report: its statuses, commonest reasons, and the documents most in need of review."""

import heapq
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from parabox.status import severity
from parabox.summary import Summary
from parabox.web import page
from parabox_core.formats import write_rendered
from parabox_core.result import Result, Status

DOCUMENTS_SHOWN = 100
REASONS_SHOWN = 15


def write_report(results: Iterable[Result], path: Path) -> None:
    summary = Summary()

    def counted() -> Iterator[Result]:
        for result in results:
            summary.add(result)
            yield result

    neediest = heapq.nlargest(DOCUMENTS_SHOWN, counted(), key=_need_of_review)
    statuses = [(count, status.value) for status, count in summary.statuses.items()]
    reasons = [
        (n, f"{status}: {code}") for (status, code), n in summary.counts.most_common() if code
    ]
    body = [
        _table("Statuses", statuses, summary.total),
        _table("Commonest reasons", reasons[:REASONS_SHOWN], summary.total),
        "<h2>Most in need of review</h2>\n",
        *map(page.embedded, neediest),
    ]
    write_rendered(page.around(body, f"parabox report: {summary.total:,} documents"), "html", path)


def _need_of_review(result: Result) -> tuple[bool, bool, float]:
    """Conflicts first, then what is not proved; among those, the most doubtful tokens."""
    doubt = sum(1 - token.confidence for token in result.document.tokens)
    if result.status is Status.ERROR:
        doubt = float("inf")
    return bool(result.conflicts), severity(result.status) > severity(Status.DERIVED), doubt


def _table(title: str, rows: Iterable[tuple[int, str]], total: int) -> str:
    cells = "".join(
        f"<tr><td>{count:,}<td>{count / total:.1%}<td>{escape(name)}\n" for count, name in rows
    )
    return f'<h2>{title}</h2>\n<table class="counts">\n{cells}</table>\n'
