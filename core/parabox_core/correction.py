"""A person's corrections: the PMB's "bits of wisdom"."""

from enum import StrEnum
from typing import NamedTuple


class Side(StrEnum):
    SOURCE = "source"
    TARGET = "target"


class Layer(StrEnum):
    TOK = "tok"
    SENTENCE = "sentence"
    LINK = "link"
    SYM = "sym"
    SEM = "sem"
    CAT = "cat"
    SNS = "sns"
    ROL = "rol"
    ANTECEDENT = "antecedent"


class Correction(NamedTuple):
    """The value that one layer must have over `text[start:end]` of one side.

    `value` is spelt as in CoNLL: `O` for no sense, `[Theme,Agent]` for roles. For `link` it lists
    the spans on the other side (`0,3 4,7`; empty for none), and for `antecedent` one span on the
    same side. For `tok` and `sentence` it is empty: the span itself is one token, or one sentence.
    """

    side: Side
    start: int
    end: int
    layer: Layer
    value: str = ""
    checked: bool = False
    """The value belongs to a layer that a person has read through and marked as gold."""
