"""Counts results by status and reason."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from parabox_core.result import Result, Status

MOST_ERRORS_KEPT = 20


@dataclass
class Summary:
    counts: Counter[tuple[Status, str]] = field(default_factory=Counter)
    """By status and reason code."""
    errors: list[str] = field(default_factory=list)
    """The messages of the first few errors."""
    conflicts: list[str] = field(default_factory=list)
    """The messages of all conflicts, since no correction may be dropped unseen."""

    @staticmethod
    def of(results: Iterable[Result]) -> "Summary":
        summary = Summary()
        for result in results:
            summary.add(result)
        return summary

    def add(self, result: Result) -> None:
        id, reason = result.document.id, result.reason
        self.counts[result.status, reason.code if reason else ""] += 1
        if reason and result.status is Status.ERROR and len(self.errors) < MOST_ERRORS_KEPT:
            self.errors.append(f"{id}: {reason.message}")
        self.conflicts += (f"{id}: {conflict.message}" for conflict in result.conflicts)

    def update(self, other: "Summary") -> None:
        self.counts.update(other.counts)
        self.errors += other.errors[: MOST_ERRORS_KEPT - len(self.errors)]
        self.conflicts += other.conflicts

    @property
    def total(self) -> int:
        return self.counts.total()

    @property
    def statuses(self) -> dict[Status, int]:
        """From best to worst."""
        totals: Counter[Status] = Counter()
        for (status, _), count in self.counts.items():
            totals[status] += count
        return {status: totals[status] for status in Status if totals[status]}

    def reasons(self, status: Status) -> list[tuple[str, int]]:
        """The commonest first."""
        counts = self.counts.most_common()
        return [(code, count) for (own, code), count in counts if own is status and code]
