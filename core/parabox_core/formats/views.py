"""Tokens and derivations as text for people to read."""

from collections import defaultdict
from itertools import accumulate

from parabox_core.derivation import Derivation
from parabox_core.document import Document, Sentence
from parabox_core.formats.columns import centre, pad, visible, width
from parabox_core.formats.conll import layers

_HEADINGS = ("token", "sym", "sem", "cat", "sns", "rol")
_GAP = 2


def token_table(document: Document) -> str:
    """A row of layers for each token."""
    rows = [_HEADINGS, *(tuple(map(visible, (t.form, *layers(t)))) for t in document.tokens)]
    widths = [max(map(width, column)) + _GAP for column in zip(*rows, strict=True)]
    return "".join("".join(map(pad, row, widths)).rstrip() + "\n" for row in rows)


def derivation_view(sentence: Sentence) -> str:
    """The words, and under them each rule as a line over its result. Empty without a derivation."""
    if not sentence.derivation:
        return ""
    forms = [visible(token.form) for token in sentence.tokens]
    steps: list[tuple[Derivation, int, int, int]] = []
    _collect(sentence.derivation, 0, steps)
    widths = [width(form) + _GAP for form in forms]
    for node, start, end, _ in steps:
        needed = max(width(node.category.text), len(node.rule.symbol) + 1) + _GAP
        widths[end - 1] += max(needed - sum(widths[start:end]), 0)
    edges = [0, *accumulate(widths)]
    rows: dict[int, str] = defaultdict(str)
    rows[0] = "".join(pad(centre(f, w - _GAP), w) for f, w in zip(forms, widths, strict=True))
    for node, start, end, level in steps:
        cells = edges[end] - edges[start] - _GAP
        rule, category = node.rule.symbol.rjust(cells, "─"), centre(node.category.text, cells)
        for row, text in ((2 * level + 1, rule), (2 * level + 2, category)):
            rows[row] = pad(rows[row], edges[start]) + text
    return "".join(rows[row].rstrip() + "\n" for row in sorted(rows))


def _collect(
    node: Derivation, start: int, steps: list[tuple[Derivation, int, int, int]]
) -> tuple[int, int]:
    """List each node with its tokens and level, children first. Gives its own end and level."""
    end, level = start + (not node.children), 0
    for child in node.children:
        end, below = _collect(child, end, steps)
        level = max(level, below + 1)
    steps.append((node, start, end, level))
    return end, level
