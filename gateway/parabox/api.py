"""The methods that `Pipeline` and `Client` share, so that either can stand for the other."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from parabox.inputs import pretokenised
from parabox.item import Item, Names
from parabox_core.alignment import Alignment
from parabox_core.correction import Correction
from parabox_core.document import Document
from parabox_core.drs import Drs
from parabox_core.errors import Failure
from parabox_core.languages import normalise_language
from parabox_core.result import Result
from parabox_core.stages import Pair

if TYPE_CHECKING:
    from parabox_core.comparison import Comparison

T = TypeVar("T")


class Api(ABC):
    """Each operation, for one item and for a batch.

    A method that returns a `Result` reports bad input in it, with the status `error`. The others
    raise `ParaboxError`, or in their batch form put a `Failure` in the item's place.
    """

    def project(
        self,
        source: Document | str,
        translation: str,
        language: str,
        *,
        id: str | None = None,
        names: Names | str = Names.SOURCE,
        corrections: Sequence[Correction] = (),
    ) -> Result:
        """Give a translation the layers, derivation and DRS of its English source."""
        item = Item(source, translation, language, id, Names(names), corrections)
        return self.project_batch([item])[0]

    def box(self, document: Document | str, language: str = "en") -> Result:
        """Build the DRS of a document from its layers."""
        return self.box_batch([document], language)[0]

    def annotate(self, text: str, language: str) -> Result:
        """Give raw text its layers and DRS, with no source."""
        return self.annotate_batch([Document("", language, text)])[0]

    def segment(self, text: str, language: str) -> Document:
        """Find the sentences and tokens of raw text."""
        return or_raise(self.segment_batch([Document("", normalise_language(language), text)])[0])

    def align(self, english: Sequence[str], translation: Sequence[str], language: str) -> Alignment:
        """Link the tokens of two sentences."""
        target = pretokenised(translation, normalise_language(language))
        return or_raise(self.align_batch([Pair(pretokenised(english, "en"), target)])[0])

    @abstractmethod
    def project_batch(self, items: Iterable[Item]) -> list[Result]: ...

    @abstractmethod
    def box_batch(
        self, documents: Iterable[Document | str], language: str = "en"
    ) -> list[Result]: ...

    @abstractmethod
    def annotate_batch(self, documents: Iterable[Document]) -> list[Result]: ...

    @abstractmethod
    def segment_batch(self, documents: Sequence[Document]) -> list[Document | Failure]: ...

    @abstractmethod
    def align_batch(self, pairs: Sequence[Pair]) -> list[Alignment | Failure]: ...

    @abstractmethod
    def compare(self, first: Drs, second: Drs, synonyms: bool = False) -> "Comparison":
        """Match the clauses of two DRSs."""


def or_raise(answer: T | Failure) -> T:
    if isinstance(answer, Failure):
        raise answer.error()
    return answer
