"""Who does what in a head-final language, where a particle after each phrase gives its case."""

from itertools import permutations, product, takewhile
from typing import NamedTuple

from parabox_core.category import head
from parabox_core.semtags import EVENTS
from parabox_projector.support.clauses import Clause, Phrase, Structure
from parabox_projector.support.endings import check_moods, is_ending, predicate_of
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.word import Word

_PEOPLE = frozenset({"PER", "PRO", "ROL"})
_NOUNS = frozenset({"PER", "ROL", "CON"})
_MEASURES = frozenset({"CON", "UOM"})
_FLOATING = frozenset({"QUC", "QUV", "AND", "ALT"})
_COORDINATING = frozenset({"GRP", "COO", "DIS", "BUT"})
_CAUSATIVE_ROLES = frozenset(product(("Patient", "Experiencer"), ("Causer", "Stimulus")))
_VAGUE = frozenset({"some", "several", "many", "few"})
_GOALS = frozenset({"Recipient", "Destination"})
_PARTICLES = frozenset({"marker", "relation"})


class _Marked(NamedTuple):
    """The head of an English noun phrase, the phrase's last word, and the particles after that."""

    english: Word
    word: Word
    particles: list[Word]

    def has(self, mark: str) -> bool:
        return any(particle.has(mark) for particle in self.particles)

    @property
    def is_oblique(self) -> bool:
        return any("relation" in particle.entry.families for particle in self.particles[:1])

    @property
    def is_bare(self) -> bool:
        """A topic hides its case."""
        return not (self.is_oblique or self.has("marker.subject") or self.has("marker.object"))

    @property
    def is_person(self) -> bool:
        return self.english.token.sem in _PEOPLE and self.english.token.sym != "entity"


class _Government(NamedTuple):
    """The cases that a predicate allows, besides the usual ones."""

    nominative_object: bool
    """A state takes its object with が."""
    dative_subject: bool
    """Whoever has, needs or understands a thing may take に."""


_PLAIN = _Government(False, False)


def check_particles(pairing: Pairing, structure: Structure) -> None:
    for clause in structure.clauses:
        _check_clause(pairing, structure, clause)
        for phrase in filter(None, (clause.subject, *clause.objects)):
            _check_head_is_last(pairing, phrase)
    for governor, phrase in structure.governed.items():
        _check_postposition(pairing, pairing.source[governor], phrase)
        _check_head_is_last(pairing, phrase)
    _check_stranded(pairing, structure)
    check_moods(pairing)
    for outer, inner in permutations(structure.clauses, 2):
        _check_nesting(pairing, outer, inner)
    for word in pairing.target:
        # Making somebody chase is not chasing, though making somebody glad is pleasing.
        is_added_cause = word.has("voice.causative") and not (word.is_backed or _causes(word))
        if is_added_cause or _is_idle_person(word):
            pairing.report("roles", False, word.partners, [word])
        is_source = any(it.has("relation.from") for it in word.partners)
        if is_source and word.has("marker.dative") and not _has_receiving_verb(pairing, word):
            pairing.report("relation", True, word.partners, [word])
        if _is_idle_posture(word):
            pairing.report("added", False, word.partners, [word])


def _is_idle_posture(word: Word) -> bool:
    """`Lies` or `hangs` may say where a thing is, but not what it is."""
    verbs = (it.token for it in word.partners if it.token.sym == "be" and it.token.sem in EVENTS)
    locates = any("Co-Theme" not in verb.rol for verb in verbs)
    return word.has("aspect.posture") and not (locates or word.is_backed)


def _causes(word: Word) -> bool:
    """Whether the English verb has a cause for its subject, and an object that it acts on."""
    return any(it.token.rol in _CAUSATIVE_ROLES for it in word.partners)


def _is_idle_person(word: Word) -> bool:
    """Whether the search passed over a pronoun, to put an empty one where it fits better."""
    if word.token.sem != "NIL" or word.entry.is_filler or word.has("case.reflexive"):
        return False
    is_pronoun = "pronoun" in word.entry.families or (word.has("sort.person") and not word.partners)
    return is_pronoun or any(it.token.sem == "PRO" for it in word.partners)


