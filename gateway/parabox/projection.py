"""Projects an annotated document onto a segmented translation, passage by passage."""

from collections.abc import Sequence
from dataclasses import replace

from parabox import reasons
from parabox.differences import differences_between, within_whole
from parabox.passages import PassagePair, joined, passage_pairs, sentence_ranges
from parabox.plans import Plan, ask, together
from parabox.proof import Prover, unboxable_source
from parabox.status import severity
from parabox_core.document import Document
from parabox_core.drs import Drs
from parabox_core.errors import Failure
from parabox_core.result import Result, Status
from parabox_core.stages import Boxed, Boxer, Pair


def project_document(prover: Prover, source: Document, target: Document) -> Plan[Result]:
    english = yield from _box_source(prover.stages.boxer, source)
    if isinstance(english, Boxed):
        source = english.document
    elif english and len(source.sentences) == 1:
        return unboxable_source(english, source, target)

    alignment = yield from ask(prover.stages.aligner.align, Pair(source, target))
    if isinstance(alignment, Failure):
        return replace(Result.of_failure(alignment, target), source=source)
    alignment = prover.corrections.set_links(alignment, source, target)
    pairs = passage_pairs(source, target, alignment, prover.corrections.constraints)
    if len(pairs) == 1:
        return (yield from prover.project(pairs[0], english))
    parts = yield from together(_project_passage(prover, pair) for pair in pairs)
    return (yield from _prove_whole(prover, source, target, english, pairs, parts))


def _box_source(boxer: Boxer, source: Document) -> Plan[Boxed | Failure | None]:
    if not source.has_semantics:
        return None
    return (yield from ask(boxer.box, source))


def _project_passage(prover: Prover, pair: PassagePair) -> Plan[Result]:
    english = yield from _box_source(prover.stages.boxer, pair.source.document)
    return (yield from prover.project(pair, english))


def _prove_whole(
    prover: Prover,
    source: Document,
    target: Document,
    english: Boxed | Failure | None,
    pairs: Sequence[PassagePair],
    parts: Sequence[Result],
) -> Plan[Result]:
    """Join the passages and box them as one, since antecedents and relations run across them."""
    target, links = joined(target, pairs, parts)
    statuses = tuple(status for part in parts for status in part.sentence_statuses)
    worst = max(parts, key=lambda part: severity(part.status))
    result = Result(target, worst.status, worst.reason, None, statuses, links, source)
    if english is None:
        return result

    target = prover.finished(target, source, links)
    boxable = [part.drs is not None for part in parts for _ in part.document.sentences]
    drs = yield from _box_sentences(prover.stages.boxer, target, boxable)
    result = replace(result, document=target, drs=drs)
    if isinstance(english, Failure):
        return result if worst.status is Status.ERROR else unboxable_source(english, source, target)

    result = replace(result, source_drs=english.drs)
    if severity(worst.status) >= severity(Status.PARTIAL):
        return replace(result, differences=within_whole(english.drs, drs, pairs, parts))
    if drs and all(boxable) and prover.same(english.drs, drs):
        return result
    return _with_other_discourse(result, prover, source, english.drs)


def _box_sentences(boxer: Boxer, document: Document, chosen: Sequence[bool]) -> Plan[Drs | None]:
    """The DRS of the chosen sentences, so that one that failed does not take the rest with it."""
    ranges = sentence_ranges(document)
    kept = [index for index, is_chosen in enumerate(chosen) if is_chosen]
    if not kept:
        return None
    sentences = tuple(document.sentences[index] for index in kept)
    boxed = yield from ask(boxer.box, replace(document, sentences=sentences))
    if isinstance(boxed, Failure):
        return None
    if all(chosen):
        return boxed.drs
    numbers = [number for index in kept for number in ranges[index]]
    return Drs(
        tuple(
            clause._replace(tokens=tuple(numbers[token] for token in clause.tokens))
            for clause in boxed.drs.clauses
        )
    )


def _with_other_discourse(result: Result, prover: Prover, source: Document, english: Drs) -> Result:
    """Each sentence has its English DRS, but together they do not."""
    differences = differences_between(english, result.drs or Drs(()), prover.names)
    at_fault = {token for clause in differences.target for token in clause.tokens}
    ranges = sentence_ranges(result.document)
    statuses = tuple(
        status if at_fault and at_fault.isdisjoint(tokens) else Status.PARTIAL
        for status, tokens in zip(result.sentence_statuses, ranges, strict=True)
    )
    reason = reasons.of_differences(differences, source, result.document)
    return replace(
        result,
        status=Status.PARTIAL,
        reason=reason,
        sentence_statuses=statuses,
        differences=differences,
    )
