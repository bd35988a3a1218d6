"""The Prolog terms of a `.parse.tags` file. A category stands bare, even if it is `,` or `.`."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from parabox_core.errors import ParaboxError
from parabox_core.formats.spelling import shown

if TYPE_CHECKING:
    from lark import Lark, Token

_GRAMMAR = r"""
    id: "id(" _value "," list ")" "."
    sentences: (_parsed | unparsed)+
    _parsed: "ccg(" _NUMBER "," _tree ")" "."
    unparsed: "unparsed(" _NUMBER "," "[" leaf ("," leaf)* "]" ")" "."

    _tree: leaf | node
    node: RULE CATEGORY ("," (CATEGORY | _tree))+ ")"
    leaf: _LEAF CATEGORY "," _value "," "[" (attribute ("," attribute)*)? "]" ")"
    attribute: NAME ":" (_value | list)
    list: "[" (_value ("," _value)*)? "]"
    _value: QUOTED | NAME

    _LEAF.3: "t("
    RULE.2: /[a-z]+\(/
    CATEGORY: /(?:[^,\s]|,(?=[,\/\\]))(?:(?<=[\/\\(]),|[^,\s])*/
    QUOTED: /'(?:[^'\\\n]|\\x[0-9a-f]+\\|\\[^x]|'')*'/
    NAME: /-?\w+/
    _NUMBER: /[0-9]+/
    %ignore /\s+/
"""
_ESCAPE = re.compile(r"''|\\x([0-9a-f]{1,5})\\|\\(.)")
_TO_ESCAPE = re.compile(r"['\\]|[\0-\x1f\x7f-\x9f\u2028\u2029]")


class Leaf(NamedTuple):
    category: str
    form: str
    attributes: dict[str, str]
    """A list is spelt as in CoNLL: `[Theme,Agent]`."""
    line: int


class Node(NamedTuple):
    rule: str
    category: str
    children: list[Node | Leaf]
    line: int


def atom(text: str) -> str:
    def escape(match: re.Match[str]) -> str:
        return "\\" + match[0] if match[0] in "'\\" else f"\\x{ord(match[0]):x}\\"

    return f"'{_TO_ESCAPE.sub(escape, text)}'"


def read_id(text: str, line: int) -> str:
    return _text(_parse(text, line, "id").children[0])


def read_sentences(text: str, line: int) -> list[Node | Leaf | list[Leaf]]:
    """The terms of `text`, which starts at `line` of its file."""
    built: dict[int, Any] = {}
    tree = _parse(text, line, "sentences")
    # Children come before their parents here, so depth costs no recursion.
    for branch in tree.iter_subtrees():
        parts = [built.pop(id(child), child) for child in branch.children]
        built[id(branch)] = _build(branch.data, parts, line - 1)
    sentences: list[Node | Leaf | list[Leaf]] = built[id(tree)]
    return sentences


def _build(kind: str, parts: list[Any], lines_above: int) -> object:
    match kind:
        case "list":
            return f"[{','.join(map(_text, parts))}]"
        case "attribute":
            return str(parts[0]), _text(parts[1])
        case "leaf":
            category, form, *attributes = parts
            return Leaf(str(category), _text(form), dict(attributes), category.line + lines_above)
        case "node":
            rule, category, *others = parts
            children = [part for part in others if isinstance(part, Node | Leaf)]
            return Node(rule[:-1], str(category), children, rule.line + lines_above)
    return parts


def _text(value: Token | str) -> str:
    def unescape(match: re.Match[str]) -> str:
        if match[1] and not 0xD800 <= int(match[1], 16) <= 0xDFFF:
            return chr(int(match[1], 16))
        return match[2] or match[0][0]

    return _ESCAPE.sub(unescape, value[1:-1]) if value.startswith("'") else str(value)


def _parse(text: str, line: int, start: str) -> Any:
    from lark import UnexpectedInput, UnexpectedToken

    try:
        return _parser().parse(text, start=start)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            cause = "this term ends too soon: a bracket or the final stop is missing"
        else:
            found = text[error.pos_in_stream :].partition("\n")[0]
            cause = f"this term cannot go on with {shown(found)}"
        raise ParaboxError(cause, line=line + max(error.line, 1) - 1) from None


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", start=["id", "sentences"])
