"""A token's attributes as Boxer names them, in `.parse.tags` and `.drs.xml` alike."""

import re
from collections.abc import Mapping, Sequence

from parabox_core.category import Category, parse_category
from parabox_core.document import Sentence, Token
from parabox_core.errors import ParaboxError
from parabox_core.formats import offsets, spelling
from parabox_core.formats.spelling import NO_VALUE, read_value

_UNPLACED = (-1, -1)
_VARIABLE_FEATURE = re.compile(r":(?:X|_\w*)(?!\w)|\[X\]")


def category(text: str) -> Category:
    """Boxer gives `conj` the category that it joins, and writes `s:X` for any feature."""
    return parse_category("conj" if text.startswith("conj:") else _VARIABLE_FEATURE.sub("", text))


def token(form: str, tags: Mapping[str, str]) -> Token:
    if not form:
        raise ParaboxError("a token is empty")
    placed = "from" in tags or "to" in tags
    span = spelling.read_span(f"{tags.get('from')},{tags.get('to')}") if placed else _UNPLACED
    stated = tags.get("cat", NO_VALUE)
    return Token(
        spelling.word(form),
        *span,
        sym=read_value(tags.get("sym") or tags.get("lemma", "")),
        sem=read_value(tags.get("sem", "")),
        cat=None if stated == NO_VALUE else category(stated),
        sns=read_value(tags.get("wordnet", "")),
        rol=spelling.read_roles(tags.get("verbnet", "[]")),
        antecedent=spelling.read_span(tags["antecedent"]) if tags.get("antecedent") else None,
    )


def with_text(sentences: Sequence[Sentence]) -> tuple[str, list[Sentence]]:
    """A text that fits the tokens' offsets. Tokens that have none are given some."""
    tokens = [token for sentence in sentences for token in sentence.tokens]
    if all((token.start, token.end) != _UNPLACED for token in tokens):
        return offsets.text_under(tokens), list(sentences)
    text, spans = offsets.spell_out([token.form for token in tokens])
    placed = (t._replace(start=s, end=e) for t, (s, e) in zip(tokens, spans, strict=True))
    return text, [
        Sentence(tuple(next(placed) for _ in sentence.tokens), sentence.derivation)
        for sentence in sentences
    ]
