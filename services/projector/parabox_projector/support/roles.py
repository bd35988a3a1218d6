"""The English subject must stay the subject, by word order, case, agreement or voice.

The projector can give any phrase any role, so this reads the translation's surface: which phrase
comes first, what case it has, and which adposition stands before it.
"""

from parabox_projector.support.clauses import Structure
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.phrases import INDIVIDUALS, NOMINALS, Participant, participant
from parabox_projector.support.predicates import Predicate

_RECEIVING_ROLES = frozenset({"Recipient", "Beneficiary", "Destination"})
_TIME_ROLES = frozenset({"Time", "Duration", "Start", "Finish", "Frequency"})


def check_roles(pairing: Pairing, structure: Structure, predicates: list[Predicate]) -> None:
    for predicate in predicates:
        _check_clause(pairing, structure, predicate)


def _check_clause(pairing: Pairing, structure: Structure, predicate: Predicate) -> None:
    clause = predicate.clause
    phrases = [*clause.objects, *structure.obliques(clause).values()]
    voice_differs = _voice_differs(predicate)
    others = [other for phrase in phrases if (other := participant(pairing, phrase))]
    _check_objects(pairing, predicate, others)
    _check_recipient(pairing, predicate, others)
    if (own := clause.understood_subject) is None or (not phrases and voice_differs is None):
        return
    subject = participant(pairing, own)
    if subject and not subject.adposition and pairing.source[own.start - 1].token.sym == "let":
        # After "let", the subject has an object's case on both sides.
        subject = subject._replace(is_oblique=False)
    if predicate.main.token.sym == "be":
        # "Tom is my friend" and "My friend is Tom" are one fact.
        others = [other for other in others if other.phrase not in clause.objects]
    usurper = next((o for o in others if _usurps(pairing, o, subject, predicate)), None)
    is_demoted = usurper is not None or (subject is not None and subject.is_oblique)
    if predicate.is_converse:
        if others and not is_demoted and _stays_subject(subject, others[0]):
            _report_swap(pairing, predicate, subject, others[0])
    elif not is_demoted and (agent := _passive_agent(predicate, others)):
        _report_swap(pairing, predicate, subject, agent)
    elif voice_differs is not None:
        if not is_demoted and not _has_reflexive(pairing):
            pairing.report("roles", voice_differs, predicate.english, predicate.words)
    elif usurper and (subject is None or subject.english.token.sem != "NIL"):
        _report_swap(pairing, predicate, subject, usurper)


def _check_objects(pairing: Pairing, predicate: Predicate, others: list[Participant]) -> None:
    """An object must not take over the preposition of another phrase: "tied the tree to him"."""
    objects = predicate.clause.objects
    governed = next((o for o in others if o.phrase in objects and o.adposition), None)
    bare = next((o for o in others if o.phrase not in objects and not o.adposition), None)
    if not governed or not bare or objects[1:] or bare.word.index > governed.word.index:
        return
    if bare.english.token.sem in NOMINALS and not bare.word.has("case.object"):
        _report_swap(pairing, predicate, governed, bare)


def _check_recipient(pairing: Pairing, predicate: Predicate, others: list[Participant]) -> None:
    """The recipient is the dative, or with no case to show it, the first of two objects."""
    objects = predicate.clause.objects
    bare = [it for it in others if not it.adposition and it.english.token.sem in NOMINALS]
    themes = [it for it in bare if it.phrase in objects[-1:]]
    roles = {role for it in bare for role in _roles_of(pairing, predicate, it)}
    if len(bare) != 2 or not themes or roles.isdisjoint(_RECEIVING_ROLES):
        return
    theme, recipient = sorted(bare, key=lambda it: it not in themes)
    # A name beside a noun is the recipient wherever it stands.
    is_marked = recipient.is_oblique or recipient.is_subject or theme.is_oblique
    is_marked |= recipient.english.token.sem == "PER" != theme.english.token.sem
    is_late = recipient.word.index > theme.word.index and not is_marked
    if not recipient.is_dative and (theme.is_dative or is_late):
        _report_swap(pairing, predicate, *bare)


def _roles_of(pairing: Pairing, predicate: Predicate, noun: Participant) -> tuple[str, ...]:
    """Those of the word that governs it."""
    is_object = noun.phrase in predicate.clause.objects
    return (predicate.main if is_object else pairing.source[noun.phrase.start - 1]).token.rol


