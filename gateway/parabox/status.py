"""The status of a translation, from two DRSs and the evidence of its words."""

from collections.abc import Sequence

from parabox_core.document import Document
from parabox_core.result import Status
from parabox_core.stages import Finding

_BEST_TO_WORST = list(Status)


def judge(same_drs: bool, findings: Sequence[Finding], translation: Document) -> Status:
    """`same_drs` says that boxing the translation's own layers gave the English DRS."""
    if any(finding.contradicts for finding in findings):
        return Status.DIFFERS
    if not same_drs:
        return Status.PARTIAL
    if findings or not all(token.supported for token in translation.tokens):
        return Status.UNVERIFIED
    return Status.IDENTICAL


def severity(status: Status) -> int:
    return _BEST_TO_WORST.index(status)
