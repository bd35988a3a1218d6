"""The PMB's clause format: one clause a line, with the tokens that it comes from as a comment."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from parabox_core.drs import Clause, Drs
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import blocks
from parabox_core.formats.blocks import NamedDrs
from parabox_core.formats.spelling import check_value, failure, shown, word
from parabox_core.result import Result

_TERM = re.compile(r'"[^"]*"(?!\S)|\S+')
# A `%` starts a comment unless it is inside a constant, or is itself a concept's lemma.
_CLAUSE = re.compile(r'\S+(?:\s+\S+(?:\s+(?:"[^"]*"(?!\S)|[^\s%]\S*))*)?')


def read(lines: Iterable[str], name: str) -> Iterator[NamedDrs | Failure]:
    for block in blocks.read(lines, name):
        clauses = []
        number = None
        try:
            for number, line in block.lines:  # noqa: B007
                clauses.append(read_clause(_without_comment(line)))
            yield NamedDrs(block.id, Drs(tuple(clauses)))
        except ParaboxError as error:
            yield failure(error, name, number, block.id)


def _without_comment(line: str) -> str:
    return match[0] if (match := _CLAUSE.match(line)) else line


@lru_cache(maxsize=2**13)
def read_clause(text: str) -> Clause:
    check_value(text)
    terms = _TERM.findall(text)
    if len(terms) not in (3, 4):
        raise ParaboxError(f"{shown(text)} is not a box, an operator and one or two arguments")
    return Clause(terms[0], terms[1], tuple(terms[2:]))


def write(result: Result) -> str:
    if not (result.drs and (clauses := result.drs.clauses)):
        return blocks.write(result, [])
    mentions = [f" {word(t.form)} [{t.start}...{t.end}]" for t in result.document.tokens]
    texts = _spelt(clauses)
    origins = [clause.tokens for clause in clauses]
    comments = {origin: "".join([mentions[n] for n in origin]) for origin in set(origins)}
    width = max(map(len, texts))
    lines = [f"{t.ljust(width)}  %{comments[o]}" for t, o in zip(texts, origins, strict=True)]
    silent = sorted(set(range(len(mentions))).difference(*comments))
    return blocks.write(result, lines + [f"{'':{width}}  %{mentions[n]}" for n in silent])


def _spelt(clauses: Iterable[Clause]) -> list[str]:
    rows = [(box, operator, *arguments) for box, operator, arguments, _ in clauses]
    # A term hardly ever has a space, so all are checked at once.
    if word(terms := "".join(chain.from_iterable(rows))) != terms:
        rows = [tuple(map(word, row)) for row in rows]
    return list(map(" ".join, rows))
