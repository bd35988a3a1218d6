"""The PMB's own convention for names: the symbol is the name as the translation writes it."""

from parabox.item import Names
from parabox_core.document import Document, Token
from parabox_core.drs import Drs

# GPO is not here: the symbol of `französische` is `france` in every language.
_WRITTEN_NAME_TAGS = frozenset({"PER", "GPE", "GEO", "ORG", "ART", "HAP", "LIT", "NTH", "CTC"})


def with_own_names(document: Document) -> Document:
    def renamed(token: Token) -> Token:
        return token._replace(sym=token.form.lower()) if token.sem in _WRITTEN_NAME_TAGS else token

    return document.with_tokens(map(renamed, document.tokens))


def comparable(drs: Drs, names: Names) -> Drs:
    """With the translation's own names, all names count as one. A question stays a question."""
    if names is Names.SOURCE:
        return drs
    return Drs(
        tuple(
            clause._replace(arguments=(clause.arguments[0], '"name"'))
            if clause.operator == "Name" and clause.arguments[1] != '"?"'
            else clause
            for clause in drs.clauses
        )
    )
