"""The commands that read DRSs: `compare` and `check`."""

import json
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from parabox.cli import options
from parabox.cli.console import inert, say
from parabox_core import comparison, wellformed
from parabox_core.comparison import Comparison
from parabox_core.drs import Drs
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import NamedDrs, jsonl, read_drss
from parabox_core.formats.files import name_of


def compare(
    first: Annotated[Path, Argument(metavar="A", help="The DRSs to score: clauses, SBN or JSON.")],
    second: Annotated[Path, Argument(metavar="B", help="The reference DRSs, in the same order.")],
    as_json: options.Json = False,
    synonyms: Annotated[
        bool, Option("--synonyms", help="Count WordNet synonyms as equal, as Counter does.")
    ] = False,
    clauses: Annotated[
        bool, Option("--clauses", help="List each pair's matched and unmatched clauses too.")
    ] = False,
) -> None:
    """Score DRSs against others, clause by clause."""
    failures: list[Failure] = []
    pairs = [
        (id, comparison.compare(ours, theirs, synonyms))
        for id, ours, theirs in _paired(first, second, failures)
    ]
    whole = comparison.combine(compared for _, compared in pairs)
    if as_json:
        print(json.dumps(_as_dict(whole, pairs, clauses)))
    else:
        for id, compared in pairs if clauses else ():
            _print_clauses(id, compared)
        _print_scores(whole, len(pairs))
    if inexact := sum(not compared.exact for _, compared in pairs):
        say(f"The search for {inexact:,} pairs ran out of steps, so their scores are lower bounds.")
    for failure in failures:
        say(f"error: {failure.message}; this DRS counts as empty")
    if failures:
        raise Exit(1)


def check(file: options.FileArgument) -> None:
    """Say whether each DRS is well formed."""
    total = faulty = 0
    for total, item in enumerate(read_drss(file), 1):
        if isinstance(item, Failure):
            messages = [item.message]
        else:
            messages = [fault.message for fault in wellformed.check(item.drs)]
        faulty += bool(messages)
        for message in messages:
            print(inert(f"{item.id or f'DRS {total}'}: {message}"))
    if not total:
        raise ParaboxError("this file holds no DRS", name_of(file))
    say(f"{total - faulty:,} of {total:,} DRSs are well formed")
    if faulty:
        raise Exit(1)


def _paired(first: Path, second: Path, failures: list[Failure]) -> Iterator[tuple[str, Drs, Drs]]:
    def drs_of(item: NamedDrs | Failure) -> Drs:
        if isinstance(item, Failure):
            failures.append(item)
            return Drs(())
        return item.drs

    number = 0
    for number, (ours, theirs) in enumerate(zip_longest(read_drss(first), read_drss(second)), 1):
        if ours is None or theirs is None:
            shorter, longer = map(name_of, (first, second) if ours is None else (second, first))
            cause = f"this file ends after {number - 1:,} DRSs, and {longer} has more"
            raise ParaboxError(f"{cause}: they are paired in order", shorter)
        yield theirs.id or ours.id or str(number), drs_of(ours), drs_of(theirs)
    if not number:
        raise ParaboxError("this file holds no DRS", name_of(first))


def _as_dict(
    whole: Comparison, pairs: list[tuple[str, Comparison]], with_clauses: bool
) -> dict[str, object]:
    scores = jsonl.score_to_dict(whole.score) | {
        "pairs": len(pairs),
        "exact": whole.exact,
        "breakdown": {part: jsonl.score_to_dict(score) for part, score in whole.breakdown.items()},
    }
    if with_clauses:
        scores["documents"] = [{"id": id} | jsonl.comparison_to_dict(each) for id, each in pairs]
    return scores


def _print_clauses(id: str, compared: Comparison) -> None:
    lines = [f"%%% {id}: F {compared.score.f:.4f}"]
    lines += (f"= {ours!s:<40} {theirs}" for ours, theirs in compared.matches)
    lines += (f"A {clause}" for clause in compared.only_first)
    lines += (f"B {'':<40} {clause}" for clause in compared.only_second)
    print(*map(inert, lines), "", sep="\n")


def _print_scores(whole: Comparison, pairs: int) -> None:
    print(f"{f'{pairs:,} pairs':<14} matched     in A     in B  precision  recall       F")
    for name, score in {"clauses": whole.score, **whole.breakdown}.items():
        counts = "".join(f"{count:>9,}" for count in score)
        print(f"{name:<13}{counts}{score.precision:>11.4f}{score.recall:>8.4f}{score.f:>8.4f}")
