"""Who does what in a head-final language, where a particle after each phrase gives its case."""

from itertools import permutations, takewhile
from typing import NamedTuple

from parabox_core.category import head
from parabox_core.semtags import EVENTS
from parabox_projector.support.clauses import Clause, Phrase, Structure
from parabox_projector.support.endings import is_ending, predicate_of
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.word import Word

_PEOPLE = frozenset({"PER", "PRO", "ROL"})
_NOUNS = frozenset({"PER", "ROL", "CON"})
_FLOATING = frozenset({"QUC", "QUV", "AND", "ALT"})
_COORDINATING = frozenset({"GRP", "COO", "DIS", "BUT"})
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


def check_particles(pairing: Pairing, structure: Structure) -> None:
    for clause in structure.clauses:
        _check_clause(pairing, structure, clause)
        for phrase in filter(None, (clause.subject, *clause.objects)):
            _check_head_is_last(pairing, phrase)
    for governor, phrase in structure.governed.items():
        _check_postposition(pairing, pairing.source[governor], phrase)
        _check_head_is_last(pairing, phrase)
    for outer, inner in permutations(structure.clauses, 2):
        _check_nesting(pairing, outer, inner)


def _marked(pairing: Pairing, phrase: Phrase | None) -> _Marked | None:
    if phrase is None:
        return None
    words = [
        word
        for english in pairing.source[phrase.start : phrase.end]
        if not english.entry.is_filler or english.index == phrase.head
        for word in english.partners
        if not word.entry.is_filler and not is_ending(word) and word.token.sem != "REL"
    ]
    if not words or pairing.source[phrase.head].token.sem == "NIL":
        return None
    # A number may float away from its noun, to stand after the particle.
    last = max(words, key=lambda word: (word.token.sem not in _FLOATING, word.place))
    particles = takewhile(_is_particle, pairing.target[last.place + 1 :])
    return _Marked(pairing.source[phrase.head], last, list(particles))


def _is_particle(word: Word) -> bool:
    return word.entry.key.isalnum() and not _PARTICLES.isdisjoint(word.entry.families)


def _check_head_is_last(pairing: Pairing, phrase: Phrase) -> None:
    """What modifies a noun comes before it, so a noun that comes after is the one modified."""
    marked, words = _marked(pairing, phrase), pairing.source[phrase.start : phrase.end]
    if not marked or marked.english.token.sem not in _NOUNS or not marked.english.partners:
        return
    is_list = any(word.token.sem in _COORDINATING and word.index > phrase.head for word in words)
    is_other = marked.english not in marked.word.partners and marked.word.token.sem != "NIL"
    is_title = marked.english.token.sem == "PER" or marked.english.token.sns == "entity.n.01"
    if is_other and not (is_list or is_title):
        _report(pairing, True, [marked])


def _check_postposition(pairing: Pairing, preposition: Word, phrase: Phrase) -> None:
    """The search may pass over a particle, but から is never `to`."""
    if (marked := _marked(pairing, phrase)) and marked.particles:
        ours, theirs = preposition.entry.meanings, marked.particles[0].entry.meanings
        opposed = any({a, b} in pairing.english.opposites for a in ours for b in theirs)
        if opposed and ours.isdisjoint(theirs):
            _report(pairing, True, [marked])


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
    is_copula = main.token.sym == "be"
    objects = [it for phrase in clause.objects if (it := _marked(pairing, phrase))]
    obliques = {
        pairing.source[governor].entry.key: marked
        for governor, phrase in structure.obliques(clause).items()
        if not any(it.holds(governor) for it in clause.objects)
        if (marked := _marked(pairing, phrase))
    }
    is_passive = bool(main.token.cat and head(main.token.cat).feature == "pss")
    if main.token.sem in EVENTS and is_passive != any(word.has("voice.passive") for word in group):
        if is_passive:
            _check_made_active(pairing, group[0], subject, obliques.get("by"))
        elif not (subject and subject.is_oblique):
            pairing.report("roles", bool(subject), [main], group[:1])
        return
    # Whoever has, needs or understands a thing may be in the dative.
    is_whole = group[0].token.form == group[0].entry.key
    has_dative = is_whole and not is_copula and any(word.has("aspect.dative") for word in group)
    if subject and not _may_be_subject(subject, has_dative):
        _report(pairing, True, [subject])
    is_owned = has_dative and group[0].has("aspect.dative") and subject
    if is_owned and subject.has("marker.subject") and objects and objects[0].has("marker.dative"):
        _report(pairing, True, [subject, objects[0]])
    if is_copula and objects:
        # `A is B` is `B is A`, and what follows `there is` is the subject.
        subject, objects = None if subject else objects[0], []
        if subject is None:
            return
        if subject.is_oblique:
            _report(pairing, True, [subject])
    is_state = main.token.sem not in EVENTS or not group[0].has("aspect.verb")
    is_state = not is_copula and (is_state or any(word.has("aspect.stative") for word in group))
    for other in [*objects, *obliques.values()] if clause.subject else ():
        contradicts = _usurps(other, subject, is_state, other in objects)
        if contradicts is not None:
            _report(pairing, contradicts, [subject, other] if subject else [other])
    # What is given is the object, and whoever gets it is not.
    if objects and objects[-1].is_oblique:
        for other in (*objects, *obliques.values()):
            if other.has("marker.object"):
                _report(pairing, True, [objects[-1], other])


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
        if not (agent.has("marker.subject") or (agent.is_bare and is_object)):
            _report(pairing, True, [subject, agent] if subject else [agent])
    elif subject and subject.is_person and not is_object:
        # The verb may be an intransitive one, or the person may be doing the deed.
        pairing.report("roles", False, [subject.english], [verb])


def _report(pairing: Pairing, contradicts: bool, phrases: list[_Marked]) -> None:
    words = [word for phrase in phrases for word in (phrase.word, *phrase.particles)]
    pairing.report("roles", contradicts, [phrase.english for phrase in phrases], words)
