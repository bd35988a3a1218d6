"""The JSON form of documents and results. These classes are its schema, for reading and writing."""

from __future__ import annotations

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct, field

from parabox_core.alignment import Evidence
from parabox_core.correction import Layer, Side
from parabox_core.document import Operation
from parabox_core.result import Status

FORMAT_VERSION = 1

Index: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]
Word: TypeAlias = Annotated[str, Meta(min_length=1)]


class TokenRecord(Struct, forbid_unknown_fields=True):
    """A misspelt layer would otherwise pass for a missing one, so unknown fields are refused."""

    form: Word
    start: Index | None = None
    end: Index | None = None
    sentence: Index = 0
    sym: str | None = None
    sem: str | None = None
    cat: str | None = None
    sns: str | None = None
    rol: tuple[Annotated[str, Meta(pattern=r"^[^\s,]+$")], ...] = ()
    antecedent: tuple[Index, Index] | None = None
    operation: Operation | None = None
    supported: bool = True
    confidence: Annotated[float, Meta(ge=0, le=1)] = 1.0


class DerivationRecord(Struct):
    rule: str
    category: str
    children: list[DerivationRecord] = []


class SentenceRecord(Struct):
    derivation: DerivationRecord | None = None
    status: Status | None = None


class ClauseRecord(Struct):
    clause: str
    tokens: tuple[Index, ...] = ()


class DocumentRecord(Struct):
    id: str = ""
    language: str = ""
    text: str | None = None
    tokens: list[TokenRecord] = []
    sentences: list[SentenceRecord] = []
    antecedents_given: bool = False
    automatic: bool = False
    drs: list[ClauseRecord] | None = None
    format_version: int = FORMAT_VERSION


class ReasonRecord(Struct):
    code: str
    message: str


class LinkRecord(Struct):
    source: Index
    target: Index
    score: float
    evidence: Evidence = Evidence.UNKNOWN
    fixed: bool = False


class DifferencesRecord(Struct):
    source: list[ClauseRecord] = []
    target: list[ClauseRecord] = []


class CorrectionRecord(Struct):
    side: Side
    start: int
    end: int
    layer: Layer
    value: str = ""
    checked: bool = False


class ConflictRecord(Struct):
    code: str
    message: str
    correction: CorrectionRecord


class ScoreRecord(Struct):
    matched: int
    first: int
    second: int
    precision: float
    recall: float
    f: float


class ClausesRecord(Struct):
    matched: list[tuple[ClauseRecord, ClauseRecord]]
    only_first: list[ClauseRecord]
    only_second: list[ClauseRecord]


class ComparisonRecord(ScoreRecord):
    exact: bool
    breakdown: dict[str, ScoreRecord]
    clauses: ClausesRecord


class ResultRecord(DocumentRecord, kw_only=True):
    status: Status
    reason: ReasonRecord | None = None
    links: list[LinkRecord] = []
    source: DocumentRecord | None = None
    differences: DifferencesRecord = field(default_factory=DifferencesRecord)
    layer_status: dict[str, str] = {}
    corrections: list[CorrectionRecord] = []
    conflicts: list[ConflictRecord] = []
    models: dict[str, str] = {}