def _marked(pairing: Pairing, phrase: Phrase | None) -> _Marked | None:
    if phrase is None:
        return None
    words = [
        word
        for english in pairing.source[phrase.start : phrase.end]
        if not english.entry.is_filler or english.index == phrase.head
        for word in english.partners
        if _stands_within(word, phrase)
    ]
    if not words or pairing.source[phrase.head].token.sem == "NIL":
        return None
    # A number may float away from its noun, to stand after the particle.
    last = max(words, key=lambda word: (word.token.sem not in _FLOATING, word.place))
    after = (word for word in pairing.target[last.place + 1 :] if not word.has("adverb.only"))
    particles = takewhile(_is_particle, after)
    return _Marked(pairing.source[phrase.head], last, list(particles))


def _stands_within(word: Word, phrase: Phrase) -> bool:
    """Whether it is a content word of this phrase, and of no other."""
    is_idle = word.entry.is_filler and not (word.token.sns and word.token.sem in _MEASURES)
    if is_idle or is_ending(word) or word.token.sem in ("REL", "NIL"):
        return False
    if word.has("adverb.only"):
        return False
    return all(phrase.holds(partner.index) for partner in word.partners if partner.token.sns)


def _is_particle(word: Word) -> bool:
    return word.entry.key.isalnum() and not _PARTICLES.isdisjoint(word.entry.families)


def _check_head_is_last(pairing: Pairing, phrase: Phrase) -> None:
    """What modifies a noun comes before it, so a noun that comes after is the one modified."""
    marked, words = _marked(pairing, phrase), pairing.source[phrase.start : phrase.end]
    if not marked or marked.english.token.sem not in _NOUNS or not marked.english.partners:
        return
    is_list = any(word.token.sem in _COORDINATING and word.index > phrase.head for word in words)
    is_other = marked.english not in marked.word.partners
    is_title = marked.english.token.sem == "PER" or marked.english.token.sns == "entity.n.01"
    if marked.word.token.sem == "EXG":
        _check_gerund(pairing, Phrase(phrase.head, phrase.start + 1, phrase.end))
    elif is_other and not (is_list or is_title):
        _report(pairing, True, [marked])


def _check_gerund(pairing: Pairing, complement: Phrase) -> None:
    """In `chasing cats`, the cats do no chasing."""
    marked = _marked(pairing, complement)
    if marked and not marked.has("marker.object"):
        _report(pairing, marked.has("marker.subject"), [marked])


def _check_postposition(pairing: Pairing, preposition: Word, phrase: Phrase) -> None:
    """The search may pass over a particle, but から is never `to`."""
    if (marked := _marked(pairing, phrase)) and marked.particles:
        ours, theirs = preposition.entry.meanings, marked.particles[0].entry.meanings
        if marked.has("marker.dative"):
            is_giver = _has_receiving_verb(pairing, marked.word)
            theirs -= {"relation.to" if is_giver else "relation.from"}
        opposed = any({a, b} in pairing.english.opposites for a in ours for b in theirs)
        if opposed and ours.isdisjoint(theirs):
            _report(pairing, True, [marked])


def _check_stranded(pairing: Pairing, structure: Structure) -> None:
    """A preposition with no phrase after it goes with the question word: `where ... from`."""
    askers = [it.index for it in pairing.source if it.token.sem == "QUE" and it.token.sns]
    for word in pairing.source if askers else ():
        if word.token.sem == "REL" and word.index not in structure.governed:
            _check_postposition(pairing, word, Phrase(askers[0], askers[0], askers[0] + 1))


def _has_receiving_verb(pairing: Pairing, dative: Word) -> bool:
    """With a verb such as `borrow`, the dative is the giver, and no goal."""
    verbs = (it for it in pairing.target[dative.place :] if it.has("aspect.verb"))
    verb = next(verbs, None)
    return verb is not None and verb.has("aspect.receiving") and not verb.has("voice.passive")


def _check_nesting(pairing: Pairing, outer: Clause, inner: Clause) -> None:
    """A subject goes with the nearest predicate after it that has none of its own."""
    subject = _marked(pairing, outer.subject)
    verbs = [predicate_of(pairing, clause) for clause in (inner, outer)]
    if not (subject and inner.subject and all(verbs)):
        return
    if not subject.word.place < verbs[0][0].place < verbs[1][0].place:
        return
    if own := _marked(pairing, inner.subject):
        if own.word.place < subject.word.place:
            _report(pairing, True, [own, subject])
    elif subject.has("marker.subject"):
        unsaid = pairing.source[inner.subject.head]
        if unsaid.token.sem == "PRO" and unsaid.token.sym != subject.english.token.sym:
            _report(pairing, False, [subject])


