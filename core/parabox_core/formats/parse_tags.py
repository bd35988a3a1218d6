"""The PMB's `.parse.tags`: each sentence's derivation and layers as a Prolog term `ccg(N, ...)`.

A fact `id(ID, [N, ...])` opens a document. In a file without such facts, the terms are the
sentences of one document for as long as their offsets go on rising.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from parabox_core.category import BACKWARD, FORWARD, Category, Functor
from parabox_core.derivation import Derivation, Rule, leaf
from parabox_core.document import Document, Sentence, Token
from parabox_core.errors import Failure, LimitError, ParaboxError
from parabox_core.formats import prolog, spelling, tags, validation
from parabox_core.formats.files import check_record
from parabox_core.formats.prolog import Leaf, Node, atom
from parabox_core.formats.spelling import quote, unquote, word
from parabox_core.languages import normalise_language
from parabox_core.result import Result

_HEADER = r""":- op(601, xfx, (/)).
:- op(601, xfx, (\)).
:- multifile ccg/2, id/2.
:- discontiguous ccg/2, id/2.
"""
_MAX_TERM_CHARACTERS = 500_000
_OPENING = re.compile(r"(?:id|ccg|unparsed)\(")
_COMMENT = re.compile(r"%\s*(reason|language|text|antecedents|automatic)\s*=\s*(.*)")
_START = re.compile(r"\bfrom:\s*([0-9]{1,9})")


@dataclass(slots=True)
class _Term:
    line: int
    lines: list[str]
    comments: dict[str, str] = field(default_factory=dict)

    @property
    def names_document(self) -> bool:
        return self.lines[0].startswith("id(")


def read(lines: Iterable[str], name: str, language: str = "en") -> Iterator[Document | Failure]:
    for terms in _documents(_terms(lines, name), name):
        id, line = "", terms[0].line
        try:
            if terms[0].names_document:
                id = prolog.read_id("\n".join(terms[0].lines), line)
            _check_limits(terms)
            parts: list[Sentence] = []
            for term in terms[terms[0].names_document :]:
                line = term.line
                parts += map(_sentence, prolog.read_sentences("\n".join(term.lines), line))
            yield _document(id, parts, terms[0].comments, language)
        except ParaboxError as error:
            yield spelling.failure(error, name, line, id)


def _terms(lines: Iterable[str], name: str) -> Iterator[_Term]:
    """The text of each term, so that a broken one costs no other document its result."""
    term, size = None, 0
    for number, line in enumerate(lines, 1):
        line = line.strip()
        if line.startswith(("%", ":-")):
            if term and (comment := _COMMENT.match(line)):
                term.comments[comment[1]] = comment[2]
            line = ""
        if _OPENING.match(line) or (line and not term):
            if term:
                yield term
            term, size = _Term(number, []), 0
        if term:
            term.lines.append(line)
            size += len(line) + 1
            check_record(size, name, term.line)
    if term:
        yield term


def _documents(terms: Iterable[_Term], name: str) -> Iterator[list[_Term]]:
    group: list[_Term] = []
    last, size = None, 0
    for term in terms:
        text = "".join(term.lines)
        starts = [int(start) for start in _START.findall(text)]
        goes_on = last is not None and bool(starts) and min(starts) > last
        if group and (term.names_document or not (goes_on or group[0].names_document)):
            yield group
            group, size = [], 0
        group.append(term)
        last, size = max(starts, default=None), size + len(text)
        check_record(size, name, group[0].line)
    if group:
        yield group


def _check_limits(terms: list[_Term]) -> None:
    """Parsing is slow, so a document that is plainly too large is refused unparsed."""
    leaves = 0
    for term in terms:
        text = "".join(term.lines)
        leaves += text.count("t(") + 1
        validation.check_length(max([leaves // 2, *map(int, _START.findall(text))]))
        if len(text) > _MAX_TERM_CHARACTERS:
            cause = f"a term has more than {_MAX_TERM_CHARACTERS:,} characters"
            raise LimitError(cause, line=term.line)


def _document(
    id: str, sentences: list[Sentence], comments: dict[str, str], language: str
) -> Document | Failure:
    if not sentences:
        return Failure(*spelling.read_reason(comments.get("reason", "malformed: no sentences")), id)
    text, sentences = tags.with_text(sentences)
    document = Document(
        id,
        normalise_language(comments["language"]) if "language" in comments else language,
        unquote(comments["text"]) if "text" in comments else text,
        tuple(sentences),
        antecedents_given=comments.get("antecedents") == "complete",
        automatic="automatic" in comments,
    )
    return validation.checked(document)


def _sentence(term: Node | Leaf | list[Leaf]) -> Sentence:
    if isinstance(term, list):
        return Sentence(tuple(map(_token, term)))
    tokens: list[Token] = []
    derivation = _derivation(term, tokens, 0)
    return Sentence(tuple(tokens), derivation)


def _token(term: Leaf) -> Token:
    with spelling.at_line(term.line):
        return tags.token(term.form, {"cat": term.category, **term.attributes})


def _derivation(term: Node | Leaf, tokens: list[Token], depth: int) -> Derivation:
    validation.check_depth(depth)
    if isinstance(term, Leaf):
        tokens.append(_token(term))
        return leaf(tags.category(term.category))
    children = []
    for child in term.children:
        children.append(_derivation(child, tokens, depth + 1))
    with spelling.at_line(term.line):
        rule = validation.read_rule(term.rule, len(children))
        category = tags.category(term.category)
    if rule is Rule.TYPE_CHANGE:
        rule = _unary_rule(category, children[0].category)
    return Derivation(rule, category, tuple(children))


def _unary_rule(result: Category, child: Category) -> Rule:
    """The PMB writes type raising as `lx` too."""
    if isinstance(result, Functor) and isinstance(inner := result.argument, Functor):
        raises = inner.result is result.result and inner.argument is child
        if raises and (result.slash, inner.slash) == (FORWARD, BACKWARD):
            return Rule.FORWARD_TYPE_RAISING
        if raises and (result.slash, inner.slash) == (BACKWARD, FORWARD):
            return Rule.BACKWARD_TYPE_RAISING
    return Rule.TYPE_CHANGE


def write(result: Result) -> str:
    document = result.document
    numbers = ",".join(str(number + 1) for number in range(len(document.sentences)))
    comments = {
        "status": result.status,
        "reason": result.reason and ": ".join(result.reason),
        "language": document.language,
        "text": document.text,
        "antecedents": "complete" if document.antecedents_given else "",
        "automatic": "yes" if document.automatic else "",
    }
    lines = [_HEADER, f"id({atom(document.id)}, [{numbers}])."]
    lines += [f"% {key} = {quote(value)}" for key, value in comments.items() if value]
    for number, (tokens, derivation) in enumerate(document.sentences, 1):
        if derivation:
            lines += ["", f"ccg({number},\n{_write_node(derivation, iter(tokens), 1)})."]
        else:
            leaves = ",\n ".join(_write_leaf(token.cat, token) for token in tokens)
            lines += ["", f"unparsed({number}, [\n {leaves}])."]
    return "\n".join([*lines, "", ""])


def _write_node(node: Derivation, tokens: Iterator[Token], depth: int) -> str:
    indent = " " * depth
    if not node.children:
        return indent + _write_leaf(node.category, next(tokens))
    if len(node.children) == 1:
        plain = node.rule is _unary_rule(node.category, node.children[0].category)
        rule = Rule.TYPE_CHANGE if plain else node.rule
        lines = [f"{indent}{rule}({node.category}, {node.children[0].category}"]
    else:
        lines = [f"{indent}{node.rule}({node.category}"]
    for child in node.children:
        lines.append(_write_node(child, tokens, depth + 1))
    return ",\n".join(lines) + ")"


def _write_leaf(category: Category | None, token: Token) -> str:
    attributes = {
        "antecedent": token.antecedent and atom(spelling.write_span(token.antecedent)),
        "from": str(token.start),
        "to": str(token.end),
        "lemma": token.sym and atom(word(token.sym)),
        "sem": token.sem and atom(word(token.sem)),
        "wordnet": (token.sem or token.sns) and atom(spelling.write_value(token.sns)),
        "verbnet": token.rol and f"[{','.join(map(atom, token.rol))}]",
        "cat": token.cat is not category and atom(spelling.write_category(token.cat)),
    }
    listed = ", ".join(f"{key}:{value}" for key, value in attributes.items() if value)
    return f"t({spelling.write_category(category)}, {atom(word(token.form))}, [{listed}])"
