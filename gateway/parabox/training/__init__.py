"""Training: each module prepares one stage's examples from a data folder and fits its models."""

from enum import StrEnum


class Step(StrEnum):
    """In the order of training: each step uses the models of those before it."""

    TOKENIZER = "tokenizer"
    ALIGNER = "aligner"
    SUPPORT = "support"
    PROJECTOR = "projector"
    ANNOTATOR = "annotator"