def _check_clause(pairing: Pairing, structure: Structure, clause: Clause) -> None:
    main, group = pairing.source[clause.predicate], predicate_of(pairing, clause)
    if not group:
        return
    subject = _marked(pairing, clause.subject)
    objects = [it for phrase in clause.objects if (it := _marked(pairing, phrase))]
    obliques = {
        pairing.source[governor].entry.key: marked
        for governor, phrase in structure.obliques(clause).items()
        if not any(it.holds(governor) for it in clause.objects)
        if (marked := _marked(pairing, phrase))
    }
    for phrase in filter(None, (subject, *objects)):
        is_late = phrase.word.place > group[-1].place and phrase.particles
        if is_late and not (phrase is subject and _is_counted(pairing, clause, phrase)):
            _report(pairing, True, [phrase])
    if subject and _is_possessor(pairing, subject) and not _modifies_a_noun(pairing, group):
        _report(pairing, True, [subject])
    feature = head(main.token.cat).feature if main.token.cat else ""
    is_passive = feature == "pss"
    is_verb = main.token.sem in EVENTS and feature
    # -られる is no passive where it means `can`.
    voiced = [word for word in group if word.has("voice.passive") and word.token.sem != "POS"]
    # To receive praise is to be praised.
    if is_passive or main.token.rol[-1:] == ("Agent",):
        voiced += [word for word in group if word.has("voice.undergoing") and _is_idiom(word)]
    if is_verb and is_passive != bool(voiced):
        if is_passive:
            _check_made_active(pairing, group[0], subject, obliques.get("by"))
            others = [it for key, it in obliques.items() if key != "by"]
            if usurpers := [it for it in others if it.has("marker.subject")]:
                _report(pairing, True, usurpers)
        elif not (subject and subject.is_oblique):
            pairing.report("roles", bool(subject), [main], group[:1])
    elif main.token.sym == "be":
        # `A is B` is `B is A`, and what follows `there is` is the subject.
        subject = subject or next((it for it in objects if not it.has("marker.object")), None)
        if subject and not (subject.has("marker.quotative") and group[0].has("aspect.naming")):
            _check_cases(pairing, subject, [], [*obliques.values()], _PLAIN)
    elif clause.subject:
        if pairing.source[clause.subject.head].token.sem == "NIL":
            # With no true subject, a person may be the topic: `it took me an hour`.
            objects = [it for it in objects if not (it.is_person and it.is_bare)]
        government = _government(main, group, has_object=bool(objects))
        _check_cases(pairing, subject, objects, [*obliques.values()], government)
    elif not any(word.has("aspect.stative") for word in pairing.target[group[0].place :]):
        # An infinitive borrows its subject, so its own object cannot be that.
        cased = [it for it in (*objects, *obliques.values()) if not it.is_bare]
        _check_cases(pairing, None, cased, [], _government(main, group, has_object=False))
    has_goal = len(clause.objects) == 1 and not _GOALS.isdisjoint(main.token.rol[:1])
    if objects and objects[-1].is_oblique and not (has_goal or objects[-1].has("relation.with")):
        # What is given is the object, and whoever gets it is not.
        for other in (*objects, *obliques.values()):
            if other.has("marker.object"):
                _report(pairing, True, [objects[-1], other])


def _is_idiom(verb: Word) -> bool:
    """Whether it was joined to a noun, which says what the English verb does."""
    return verb.token.form != verb.entry.key


