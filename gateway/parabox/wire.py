"""The JSON that REST speaks beside the records of `parabox_core.formats.records`."""

from typing import Annotated, Any, Generic, TypeAlias, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import astuple

from parabox.item import Names
from parabox_core.alignment import Alignment, Gloss, Link, SentencePair
from parabox_core.errors import Failure
from parabox_core.formats.records import ClauseRecord, CorrectionRecord, LinkRecord

T = TypeVar("T")

SCHEMA_REFERENCE = "#/components/schemas/{name}"

# Read apart from the request, so that a malformed document costs no other its result.
DocumentObject: TypeAlias = Annotated[
    dict[str, Any], Meta(extra_json_schema={"$ref": SCHEMA_REFERENCE.format(name="DocumentRecord")})
]
Source: TypeAlias = Annotated[
    DocumentObject | str,
    Meta(description="A document object, or the text of a CoNLL or .parse.tags document."),
]
Language: TypeAlias = Annotated[
    str, Meta(max_length=64, description="An ISO 639 code.", examples=["de", "it", "nl", "ja"])
]
Tokenised: TypeAlias = Annotated[
    list[str] | str | DocumentObject,
    Meta(description="One sentence's tokens, as a list or a space apart; or a document object."),
]
Clauses: TypeAlias = Annotated[
    list[ClauseRecord | str] | str,
    Meta(description="One DRS: a result's `drs`, a list of clauses, or the text of a .clf file."),
]


class ProjectRequest(Struct, forbid_unknown_fields=True):
    """An English document and its translation. A source of plain text goes to the annotator."""

    source: Source
    translation: str
    language: Language
    id: Annotated[str | None, Meta(description="The source's own id, unless given.")] = None
    names: Names = Names.SOURCE
    corrections: list[CorrectionRecord] = []


class BoxRequest(Struct, forbid_unknown_fields=True):
    """A document with layers, in any language."""

    source: Source
    language: Language = "en"


class TextRequest(Struct, forbid_unknown_fields=True):
    """Raw text."""

    text: str
    language: Language
    id: str = ""


class AlignRequest(Struct, forbid_unknown_fields=True):
    """English and its translation, both tokenised."""

    source: Tokenised
    translation: Tokenised
    language: Language


class CompareRequest(Struct, forbid_unknown_fields=True):
    """Precision is over the first DRS's clauses, and recall over the second's."""

    first: Clauses
    second: Clauses
    synonyms: Annotated[bool, Meta(description="Count WordNet synonyms as equal.")] = False


class Batch(Struct, Generic[T], forbid_unknown_fields=True):
    items: list[T]


class Results(Struct, Generic[T]):
    """One for each item, in order."""

    results: list[T]


class Failed(Struct):
    """Stands in a batch for an item that could not be processed."""

    failure: Failure


class Problem(Struct):
    """An RFC 9457 problem document."""

    title: str
    status: int
    detail: str
    code: Annotated[
        str, Meta(description="input, key, limit, missing, rate, setup, unavailable or internal.")
    ]
    request_id: str
    type: str = "about:blank"


class SentencePairRecord(Struct):
    """Sentences that translate each other, by index."""

    source: tuple[int, ...]
    target: tuple[int, ...]


class GlossRecord(Struct):
    """What the parallel text says of a target word."""

    english: str
    unlinked: float
    frequency: int


class AlignmentRecord(Struct):
    """Every plausible link, with its score, and a gloss for each target token."""

    links: list[LinkRecord]
    sentences: list[SentencePairRecord]
    glosses: list[GlossRecord]

    @staticmethod
    def of(alignment: Alignment) -> "AlignmentRecord":
        return AlignmentRecord(
            [LinkRecord(*link) for link in alignment.links],
            [SentencePairRecord(*pair) for pair in alignment.sentences],
            [GlossRecord(*gloss) for gloss in alignment.glosses],
        )

    def alignment(self) -> Alignment:
        return Alignment(
            tuple(SentencePair(*astuple(pair)) for pair in self.sentences),
            tuple(Link(*astuple(link)) for link in self.links),
            tuple(Gloss(*astuple(gloss)) for gloss in self.glosses),
        )
