"""One request to project."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from parabox_core.correction import Correction
from parabox_core.document import Document


class Names(StrEnum):
    """Which language gives a name its symbol."""

    SOURCE = "source"
    TARGET = "target"


@dataclass(frozen=True, slots=True)
class Item:
    source: Document | str
    """A document, the text of one in any readable format, or plain English."""
    translation: str
    language: str
    id: str | None = None
    """The source's own id, unless given."""
    names: Names = Names.SOURCE
    corrections: Sequence[Correction] = ()
