"""Who does what to whom must be backed by word order, case, agreement or voice.

The projector can give any phrase any role, so these checks read the translation's surface: which
phrase comes first, what case it has, and which adposition stands beside it.
"""

from itertools import combinations

from parabox_core.category import head
from parabox_core.semtags import NAMES
from parabox_projector.support.clauses import Phrase, Structure
from parabox_projector.support.pairing import Pairing, Word
from parabox_projector.support.predicates import Predicate

_INDIVIDUALS = NAMES | {"PRO", "ROL"}
_NOMINALS = _INDIVIDUALS | {"CON"}
_WITHIN_PHRASE = frozenset({"DEF", "DIS", "HAS", "PRX", "DST", "QUC", "QUV", "ORD", "INT", "AND"})
_SYMMETRIC = frozenset({"be"})


class Participant:
    """An English noun phrase, and how the translation marks it."""

    __slots__ = ("adposition", "english", "is_oblique", "is_subject", "phrase", "word")

    def __init__(self, pairing: Pairing, phrase: Phrase, word: Word) -> None:
        self.phrase = phrase
        self.english = pairing.source[phrase.head]
        self.word = word
        markers = _markers(pairing, phrase, word)
        self.adposition = next((w for w in markers if _is_adposition(w)), None)
        marks = {mark for marker in markers for mark in marker.entry.marks}
        self.is_subject = word.has("case.subject") or bool(
            marks & {"marker.subject", "marker.mostly_subject"}
        )
        self.is_oblique = word.has("case.object") or "marker.object" in marks
        if self.adposition:
            self.is_subject, self.is_oblique = False, True


def check_roles(pairing: Pairing, structure: Structure, predicates: list[Predicate]) -> None:
    cleared: set[frozenset[int]] = set()
    for predicate in predicates:
        cleared |= _check_subject(pairing, structure, predicate)
    for governor, phrase in structure.governed.items():
        _check_governor(pairing, pairing.source[governor], phrase)
    _check_order(pairing, structure, predicates, cleared)


def _counterpart(word: Word) -> Word | None:
    """The target word that stands for a noun phrase's head, unless that is a verb's ending."""
    own = [w for w in word.partners if not w.token.cat or head(w.token.cat).feature in ("", "wq")]
    return min(own, key=lambda w: w.entry.is_filler, default=None)


def _is_adposition(word: Word) -> bool:
    if "relation" not in word.entry.families or word.has("marker.subject"):
        return False
    # A conjunction governs no case, a verb's particle no phrase, and "del" may be an article.
    return not word.entry.values("relation") <= _CONJUNCTIONS and not any(
        partner.token.sem in ("SUB", "DIS", "GRP", "COO", "EQU") for partner in word.partners
    )


_CONJUNCTIONS = frozenset({"and", "or", "but", "although", "because", "if", "when"})


def _markers(pairing: Pairing, phrase: Phrase, word: Word) -> list[Word]:
    """The determiners, particles and adposition that go with a target noun, nearest first."""
    step = 1 if pairing.lexicon.grammar.head_final else -1
    place = pairing.target.index(word) + step
    markers = []
    while 0 <= place < len(pairing.target):
        neighbour = pairing.target[place]
        inside = any(phrase.start <= p.index < phrase.end for p in neighbour.partners)
        if neighbour.has("marker.follows") or _is_verb(neighbour):
            break
        if _is_adposition(neighbour) and not inside:
            return [*markers, neighbour]
        is_determiner = (
            "article" in neighbour.entry.families or "marker" in neighbour.entry.families
        )
        if not inside and (neighbour.partners or not is_determiner):
            break
        if not _is_adposition(neighbour):
            markers.append(neighbour)
        place += step
    return markers


def _is_verb(word: Word) -> bool:
    return "auxiliary" in word.entry.families and "pronoun" not in word.entry.families


def _participant(pairing: Pairing, phrase: Phrase) -> Participant | None:
    word = _counterpart(pairing.source[phrase.head])
    return Participant(pairing, phrase, word) if word else None