def _passive_agent(predicate: Predicate, others: list[Participant]) -> Participant | None:
    """An English object that does the deed in a passive: "Tom wird von Mary geliebt"."""
    objects = predicate.clause.objects
    governed = next((o for o in others if o.adposition and o.phrase in objects), None)
    if governed is None or not predicate.auxiliaries or predicate.is_passive:
        return None
    verdict = predicate.voices
    return governed if verdict and "passive" in verdict.likely else None


def _stays_subject(subject: Participant | None, other: Participant) -> bool:
    """Such a verb may put its dative first, so order alone counts only between two names."""
    if subject is None or subject.is_subject or other.is_oblique:
        return True
    return subject.english.token.sem == other.english.token.sem == "PER"


def _voice_differs(predicate: Predicate) -> bool | None:
    """True if it does, False if it may, and None if it does not."""
    if predicate.main not in predicate.english:
        return None
    if not predicate.is_passive and not predicate.auxiliaries:
        return None
    voice = "passive" if predicate.is_passive else "active"
    verdict = predicate.voices
    if verdict is None or voice in verdict.likely:
        return None
    return voice not in verdict.possible


def _has_reflexive(pairing: Pairing) -> bool:
    """Whether there is a reflexive of its own, which can do the work of a passive: "si parla"."""
    return any(word.has("case.reflexive") and word.token.sem != "PRO" for word in pairing.target)


def _usurps(
    pairing: Pairing, other: Participant, subject: Participant | None, predicate: Predicate
) -> bool:
    """Whether the translation makes `other` the subject."""
    if other.is_oblique:
        return False
    if subject is None:
        return _fills_dropped_subject(other, predicate)
    if subject.is_subject or other.word.index == subject.word.index:
        return False
    if subject.is_oblique:
        is_reflexive = subject.word.has("case.reflexive")
        return not (is_reflexive and _agrees_only_with(subject, other, predicate))
    if other.word.has("case.subject"):
        return True
    if other.word.index > subject.word.index or other.phrase.head < subject.phrase.head:
        return False
    preposition = pairing.source[other.phrase.start - 1].token
    if other.english.token.sem not in NOMINALS and other.phrase not in predicate.clause.objects:
        return False
    if preposition.sem == "REL" and not _TIME_ROLES.isdisjoint(preposition.rol):
        return False
    # "Das weiß Tom": a pronoun for a thing is fronted freely, and seldom does anything to anyone.
    is_thing = other.english.token.sym == "entity" and subject.english.token.sem in INDIVIDUALS
    return not is_thing and not _agrees_only_with(subject, other, predicate)


def _fills_dropped_subject(other: Participant, predicate: Predicate) -> bool:
    """Someone who stands before a verb that agrees with them is its subject: "Tom ama"."""
    if other.english.token.sem not in INDIVIDUALS or not predicate.clause.subject:
        return False
    precedes = all(other.word.index < word.index for word in predicate.words)
    moved = precedes and other.phrase.head > predicate.main.index
    verdict = predicate.persons if moved else None
    return bool(verdict and _persons(other) & verdict.likely)


def _agrees_only_with(subject: Participant, other: Participant, predicate: Predicate) -> bool:
    verdict = predicate.persons
    if verdict is None:
        return False
    return bool(_persons(subject) & verdict.likely) and not _persons(other) & verdict.likely


def _persons(noun: Participant) -> frozenset[str]:
    token, entry = noun.english.token, noun.english.entry
    if token.sem == "PRO":
        return entry.values("pronoun")
    is_plural = token.sem in ("CON", "ROL") and entry.key != token.sym
    return frozenset({"they"} if is_plural else {"he", "she", "it"})


def _report_swap(
    pairing: Pairing, predicate: Predicate, first: Participant | None, second: Participant
) -> None:
    both = [first, second] if first else [second]
    verbs = [word for word in predicate.main.partners if word.token.rol[1:]]
    target = [*(noun.word for noun in both), *verbs]
    # With no word list, the case or the particle that would explain the order goes unseen.
    certain = not pairing.lexicon.is_empty
    if pairing.report("roles", certain, [noun.english for noun in both], target) and certain:
        for verb in verbs:
            roles = verb.token.rol
            pairing.rewrite(verb, rol=(roles[-1], *roles[1:-1], roles[0]))
