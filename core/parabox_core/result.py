"""What parabox returns for a document, through every interface."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from parabox_core.alignment import Link
from parabox_core.correction import Correction
from parabox_core.document import Document
from parabox_core.drs import Clause, Drs
from parabox_core.errors import Failure
from parabox_core.stages import Boxed


class Status(StrEnum):
    """From best to worst. `boxed` is for a document analysed on its own, with no source."""

    BOXED = "boxed"
    IDENTICAL = "identical"
    DERIVED = "derived"
    UNVERIFIED = "unverified"
    PARTIAL = "partial"
    DIFFERS = "differs"
    ERROR = "error"


class Reason(NamedTuple):
    code: str
    message: str


class Differences(NamedTuple):
    """The clauses that only one side has."""

    source: tuple[Clause, ...] = ()
    target: tuple[Clause, ...] = ()


class Conflict(NamedTuple):
    """A correction that is `unmet`, is `contradicted` by another, or `overrules` a new run."""

    code: str
    message: str
    correction: Correction


@dataclass(frozen=True, slots=True)
class Result:
    document: Document
    status: Status
    reason: Reason | None = None
    drs: Drs | None = None
    sentence_statuses: tuple[Status, ...] = ()
    """One for each sentence of `document`."""
    links: tuple[Link, ...] = ()
    source: Document | None = None
    source_drs: Drs | None = None
    differences: Differences = field(default_factory=Differences)
    layer_status: Mapping[str, str] = field(default_factory=dict)
    """`gold`, `silver` or `bronze`, by layer."""
    corrections: tuple[Correction, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    models: Mapping[str, str] = field(default_factory=dict)
    """Each stage's version."""

    @staticmethod
    def of_failure(failure: Failure, document: Document | None = None) -> "Result":
        document = document or Document(failure.id, "", "")
        statuses = (Status.ERROR,) * len(document.sentences)
        reason = Reason(failure.code, failure.message)
        return Result(document, Status.ERROR, reason, sentence_statuses=statuses)

    @staticmethod
    def of_boxed(boxed: Boxed) -> "Result":
        statuses = (Status.BOXED,) * len(boxed.document.sentences)
        return Result(boxed.document, Status.BOXED, None, boxed.drs, statuses)
