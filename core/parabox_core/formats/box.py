"""The DRS drawn as boxes. Presuppositions come first, and a discourse unit has its own box."""

from collections import defaultdict

from parabox_core.drs import Clause, Drs, is_constant
from parabox_core.formats import blocks
from parabox_core.formats.columns import pad, visible, width
from parabox_core.result import Result
from parabox_core.signature import Kind, kind_of, synset

_SIGNS = {
    "NEGATION": "¬",
    "NOT": "¬",
    "POSSIBILITY": "◇",
    "POS": "◇",
    "NECESSITY": "□",
    "NEC": "□",
    "IMP": "⇒",
    "DIS": "∨",
    "DUP": "?",
    "EQU": "=",
    "NEQ": "≠",
    "APX": "≈",
    "LES": "<",
    "LEQ": "≤",
    "TPR": "≺",
}
_NESTING = (Kind.SCOPE, Kind.CONNECTIVE)
_MAX_NESTING = 20


def write(result: Result) -> str:
    return blocks.write(result, draw(result.drs) if result.drs else [])


def draw(drs: Drs) -> list[str]:
    """The lines of the drawing."""
    boxes: dict[str, list[Clause]] = defaultdict(list)
    for clause in drs.clauses:
        boxes[clause.box].append(clause)
    nested = {box for c in drs.clauses if kind_of(c) in _NESTING for box in c.arguments}
    related = {c.arguments[0] for c in drs.clauses if kind_of(c) is Kind.RELATION}
    presupposed = {c.box for c in drs.clauses if kind_of(c) is Kind.PRESUPPOSITION}
    lines = []
    for label in sorted(boxes, key=lambda b: (b in nested, b in related, b not in presupposed)):
        if label in boxes:
            lines += _box(label, boxes, 0)
    return lines


def _box(label: str, undrawn: dict[str, list[Clause]], depth: int) -> list[str]:
    referents: list[str] = []
    presupposers: list[str] = []
    rows = []
    for clause in undrawn.pop(label, []):
        kind = kind_of(clause)
        if kind is Kind.REFERENT:
            referents += clause.arguments
        elif kind is Kind.PRESUPPOSITION:
            presupposers += clause.arguments
        elif kind in _NESTING and depth < _MAX_NESTING:
            inner = [_box(box, undrawn, depth + 1) for box in clause.arguments]
            rows.append(_side_by_side([*inner[:-1], ["", _SIGNS[clause.operator]], inner[-1]]))
        else:
            rows.append([visible(_condition(kind, clause))])
    title = visible(f"{label}, presupposed by {' '.join(presupposers)}" if presupposers else label)
    domain = visible(" ".join(referents))
    body = [line for row in sorted(rows, key=lambda row: len(row) > 1) for line in row]
    cells = max(width(title) + 2, *map(width, [domain, *body]))
    return [
        f"┌─ {title} {'─' * (cells - width(title) - 1)}┐",
        f"│ {pad(domain, cells)} │",
        f"├{'─' * (cells + 2)}┤",
        *(f"│ {pad(line, cells)} │" for line in body),
        f"└{'─' * (cells + 2)}┘",
    ]


def _condition(kind: Kind | None, clause: Clause) -> str:
    terms = [term[1:-1] if is_constant(term) else term for term in clause.arguments]
    if kind is Kind.CONCEPT:
        return f"{synset(clause)}({terms[1]})"
    if kind is Kind.COMPARISON and clause.operator in _SIGNS:
        return f" {_SIGNS[clause.operator]} ".join(terms)
    return f"{clause.operator}({', '.join(terms)})"


def _side_by_side(pictures: list[list[str]]) -> list[str]:
    height = max(map(len, pictures))
    padded = [
        [
            pad(line, max(map(width, picture[:2])))
            for line in picture + [""] * (height - len(picture))
        ]
        for picture in pictures
    ]
    return [" ".join(row) for row in zip(*padded, strict=True)]
