"""Pronouns and possessives must keep their person, gender and number."""

from collections.abc import Collection

from parabox_projector.support.clauses import Structure
from parabox_projector.support.pairing import Pairing, Word
from parabox_projector.support.predicates import Predicate

PRONOUN_SEMTAGS = frozenset({"PRO", "HAS", "REF", "EMP"})

_LAYERS = {
    "I": {"sym": "speaker", "sns": ""},
    "we": {"sym": "speaker", "sns": ""},
    "he": {"sym": "male", "sns": "male.n.02"},
    "she": {"sym": "female", "sns": "female.n.02"},
    "they": {"sym": "person", "sns": "person.n.01"},
    "you": {"sym": "hearer", "sns": ""},
    "it": {"sym": "entity", "sns": "entity.n.01"},
}
"""The layers of each person, in the order in which an ambiguous pronoun is read."""
_THIRD_PERSONS = frozenset({"he", "she", "it", "they"})


def check_pronouns(pairing: Pairing, structure: Structure, predicates: list[Predicate]) -> None:
    subjects = {p.clause.subject.head: p for p in predicates if p.clause.subject}
    for word in pairing.source:
        if word.token.sem in PRONOUN_SEMTAGS and (persons := word.entry.families.get("pronoun")):
            word.settled = True
            _check_pronoun(pairing, word, persons, subjects.get(word.index))
    for word in pairing.target:
        if not word.settled and "pronoun" in word.entry.families and not word.entry.is_filler:
            _check_added(pairing, word)


def _check_pronoun(
    pairing: Pairing, pronoun: Word, persons: frozenset[str], predicate: Predicate | None
) -> None:
    spoken = [word for word in pronoun.partners if "pronoun" in word.entry.families]
    fitting = [word for word in spoken if persons & word.entry.values("pronoun")]
    if pairing.lexicon.is_empty:
        fitting = fitting or [word for word in pronoun.partners if word in pronoun.backers]
    if pronoun.token.sem == "HAS":
        # An Italian article is spelt like an object pronoun.
        fitting = [word for word in fitting if not word.has("article.the")]
    others = [word for word in spoken if not word.entry.is_filler]
    for word in fitting or others:
        word.settled = True
    if fitting:
        if predicate and not pairing.lexicon.is_empty:
            _check_agreement(pairing, pronoun, persons, predicate, fitting[0])
    elif others or (spoken and not predicate and pronoun.token.sem == "PRO"):
        _report_other(
            pairing, pronoun, others or spoken, (others or spoken)[0].entry.values("pronoun")
        )
    elif not any(persons & word.entry.values("enclitic") for word in pronoun.partners):
        _check_unsaid(pairing, pronoun, persons, predicate)


def _check_agreement(
    pairing: Pairing, pronoun: Word, persons: frozenset[str], predicate: Predicate, word: Word
) -> None:
    """The verb tells which reading a subject has: "sie ist" is she, and "sie sind" is they."""
    readings, is_object = word.entry.values("pronoun"), word.has("case.object")
    if (readings == persons and not is_object) or predicate.is_converse:
        return
    verdict = predicate.persons
    if verdict is None or persons & verdict.possible:
        return
    if not is_object and readings & verdict.likely:
        _report_other(pairing, pronoun, [word], readings & verdict.likely)
    elif is_object and predicate.main in predicate.english:
        # "mi ha sentito" is not "I heard", though "mi dispiace" is "I am sorry".
        pairing.report("pronoun", False, [pronoun], [word])


def _check_unsaid(
    pairing: Pairing, pronoun: Word, persons: frozenset[str], predicate: Predicate | None
) -> None:
    grammar = pairing.lexicon.grammar
    if grammar.drops_pronouns or pronoun.token.sem == "EMP":
        return
    if predicate is None:
        # A possessor may go without saying where it takes part in the event: "wusch die Hände".
        implied = pronoun.token.sem == "HAS" and persons & _participants(pairing, pronoun)
        if not implied:
            is_argument = pronoun.token.sem == "PRO" and "it" not in persons
            certain = is_argument and not pairing.lexicon.is_empty
            pairing.report("pronoun", certain, [pronoun], pronoun.partners)
        return
    verdict = predicate.persons if grammar.drops_subjects or pairing.lexicon.is_empty else None
    if verdict and persons & verdict.likely:
        return
    words = pronoun.partners or predicate.words
    if verdict and not persons & verdict.possible:
        _report_other(pairing, pronoun, words, verdict.likely)
    else:
        pairing.report("pronoun", False, [pronoun], words)


def _check_added(pairing: Pairing, word: Word) -> None:
    """A pronoun that translates none must be a reflexive, or some other word of the same form."""
    if word.has("filler.homonym") or word.entry.meanings - _pronoun_marks(word):
        if word.partners or "auxiliary" in word.entry.families:
            return
    if any(_stands_for(word, partner) for partner in word.partners):
        word.settled = True
        return
    if not (word.partners and pairing.lexicon.is_empty):
        word.settled = True
        persons = word.entry.values("pronoun")
        repeats = persons & _participants(pairing, None)
        if not (repeats and (word.has("case.reflexive") or word.token.sem in ("NIL", "DEF"))):
            pairing.report("pronoun", not repeats, word.partners, [word])


def _pronoun_marks(word: Word) -> set[str]:
    return {f"pronoun.{person}" for person in word.entry.values("pronoun")}


def _stands_for(word: Word, partner: Word) -> bool:
    """Whether the English word is a pronoun in all but its semtag: "let's", an impersonal "you"."""
    shared = word.entry.values("pronoun") & partner.entry.values("pronoun")
    return bool(shared) or (partner.token.sym == "speaker" and word.has("pronoun.we"))


def _participants(pairing: Pairing, but: Word | None) -> set[str]:
    """The persons that the English speaks of. An order speaks of its hearer."""
    persons: set[str] = set()
    for word in pairing.source:
        if word is not but and word.token.sem == "PRO":
            persons |= word.entry.values("pronoun") or {"we"}
        elif word.token.sem in ("PER", "ROL", "CON", "AND", "DIS", "NOT", "QUE") and word.token.sns:
            if but is None or word.index < but.index:
                persons |= _THIRD_PERSONS
    if pairing.source[0].token.sem == "EXS":
        persons.add("you")
    return persons


def _report_other(
    pairing: Pairing, pronoun: Word, words: list[Word], persons: Collection[str]
) -> None:
    if pairing.report("pronoun", True, [pronoun], words):
        layers = next((_LAYERS[person] for person in _LAYERS if person in persons), None)
        for word in words:
            if layers and word.token.sym == pronoun.token.sym:
                pairing.rewrite(word, **layers)