def _check_subject(
    pairing: Pairing, structure: Structure, predicate: Predicate
) -> set[frozenset[int]]:
    """Check that the subject is still the subject. Returns the pairs that were ruled on."""
    clause = predicate.clause
    while clause.subject is None and clause.controller:
        clause = clause.controller
    if clause.subject is None:
        return set()
    phrases = predicate.clause.objects + _prepositional(
        pairing, structure, predicate, clause.subject
    )
    voice_differs = _voice_differs(predicate)
    if not phrases and voice_differs is None:
        return set()
    subject = _participant(pairing, clause.subject)
    others = [other for phrase in phrases if (other := _participant(pairing, phrase))]
    if predicate.main.token.sym in _SYMMETRIC:
        others = [other for other in others if other.phrase not in predicate.clause.objects]
    usurper = next((o for o in others if subject and _usurps(o, subject, predicate)), None)
    pairs = {frozenset((clause.subject.head, phrase.head)) for phrase in phrases}
    if predicate.is_converse:
        keeps = subject is None or subject.is_subject or any(o.is_oblique for o in others[:1])
        unmarked_names = subject and not usurper and _are_names(subject, *others[:1])
        if others and (keeps or unmarked_names) and not (subject and subject.is_oblique):
            _report_swap(pairing, predicate, subject, others[0])
    elif voice_differs is not None:
        if not usurper and not (subject and subject.is_oblique) and not _is_reflexive(pairing):
            pairing.report("roles", voice_differs, predicate.english, predicate.words)
    elif usurper and subject and subject.english.token.sem != "NIL":
        _report_swap(pairing, predicate, subject, usurper)
    return pairs


def _are_names(*participants: Participant) -> bool:
    return all(participant.english.token.sem == "PER" for participant in participants)


def _prepositional(
    pairing: Pairing, structure: Structure, predicate: Predicate, subject: Phrase
) -> list[Phrase]:
    """The phrases whose prepositions come after this predicate, and before any other."""
    start = predicate.clause.predicate
    later = [clause.predicate for clause in structure.clauses if clause.predicate > start]
    end = min(later, default=len(pairing.source))
    return [
        phrase
        for governor, phrase in structure.governed.items()
        if start <= governor < end and governor < phrase.start and phrase != subject
    ]


def _voice_differs(predicate: Predicate) -> bool | None:
    """True if it does, False if it may, and None if it does not."""
    category = predicate.main.token.cat
    if category is None or predicate.main not in predicate.english:
        return None
    voice = "passive" if head(category).feature == "pss" else "active"
    verdict = predicate.voices
    if verdict is None or voice in verdict.likely:
        return None
    return voice not in verdict.possible


def _is_reflexive(pairing: Pairing) -> bool:
    """Whether there is a reflexive of its own, which can do the work of a passive: "si parla"."""
    return any(word.has("case.reflexive") and word.token.sem != "PRO" for word in pairing.target)


def _usurps(other: Participant, subject: Participant, predicate: Predicate) -> bool:
    """Whether the translation makes `other` the subject."""
    if other.is_oblique or other.word.index == subject.word.index:
        return False
    if subject.is_oblique or (other.word.has("case.subject") and not subject.is_subject):
        return other.english.token.sem != "QUE" or subject.is_oblique
    if subject.is_subject:
        return False
    is_object = other.phrase in predicate.clause.objects
    if not is_object and other.english.token.sem not in _INDIVIDUALS:
        return False
    moved = other.word.index < subject.word.index and other.phrase.head > subject.phrase.head
    # "Das weiß Tom": a pronoun for a thing is fronted freely, and seldom does anything to anyone.
    is_thing = other.english.token.sym == "entity" and subject.english.token.sem in _INDIVIDUALS
    return moved and not is_thing and not _agrees_only_with(subject, other, predicate)


def _agrees_only_with(subject: Participant, other: Participant, predicate: Predicate) -> bool:
    verdict = predicate.persons
    if verdict is None:
        return False
    return bool(_persons(subject) & verdict.likely) and not _persons(other) & verdict.likely


