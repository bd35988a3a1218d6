"""Documents, sentences and tokens with their layers.

Wherever a token is named by a number, that is its index in `Document.tokens`, from 0.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import islice
from typing import NamedTuple, TypeAlias

from parabox_core.category import Category
from parabox_core.derivation import Derivation

EMPTY_FORM = "ø"

Span: TypeAlias = tuple[int, int]
"""Start and end in code points of the document's text."""


class Operation(StrEnum):
    """How a projected token came by its layers."""

    COPY = "copy"
    MERGE = "merge"
    SPLIT = "split"
    INSERT = "insert"


class Token(NamedTuple):
    """A token and its layers. A layer that has no value is empty; files spell that `O` or `[]`.

    `form` has `~` for the spaces inside a token. An empty element has the form `ø` and no width.
    """

    form: str
    start: int
    end: int
    sym: str = ""
    sem: str = ""
    cat: Category | None = None
    sns: str = ""
    rol: tuple[str, ...] = ()
    antecedent: Span | None = None
    operation: Operation | None = None
    supported: bool = True
    confidence: float = 1.0

    @property
    def is_empty_element(self) -> bool:
        return self.start == self.end


class Sentence(NamedTuple):
    tokens: tuple[Token, ...]
    derivation: Derivation | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """A text with as much analysis as is known: none, tokens, layers or derivations too."""

    id: str
    language: str
    text: str
    sentences: tuple[Sentence, ...] = ()
    antecedents_given: bool = False
    """The antecedent layer is complete: a pronoun without an antecedent is left unresolved."""
    automatic: bool = False
    """The layers come from the annotator, not from the user's file."""

    @property
    def tokens(self) -> tuple[Token, ...]:
        """Every token in order. This is built on each use, so keep it out of loops."""
        if len(self.sentences) == 1:
            return self.sentences[0].tokens
        return tuple(token for sentence in self.sentences for token in sentence.tokens)

    @property
    def has_semantics(self) -> bool:
        return any(token.sem for sentence in self.sentences for token in sentence.tokens)

    def with_tokens(self, tokens: Iterable[Token]) -> "Document":
        """The same sentences and derivations over as many other tokens."""
        remaining = iter(tokens)
        sentences = tuple(
            Sentence(tuple(islice(remaining, len(sentence.tokens))), sentence.derivation)
            for sentence in self.sentences
        )
        return replace(self, sentences=sentences)
