"""A corpus to project: files of sources, translations and corrections, as a stream of items."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from parabox.corrections.file import id_key, read_corrections
from parabox.item import Item, Names
from parabox_core.document import Document
from parabox_core.errors import Failure
from parabox_core.formats import read_pairs
from parabox_core.result import Result


@dataclass
class Corpus:
    source: Path
    translations: Path
    language: str
    names: Names = Names.SOURCE
    corrections: Path | None = None
    unused_corrections: list[str] = field(default_factory=list, init=False)
    """Once every item is read: a message for each id that has corrections and no document."""

    def items(self) -> Iterator[Item | Result]:
        """A pair that cannot be read comes as its result."""
        corrections = read_corrections(self.corrections) if self.corrections else {}
        for source, target in read_pairs(self.source, self.translations, self.language):
            own = tuple(corrections.pop(id_key(source.id), ())) if corrections else ()
            if isinstance(source, Failure) or isinstance(target, Failure):
                yield replace(self._unreadable(source, target), corrections=own)
            else:
                yield Item(source, target.text, self.language, source.id, self.names, own)
        self.unused_corrections = [
            f"{id}: no document has this id, so its corrections are not used" for id in corrections
        ]

    def _unreadable(self, source: Document | Failure, target: Document | Failure) -> Result:
        failure = next(side for side in (source, target) if isinstance(side, Failure))
        text = target.text if isinstance(target, Document) else ""
        return Result.of_failure(failure, Document(source.id, self.language, text))
