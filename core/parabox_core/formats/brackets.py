r"""A derivation on one line: `[ba s:dcl [lx np n] s:dcl\np]`. A leaf is its category."""

import re

from parabox_core.category import parse_category
from parabox_core.derivation import Derivation, leaf
from parabox_core.errors import ParaboxError
from parabox_core.formats.validation import check_depth, check_tokens, read_rule

_LEXEME = re.compile(r"\[([^\s\[\]]+) +([^\s\[\]]+)|([^\s\[\]]+)|(\S)")


def write(derivation: Derivation) -> str:
    rule, category, children = derivation
    if not children:
        return category.text
    return f"[{rule} {category.text} {' '.join(map(write, children))}]"


def read(text: str) -> Derivation:
    children: list[Derivation] = []
    leaves = 0
    open_nodes: list[tuple[str, str, list[Derivation]]] = []
    for rule, category, leaf_category, bracket in map(re.Match.groups, _LEXEME.finditer(text)):
        if rule:
            open_nodes.append((rule, category, children))
            check_depth(len(open_nodes))
            children = []
        elif leaf_category:
            children.append(leaf(parse_category(leaf_category)))
            check_tokens(leaves := leaves + 1)
        elif bracket == "]" and open_nodes:
            rule, category, siblings = open_nodes.pop()
            known = read_rule(rule, len(children))
            siblings.append(Derivation(known, parse_category(category), tuple(children)))
            children = siblings
        else:
            raise ParaboxError("the derivation has a stray bracket")
    if open_nodes or len(children) != 1:
        raise ParaboxError("the derivation is not one tree with all its brackets closed")
    return children[0]