def _persons(participant: Participant) -> frozenset[str]:
    token = participant.english.token
    if token.sem == "PRO":
        return participant.english.entry.values("pronoun")
    is_plural = token.sem in ("CON", "ROL") and participant.english.entry.key != token.sym
    return frozenset({"they"} if is_plural else {"he", "she", "it"})


def _report_swap(
    pairing: Pairing, predicate: Predicate, subject: Participant | None, other: Participant
) -> None:
    both = [subject, other] if subject else [other]
    verbs = [word for word in predicate.main.partners if word.token.rol]
    target = [participant.word for participant in both]
    if pairing.report("roles", True, [p.english for p in both], [*target, *verbs]):
        for verb in verbs:
            roles = verb.token.rol
            pairing.rewrite(verb, rol=(roles[-1], *roles[1:-1], roles[0]) if roles[1:] else roles)


def _check_governor(pairing: Pairing, governor: Word, phrase: Phrase) -> None:
    """The adposition that translates an English one must stand beside the same phrase."""
    for word in governor.partners:
        follows = pairing.lexicon.grammar.head_final or word.has("marker.follows")
        noun = _nearest_noun(pairing, word, -1 if follows else 1)
        if noun and not any(phrase.start <= p.index < phrase.end for p in noun.partners):
            own = _counterpart(pairing.source[phrase.head])
            if own and (word is noun or _is_adposition(word) or word.has("marker.follows")):
                source = [pairing.source[phrase.head], governor]
                pairing.report("roles", True, source, [word, noun])


def _nearest_noun(pairing: Pairing, word: Word, step: int) -> Word | None:
    place = pairing.target.index(word)
    while 0 <= place < len(pairing.target):
        neighbour = pairing.target[place]
        semtags = {partner.token.sem for partner in neighbour.partners}
        if semtags & _NOMINALS:
            return neighbour
        is_determiner = "article" in neighbour.entry.families or semtags & _WITHIN_PHRASE
        if neighbour is not word and not is_determiner and "IST" not in semtags:
            return None
        place += step
    return None


def _check_order(
    pairing: Pairing,
    structure: Structure,
    predicates: list[Predicate],
    cleared: set[frozenset[int]],
) -> None:
    """Two people who change places need a reason to, even where no one verb relates them."""
    clause_of = {p.clause.subject.head: p for p in predicates if p.clause.subject}
    people = [
        (word, own)
        for word in pairing.source
        if (word.token.sem == "PER" or word.index in clause_of) and (own := _counterpart(word))
    ]
    governors = {phrase.head: pairing.source[g] for g, phrase in structure.governed.items()}
    for (first, first_own), (second, second_own) in combinations(people, 2):
        if first_own.index <= second_own.index or {first.index, second.index} in cleared:
            continue
        if first.index in clause_of and second.index in clause_of:
            if _clauses_moved(clause_of[first.index], clause_of[second.index]):
                continue
        elif first.token.sem != second.token.sem or _are_conjuncts(pairing, first, second):
            continue
        elif any(_has_own_adposition(pairing, w, governors.get(w.index)) for w in (first, second)):
            continue
        if not pairing.lexicon.grammar.head_final:
            pairing.report("roles", True, [first, second], [first_own, second_own])


def _clauses_moved(first: Predicate, second: Predicate) -> bool:
    places = [min((w.index for w in p.main.partners), default=None) for p in (first, second)]
    if places[0] is None or places[1] is None:
        return True
    return (places[0] < places[1]) != (first.main.index < second.main.index)


def _are_conjuncts(pairing: Pairing, first: Word, second: Word) -> bool:
    between = pairing.source[first.index + 1 : second.index]
    return all(w.token.sem in ("GRP", "DIS", "PER", "NIL", "NOT", "AND") for w in between)


def _has_own_adposition(pairing: Pairing, word: Word, governor: Word | None) -> bool:
    own = _participant(pairing, Phrase(word.index, word.index, word.index + 1))
    return bool(governor and own and own.adposition in governor.partners)
