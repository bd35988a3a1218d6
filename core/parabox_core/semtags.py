"""The PMB's universal semantic tags (Abzianidze and Bos 2017), by class."""

from collections.abc import Mapping
from enum import StrEnum


class SemtagClass(StrEnum):
    ANAPHORIC = "anaphoric"
    SPEECH_ACT = "speech act"
    ATTRIBUTE = "attribute"
    COMPARISON = "comparison"
    UNNAMED_ENTITY = "unnamed entity"
    DEIXIS = "deixis"
    LOGICAL = "logical"
    MODALITY = "modality"
    DISCOURSE = "discourse"
    NAMED_ENTITY = "named entity"
    EVENT = "event"
    TENSE = "tense and aspect"
    TEMPORAL_ENTITY = "temporal entity"


MEANINGS: Mapping[SemtagClass, Mapping[str, str]] = {
    SemtagClass.ANAPHORIC: {
        "PRO": "pronoun",
        "DEF": "definite",
        "HAS": "possessive",
        "REF": "reflexive or reciprocal",
        "EMP": "emphasis",
    },
    SemtagClass.SPEECH_ACT: {
        "GRE": "greeting or parting",
        "ITJ": "interjection",
        "HES": "hesitation",
        "QUE": "interrogative",
    },
    SemtagClass.ATTRIBUTE: {
        "QUC": "concrete quantity",
        "QUV": "vague quantity",
        "COL": "colour",
        "IST": "intersective",
        "SST": "subsective",
        "PRI": "privative",
        "DEG": "degree",
        "INT": "intensifier",
        "REL": "relation",
        "SCO": "score",
    },
    SemtagClass.COMPARISON: {
        "EQU": "equative",
        "MOR": "positive comparative",
        "LES": "negative comparative",
        "TOP": "positive superlative",
        "BOT": "negative superlative",
        "ORD": "ordinal",
        "APX": "approximation",
    },
    SemtagClass.UNNAMED_ENTITY: {"CON": "concept", "ROL": "role", "GRP": "group"},
    SemtagClass.DEIXIS: {
        "PRX": "proximal",
        "MED": "medial",
        "DST": "distal",
        "DXP": "place deixis",
        "DXT": "temporal deixis",
        "DXD": "discourse deixis",
    },
    SemtagClass.LOGICAL: {
        "ALT": "alternative or repetition",
        "XCL": "exclusive",
        "NIL": "empty semantics",
        "DIS": "disjunction or existential quantifier",
        "IMP": "implication",
        "AND": "conjunction or universal quantifier",
    },
    SemtagClass.MODALITY: {"NOT": "negation", "NEC": "necessity", "POS": "possibility"},
    SemtagClass.DISCOURSE: {
        "SUB": "subordinating relation",
        "COO": "coordinating relation",
        "APP": "apposition",
        "BUT": "contrast",
    },
    SemtagClass.NAMED_ENTITY: {
        "PER": "person",
        "GPE": "geo-political entity",
        "GPO": "geo-political origin",
        "GEO": "geographical location",
        "ORG": "organisation",
        "ART": "artifact",
        "HAP": "happening",
        "UOM": "unit of measurement",
        "CTC": "contact information",
        "URL": "web address",
        "LIT": "literal use of a name",
        "NTH": "other name",
    },
    SemtagClass.EVENT: {
        "EXS": "untensed simple",
        "ENS": "present simple",
        "EPS": "past simple",
        "EFS": "future simple",
        "EXG": "untensed progressive",
        "EXT": "untensed perfect",
    },
    SemtagClass.TENSE: {
        "NOW": "present",
        "PST": "past",
        "FUT": "future",
        "PRG": "progressive",
        "PFT": "perfect",
    },
    SemtagClass.TEMPORAL_ENTITY: {
        "DAT": "full date",
        "DOM": "day of month",
        "YOC": "year of century",
        "DOW": "day of week",
        "MOY": "month of year",
        "DEC": "decade",
        "CLO": "clock time",
    },
}

CLASS_OF: Mapping[str, SemtagClass] = {tag: kind for kind, tags in MEANINGS.items() for tag in tags}
SEMTAGS = frozenset(CLASS_OF)

EVENTS = frozenset(MEANINGS[SemtagClass.EVENT])
TENSES = frozenset(MEANINGS[SemtagClass.TENSE])
NAMES = frozenset(MEANINGS[SemtagClass.NAMED_ENTITY]) - {"UOM"}
"""The tags whose symbol is a name."""
