"""Finds the clauses that only the English, or only the translation, has."""

from collections.abc import Sequence
from typing import TypeAlias

from parabox.item import Names
from parabox.names import comparable
from parabox.passages import PassagePair
from parabox_core.comparison import compare
from parabox_core.drs import Clause, Drs, is_constant
from parabox_core.result import Differences, Result
from parabox_core.stages import Finding

_Content: TypeAlias = tuple[str, tuple[str, ...], int]


def differences_between(english: Drs, translated: Drs, names: Names) -> Differences:
    left, right = comparable(english, names), comparable(translated, names)
    comparison = compare(left, right)

    def as_written(unmatched: Sequence[Clause], compared: Drs, written: Drs) -> tuple[Clause, ...]:
        wanted = set(unmatched)
        pairs = zip(compared.clauses, written.clauses, strict=True)
        return tuple(original for clause, original in pairs if clause in wanted)

    return Differences(
        as_written(comparison.only_first, left, english),
        as_written(comparison.only_second, right, translated),
    )


def disputed(findings: Sequence[Finding], english: Drs, translated: Drs | None) -> Differences:
    """The clauses of the contradicted words, for when no two DRSs show the shift."""
    source = {token for finding in findings if finding.contradicts for token in finding.source}
    target = {token for finding in findings if finding.contradicts for token in finding.target}
    return Differences(_clauses_of(english, source), _clauses_of(translated, target))


def within_whole(
    english: Drs, translated: Drs | None, pairs: Sequence[PassagePair], parts: Sequence[Result]
) -> Differences:
    """The passages' differences as clauses of the whole DRSs, which name their variables anew."""
    source: set[_Content] = set()
    target: set[_Content] = set()
    untranslated: set[int] = set()
    first_target = 0
    for pair, part in zip(pairs, parts, strict=True):
        first_source = pair.source.first_token
        source.update(*(_contents(clause, first_source) for clause in part.differences.source))
        target.update(*(_contents(clause, first_target) for clause in part.differences.target))
        if not part.document.sentences:
            untranslated.update(
                range(first_source, first_source + len(pair.source.document.tokens))
            )
        first_target += len(part.document.tokens)
    return Differences(
        (*_clauses_with(english, source), *_clauses_of(english, untranslated)),
        _clauses_with(translated, target),
    )


def _contents(clause: Clause, first_token: int = 0) -> set[_Content]:
    constants = tuple(filter(is_constant, clause.arguments))
    return {(clause.operator, constants, first_token + token) for token in clause.tokens}


def _clauses_with(drs: Drs | None, contents: set[_Content]) -> tuple[Clause, ...]:
    return tuple(c for c in drs.clauses if not contents.isdisjoint(_contents(c))) if drs else ()


def _clauses_of(drs: Drs | None, tokens: set[int]) -> tuple[Clause, ...]:
    return tuple(c for c in drs.clauses if not tokens.isdisjoint(c.tokens)) if drs else ()