def _is_counted(pairing: Pairing, clause: Clause, subject: _Marked) -> bool:
    """Whether the clause is a relative one, and the sentence says only how many there are.

    So 泳ぐ人が多い, `people who swim are many`, is `many people swim`.
    """
    before = pairing.source[clause.subject.start : clause.subject.head] if clause.subject else []
    vague = [it for it in before if it.entry.values("quantifier") & _VAGUE]
    amounts = [word for english in vague for word in english.partners]
    rest = pairing.target[subject.word.place + 1 :]
    predicates = [it for it in rest if it.has("aspect.verb") or it in amounts]
    is_existential = all(it.has("aspect.lasting") or it in amounts for it in predicates)
    # A negation there would deny that there are any, which only `few` nearly does.
    is_denied = any(it.has("negation.not") for it in rest)
    is_few = any(it.has("quantifier.few") for it in vague)
    return bool(vague and predicates) and is_existential and (is_few or not is_denied)


def _is_possessor(pairing: Pairing, phrase: _Marked) -> bool:
    """Whether it has の, and the noun after that is neither its predicate nor a quantity."""
    after = pairing.target[phrase.word.place + len(phrase.particles) + 1 :]
    is_owned = any(word.token.sem in _NOUNS for word in after[:1])
    return is_owned and bool(phrase.particles) and phrase.particles[0].has("marker.genitive")


def _modifies_a_noun(pairing: Pairing, group: list[Word]) -> bool:
    """In a relative clause, の may stand for が."""
    return any(word.token.sem in _NOUNS for word in pairing.target[group[-1].place + 1 :][:1])


def _government(main: Word, group: list[Word], has_object: bool) -> _Government:
    is_verb = main.token.sem in EVENTS and group[0].has("aspect.verb")
    # The verb at the end of an idiom governs only the idiom's own noun.
    is_idiom = _is_idiom(group[0])
    is_having = main.token.sym == "have" and group[0].has("filler.light")
    return _Government(
        not is_verb or is_having or any(word.has("aspect.stative") for word in group),
        (has_object or is_having)
        and not is_idiom
        and any(word.has("aspect.dative") for word in group),
    )


def _check_cases(
    pairing: Pairing,
    subject: _Marked | None,
    objects: list[_Marked],
    obliques: list[_Marked],
    government: _Government,
) -> None:
    if subject and not _may_be_subject(subject, government.dative_subject):
        _report(pairing, True, [subject])
    if subject and government.dative_subject and subject.has("marker.subject"):
        for other in objects[:1]:
            if other.has("marker.dative"):
                _report(pairing, True, [subject, other])
    for other in (*objects, *obliques):
        contradicts = _usurps(other, subject, government.nominative_object, other in objects)
        if contradicts is not None:
            _report(pairing, contradicts, [subject, other] if subject else [other])


def _may_be_subject(subject: _Marked, has_dative: bool) -> bool:
    if subject.is_oblique:
        return has_dative and subject.has("marker.dative")
    return not subject.has("marker.object")


def _usurps(
    other: _Marked, subject: _Marked | None, is_state: bool, is_object: bool
) -> bool | None:
    """True if the particles make `other` the subject, False if they may, and None if not."""
    if subject and subject.word is other.word:
        return None
    follows = subject is None or subject.word.place < other.word.place
    if other.has("marker.subject"):
        # A state takes its object in the nominative, after the one who is in that state.
        return None if is_state and follows else True
    if not other.is_bare or not (other.is_person or is_object or is_state):
        return None
    if subject is None:
        return False if other.is_person and other.has("marker.topic") else None
    return None if follows or (subject.has("marker.subject") and not is_state) else True


def _check_made_active(
    pairing: Pairing, verb: Word, subject: _Marked | None, agent: _Marked | None
) -> None:
    """An active verb may translate a passive, if the particles turn round with it."""
    is_object = subject is None or subject.has("marker.object")
    if agent:
        # A thing that moves or surprises someone is the oblique cause of an active verb.
        is_cause = agent.is_oblique and not agent.is_person and (not subject or subject.is_person)
        if not (agent.has("marker.subject") or (agent.is_bare and is_object) or is_cause):
            _report(pairing, True, [subject, agent] if subject else [agent])
    elif subject and subject.is_person and not is_object:
        # The verb may be an intransitive one, or the person may be doing the deed.
        pairing.report("roles", False, [subject.english], [verb])


def _report(pairing: Pairing, contradicts: bool, phrases: list[_Marked]) -> None:
    words = [word for phrase in phrases for word in (phrase.word, *phrase.particles)]
    pairing.report("roles", contradicts, [phrase.english for phrase in phrases], words)
