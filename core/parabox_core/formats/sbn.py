"""The PMB's sequence notation (SBN): concepts in a row, whose roles point by distance.

A box operator's index is the true distance to the box that embeds it, `-2` as well as `-1`.
Release 5 spells those `<2`, and a box further on `>1`; both spellings are read.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from parabox_core.document import Token
from parabox_core.drs import Clause, Drs
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import blocks, graph, spelling
from parabox_core.formats.blocks import NamedDrs
from parabox_core.formats.graph import Box
from parabox_core.formats.spelling import shown, word
from parabox_core.result import Result
from parabox_core.signature import KINDS, Kind

_SYNSET = re.compile(r"(\S+)\.([nvasr]\.[0-9]{2,})")
_LEXEME = re.compile(r'(%(?:\s.*|$))|("[^"\t]*"(?!\S)|\S+)')
_INDEX = re.compile(r"[-+<>][0-9]{1,9}")
_BARE = re.compile(r"[\w:.+?-]+")
_SYNONYMS = {"TOP": "LEQ", "EPR": "TPR"}
_QUOTED_ROLES = ("Name", "Unit")
_NUMERIC_ROLES = ("EQU", "APX", "LES", "MOR", "Quantity", "Value")
_ROW = re.compile(r"[^\t]+\t[^\t]*\t(?:[A-Z]+ [-<]1 )*\S+\.[nvasr]\.[0-9]{2}(?: [^\t]*)?")


class _Edge(NamedTuple):
    line: int
    box: int
    concept: int
    """The latest concept, from 1; 0 if this box has none yet."""
    operator: str
    value: str


def recognises(line: str) -> bool:
    first = line.split(maxsplit=1)[:1]
    return bool(_ROW.fullmatch(line.strip()) or (first and _SYNSET.fullmatch(first[0])))


def read(lines: Iterable[str], name: str) -> Iterator[NamedDrs | Failure]:
    """Blocks with a concept a line, or rows of id, text and a whole sequence."""
    for id, body in _sequences(blocks.read(lines, name)):
        try:
            yield NamedDrs(id, _drs(body))
        except ParaboxError as error:
            yield spelling.failure(error, name, None, id)


def _sequences(found: Iterable[blocks.Block]) -> Iterator[blocks.Block]:
    for block in found:
        if block.lines and _ROW.fullmatch(block.lines[0][1]):
            for number, row in block.lines:
                yield blocks.Block(row.partition("\t")[0], [(number, row.rpartition("\t")[2])])
        else:
            yield block


def _drs(lines: list[tuple[int, str]]) -> Drs:
    lexemes = (
        (number, text) for number, line in lines for _, text in _LEXEME.findall(line) if text
    )
    clauses, edges = [], []
    box = count = latest = 0
    for number, lexeme in lexemes:
        if match := _SYNSET.fullmatch(lexeme):
            count = latest = count + 1
            clauses.append(Clause(f"b{box + 1}", "REF", (f"x{count}",)))
            clauses.append(Clause(f"b{box + 1}", match[1], (f'"{match[2]}"', f"x{count}")))
            continue
        _, value = next(lexemes, (number, ""))
        if not value or not lexeme[0].isupper():
            cause = f"{shown(lexeme)} is neither a concept nor an operator with a value"
            raise ParaboxError(cause, line=number)
        if KINDS.get(lexeme) in (Kind.SCOPE, Kind.RELATION):
            box, latest = box + 1, 0
        edges.append(_Edge(number, box, latest, lexeme, value))
    return Drs((*clauses, *(_clause(edge, count, box + 1) for edge in edges)))


def _clause(edge: _Edge, concepts: int, boxes: int) -> Clause:
    line, box, concept, operator, value = edge
    distance = int(value.replace("<", "-").replace(">", "+")) if _INDEX.fullmatch(value) else None
    label, referent = f"b{box + 1}", f"x{concept}"
    nowhere = ParaboxError(f"{shown(f'{operator} {value}')} points to nothing", line=line)
    if KINDS.get(operator) in (Kind.SCOPE, Kind.RELATION):
        if distance is None or not 0 <= box + distance < box:
            raise nowhere
        return Clause(f"b{box + distance + 1}", operator, (label,))
    if not concept:
        raise ParaboxError(f"{shown(operator)} has no concept before it", line=line)
    if distance is None:
        target = _constant(operator, value)
    elif operator == "Proposition" or value[0] in "<>":
        if not 0 <= box + distance < boxes:
            raise nowhere
        target = f"b{box + distance + 1}"
    elif 0 < concept + distance <= concepts:
        target = f"x{concept + distance}"
    elif operator in _NUMERIC_ROLES and distance < 0:
        # The PMB writes a negative number as it does an index.
        target = f'"{value}"'
    else:
        raise nowhere
    if operator in graph.CONVERSES:
        return Clause(label, graph.CONVERSES[operator], (target, referent))
    return Clause(label, _SYNONYMS.get(operator, operator), (referent, target))


def _constant(operator: str, value: str) -> str:
    if len(value) > 1 and value[0] == value[-1] == '"':
        return word(value.lower() if operator in ("Name", "EQU") else value)
    value = value.strip("'")
    return f'"{value.zfill(2) if operator in graph.PADDED and value.isdigit() else value}"'


def write(result: Result) -> str:
    boxes = graph.boxes_of(result.drs, result.document) if result.drs else []
    places = graph.positions(boxes)
    rows = []
    for box in boxes:
        if box.outer:
            rows.append(("", f"{box.operator} {places[box.outer] - places[box]}", box.tokens))
        for concept in box.concepts:
            edges = []
            for operator, target in concept.edges:
                origin = places[box if isinstance(target, Box) else concept]
                value = (
                    _write_constant(operator, target)
                    if isinstance(target, str)
                    else f"{places[target] - origin:+}"
                )
                edges.append(f"{'TOP' if operator == 'LEQ' else word(operator)} {value}")
            rows.append((word(concept.synset), " ".join(edges), concept.tokens))
    return blocks.write(result, _lines(rows, result.document.tokens))


def _write_constant(operator: str, value: str) -> str:
    value = word(value)
    is_bare = _BARE.fullmatch(value) and not _INDEX.fullmatch(value)
    if value == "?" or (is_bare and operator not in _QUOTED_ROLES):
        return value
    return f'"{value if chr(34) in value else value.replace("~", " ")}"'


def _lines(
    rows: list[tuple[str, str, tuple[int, ...]]], tokens: tuple[Token, ...]
) -> Iterator[str]:
    left, right = (max((len(row[column]) for row in rows), default=0) for column in (0, 1))
    for synset, edges, sources in rows:
        words = (f"{word(t.form)} [{t.start}-{t.end}]" for t in map(tokens.__getitem__, sources))
        yield " ".join([synset.ljust(left), edges.ljust(right), "%", *words])
