"""Projects one pair of sentences, and proves the outcome by boxing the translation's own layers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from parabox import reasons
from parabox.antecedents import with_antecedents
from parabox.corrections import Corrections
from parabox.differences import differences_between, disputed
from parabox.item import Names
from parabox.names import comparable, with_own_names
from parabox.passages import PassagePair
from parabox.plans import Plan, ask
from parabox.stages import Stages
from parabox.status import judge, severity
from parabox_core.alignment import Link
from parabox_core.correction import Side
from parabox_core.document import Document
from parabox_core.drs import Drs
from parabox_core.equality import same_drs
from parabox_core.errors import Failure
from parabox_core.result import Differences, Reason, Result, Status
from parabox_core.stages import Analysis, Boxed, Projection

FURTHER_ANALYSES = 7
"""How many more analyses are boxed when the best one does not settle the status."""


class _Trial(NamedTuple):
    status: Status
    analysis: Analysis
    target: Document
    boxed: Boxed | Failure | None
    same: bool


@dataclass(frozen=True, slots=True)
class Prover:
    stages: Stages
    names: Names
    corrections: Corrections

    def project(self, pair: PassagePair, english: Boxed | Failure | None) -> Plan[Result]:
        """`english` is the boxer's answer for the source, or None if it has no semantics."""
        request = pair.projection
        if isinstance(english, Failure):
            return unboxable_source(english, request.source, request.target)
        if english and english.document is not request.source:
            request = replace(request, source=english.document)
        if not (request.source.sentences and request.target.sentences):
            return (yield from self._unmatched(request))

        analyses = yield from ask(self.stages.projector.project, request)
        if isinstance(analyses, Failure):
            return replace(Result.of_failure(analyses, request.target), source=request.source)
        if english is None:
            return _derivation_alone(analyses[0], request.source)
        best = yield from self._try(analyses[0], english, pair.target.offset)
        if best.status is Status.PARTIAL:
            further = replace(request, skip=1, count=FURTHER_ANALYSES)
            analyses = yield from ask(self.stages.projector.project, further)
            for analysis in () if isinstance(analyses, Failure) else analyses:
                trial = yield from self._try(analysis, english, pair.target.offset)
                if severity(trial.status) < severity(best.status):
                    return self._explained(trial, english)
        return self._explained(best, english)

    def finished(
        self, target: Document, source: Document, links: Sequence[Link], offset: int = 0
    ) -> Document:
        """With the layers that are the gateway's to give: antecedents, names, a person's values."""
        target = with_antecedents(target, source, links)
        if self.names is Names.TARGET:
            target = with_own_names(target)
        return self.corrections.set_layers(target, Side.TARGET, offset)

    def same(self, english: Drs, translated: Drs) -> bool:
        return same_drs(comparable(english, self.names), comparable(translated, self.names))

    def _try(self, analysis: Analysis, english: Boxed, offset: int) -> Plan[_Trial]:
        target = self.finished(analysis.document, english.document, analysis.links, offset)
        boxed: Boxed | Failure | None = None
        if _is_derived(analysis.document):
            boxed = yield from ask(self.stages.boxer.box, target)
        same = False
        if isinstance(boxed, Boxed):
            target, same = boxed.document, self.same(english.drs, boxed.drs)
        return _Trial(judge(same, analysis.findings, target), analysis, target, boxed, same)

    def _explained(self, trial: _Trial, english: Boxed) -> Result:
        status, analysis, target, boxed, same = trial
        source = english.document
        drs = boxed.drs if isinstance(boxed, Boxed) else None

        differences = Differences()
        if drs and not same:
            differences = differences_between(english.drs, drs, self.names)
        elif status is Status.DIFFERS:
            differences = disputed(analysis.findings, english.drs, drs)

        if status is Status.IDENTICAL:
            reason = None
        elif status is not Status.PARTIAL:
            reason = reasons.of_findings(analysis.findings, source, target)
        elif isinstance(boxed, Failure):
            reason = Reason("not_boxed", boxed.message)
        elif boxed:
            reason = reasons.of_differences(differences, source, target)
        else:
            reason = reasons.of_no_derivation(target)
        statuses = (status,) * len(target.sentences)
        return Result(
            target, status, reason, drs, statuses, analysis.links, source, english.drs, differences
        )

    def _unmatched(self, request: Projection) -> Plan[Result]:
        target = request.target
        reason = reasons.of_unmatched(request.source, target)
        if target.sentences:
            analyses = yield from ask(self.stages.projector.project, request)
            target = target if isinstance(analyses, Failure) else analyses[0].document
        statuses = (Status.DIFFERS,) * len(target.sentences)
        return Result(target, Status.DIFFERS, reason, None, statuses, source=request.source)


def unboxable_source(failure: Failure, source: Document, target: Document) -> Result:
    explained = Failure("source", f"the source cannot be boxed: {failure.message}")
    return replace(Result.of_failure(explained, target), source=source)


def _derivation_alone(analysis: Analysis, source: Document) -> Result:
    target = analysis.document
    status = Status.DERIVED if _is_derived(target) else Status.PARTIAL
    reason = None if status is Status.DERIVED else reasons.of_no_derivation(target)
    statuses = (status,) * len(target.sentences)
    return Result(target, status, reason, None, statuses, analysis.links, source)


def _is_derived(document: Document) -> bool:
    return all(sentence.derivation for sentence in document.sentences)
