"""The PMB's clause format: one clause a line, with the tokens that it comes from as a comment."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from parabox_core.document import Token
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
    clauses = result.drs.clauses if result.drs else ()
    tokens = result.document.tokens
    rows = [(write_clause(clause), clause.tokens) for clause in clauses]
    silent = set(range(len(tokens))).difference(*(clause.tokens for clause in clauses))
    rows += [("", (index,)) for index in sorted(silent) if clauses]
    width = max((len(text) for text, _ in rows), default=0)
    lines = [
        " ".join([text.ljust(width), " %", *[_mention(tokens[index]) for index in indices]])
        for text, indices in rows
    ]
    return blocks.write(result, lines)


def write_clause(clause: Clause) -> str:
    return " ".join(map(word, (clause.box, clause.operator, *clause.arguments)))


def _mention(token: Token) -> str:
    return f"{word(token.form)} [{token.start}...{token.end}]"
