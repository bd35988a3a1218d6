"""Choosing a pronoun's antecedent, where the document gives none."""

from collections.abc import Sequence

from parabox_boxer.discourse import Discourse, Referent
from parabox_boxer.schemas.nouns import DEICTIC, ENTITY, FEMALE, MALE, PERSON
from parabox_core.document import Token

_WINDOW = 30
_MENTIONS = 6
"""How many referents away a pronoun can reach, and how many other pronouns and names."""

_THINGS = frozenset({"CON", "ART", "ORG", "GPE", "GEO", "NTH"})
_DEMONSTRATIVES = frozenset({"PRX", "MED", "DST"})
_GENDERS = {
    **dict.fromkeys(("male", "man", "boy", "guy", "gentleman"), (MALE,)),
    **dict.fromkeys(("female", "woman", "girl", "lady"), (FEMALE,)),
    **dict.fromkeys(("child", "kid", "baby"), (MALE, FEMALE, ENTITY)),
    "person": (),
}
"""The pronouns that can refer to an instance of a concept. For any other, that is `it`."""


def candidates(discourse: Discourse, number: int, tokens: Sequence[Token]) -> list[Referent]:
    """The likely antecedents of the mention with this number, best first.

    They come earlier in the text and agree in gender. A possessive prefers its own subject; any
    other pronoun avoids its own clause. `He` takes the first person, and `it` the last thing.
    """
    mention = discourse.mentions[number]
    semtag, wanted = tokens[mention.token].sem, mention.referent.concept
    if semtag in _DEMONSTRATIVES:
        return []
    possessive = semtag == "HAS"
    start, end = max(0, mention.clause - _WINDOW), mention.clause + _WINDOW * possessive
    near = discourse.referents[start:end] + [
        other.referent
        for other in discourse.mentions[max(0, number - _MENTIONS) : number + _MENTIONS]
        if other.clause != mention.clause or tokens[other.token].sem == "HAS"
    ]
    earlier = [
        referent
        for referent in near
        if 0 <= referent.token < mention.token
        and (possessive or referent is not mention.subject)
        and _agrees(wanted, referent, tokens[referent.token], possessive)
    ]

    def rank(referent: Referent) -> tuple[bool, bool, int]:
        doubtful = (referent.concept == ENTITY) if wanted == ENTITY else referent.concept != wanted
        order = -referent.token if wanted == ENTITY else referent.token
        return not (possessive and referent is mention.subject), doubtful, order

    return sorted(earlier, key=rank)


def _agrees(wanted: str, referent: Referent, token: Token, possessive: bool) -> bool:
    if token.sym in DEICTIC or (referent.asked and wanted == ENTITY and not possessive):
        return False
    if wanted == PERSON or referent.concept == ENTITY:
        return referent.concept == wanted and token.sem in ("PRO", "HAS")
    if referent.role and referent.concept == PERSON:
        return wanted != ENTITY and not possessive
    other = (ENTITY,) if token.sem in _THINGS else ()
    return wanted in _GENDERS.get(referent.concept.partition(".")[0], other)
