"""The stages' interfaces: typed, stateless, a batch in and a batch out.

Each has two implementations, the service's own class and a gRPC client. An answer stands at its
request's index, never depends on the rest of the batch, and is a `Failure` if that item is bad.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from parabox_core.alignment import Alignment, Link
from parabox_core.correction import Correction
from parabox_core.document import Document
from parabox_core.drs import Drs
from parabox_core.errors import Failure


class Pair(NamedTuple):
    """English and its translation, both tokenised. The English may have layers too."""

    source: Document
    target: Document


class Boxed(NamedTuple):
    """A document with a derivation for each sentence and its antecedents, and its DRS."""

    document: Document
    drs: Drs


@dataclass(frozen=True, slots=True)
class Projection:
    """A request to project one pair of sentences: usually 1:1, else 1:2, 2:1 or 0:1."""

    source: Document
    """With layers and derivations; without semtags, only a derivation is projected."""
    target: Document
    alignment: Alignment
    corrections: tuple[Correction, ...] = ()
    """Constraints on the target's tokens and layers. Each covers exactly one target token."""
    skip: int = 0
    count: int = 1


class Finding(NamedTuple):
    """A part of the meaning that the translation's words contradict, or do not vouch for."""

    code: str
    """negation, number, name, pronoun, tense, quantifier, modal, roles, word, added or dropped."""
    contradicts: bool
    """True where there is evidence of another meaning, false where there is none either way."""
    source: tuple[int, ...]
    target: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Analysis:
    """One reading of a translation."""

    document: Document
    """Its tokens, which may be joined or split anew, with layers; derivations where found."""
    links: tuple[Link, ...]
    """The links that it rests on, to the tokens of `document`, empty elements included."""
    findings: tuple[Finding, ...] = ()


class Stage(Protocol):
    def version(self, language: str) -> str:
        """Names the code, settings and models that answer for `language`."""


class Tokenizer(Stage, Protocol):
    def segment(self, documents: Sequence[Document]) -> list[Document | Failure]:
        """Find the sentences and tokens of each document's text."""


class Aligner(Stage, Protocol):
    def align(self, pairs: Sequence[Pair]) -> list[Alignment | Failure]: ...


class Projector(Stage, Protocol):
    def project(self, requests: Sequence[Projection]) -> list[tuple[Analysis, ...] | Failure]:
        """Up to `count` analyses after the `skip` best. With `skip` 0 there is at least one."""


class Boxer(Stage, Protocol):
    def box(self, documents: Sequence[Document]) -> list[Boxed | Failure]:
        """Build each DRS from layers alone. A derivation is checked and used if given."""


class Annotator(Stage, Protocol):
    def annotate(self, documents: Sequence[Document]) -> list[Document | Failure]:
        """Give tokenised documents every layer, and derivations."""
