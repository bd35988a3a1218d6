"""Parts of speech, and those that a closed-class word cannot have.

Gold pairs are too few to teach a model that `siamo` is never a pronoun, but a word list says so.
"""

from enum import StrEnum, auto
from functools import lru_cache

from parabox_core.category import PR
from parabox_projector.frames import Family, Tag, frame_of, is_idle
from parabox_projector.indices import COORDINATORS
from parabox_projector.support.clauses import AUXILIARY_SEMTAGS
from parabox_projector.support.lexicon import Entry


class Part(StrEnum):
    NOUN = auto()
    VERB = auto()
    ADJECTIVE = auto()
    AUXILIARY = auto()
    PREPOSITION = auto()
    NEGATION = auto()
    IDLE = auto()
    OTHER = auto()


_PREDICATES = frozenset({Part.VERB, Part.ADJECTIVE, Part.AUXILIARY})
_RULED_OUT = {
    "auxiliary": frozenset({Part.NOUN, Part.PREPOSITION, Part.IDLE}),
    "modal": frozenset({Part.NOUN, Part.PREPOSITION}),
    "pronoun": _PREDICATES | {Part.PREPOSITION},
    "article": _PREDICATES,
    "negation": _PREDICATES | {Part.NOUN, Part.PREPOSITION},
    "relation": frozenset({Part.VERB, Part.AUXILIARY, Part.NOUN}),
    "adverb": frozenset({Part.VERB, Part.AUXILIARY, Part.PREPOSITION}),
}
"""By family of marks. A word of several families has the parts of each."""


@lru_cache(maxsize=32768)
def part_of(tag: Tag) -> Part:
    if tag.cat is None:
        return Part.IDLE
    frame = frame_of(tag.sem, tag.cat)
    if frame.relates or tag.cat is PR:
        return Part.PREPOSITION
    if tag.sem == "NOT":
        return Part.NEGATION
    if frame.heads and frame.clausal:
        return Part.VERB if frame.family is Family.EVENT else Part.ADJECTIVE
    if frame.heads:
        return Part.OTHER if tag.cat in COORDINATORS else Part.NOUN
    if frame.clausal and tag.sem in AUXILIARY_SEMTAGS and not frame.adjunct:
        return Part.AUXILIARY
    is_tag_question = tag.sem == "QUE" and not frame.gaps and frame.clausal and not frame.forward
    return Part.IDLE if is_tag_question or is_idle(frame) else Part.OTHER


def ruled_out(entry: Entry) -> frozenset[Part]:
    if not any(map(str.isalnum, entry.key)):
        return _PREDICATES
    parts = [_RULED_OUT[family] for family in entry.families if family in _RULED_OUT]
    if not parts or entry.values("filler") & {"homonym", "light"}:
        return frozenset()
    shared = frozenset.intersection(*parts)
    return shared | {Part.IDLE} if entry.values("case") == {"subject"} else shared
