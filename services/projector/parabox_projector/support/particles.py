"""Who does what, and when, in a head-final language that says so with particles and endings."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from parabox_core.category import head
from parabox_core.semtags import EVENTS
from parabox_projector.support.clauses import Clause, Phrase, Structure
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.word import Word

_PEOPLE = frozenset({"PER", "PRO", "ROL"})
_QUANTITIES = frozenset({"QUC", "QUV", "AND", "ALT"})
_ENDINGS = frozenset({"negation", "modal", "auxiliary"})
_PARTICLES = frozenset({"marker", "relation"})
_PAST = frozenset({"past"})


class _Marked(NamedTuple):
    """An English noun phrase, its last word in the translation, and the particles after that."""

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


def tenses_of(pairing: Pairing, clause: Clause) -> frozenset[str]:
    """The tenses that the clause's predicate may have, by its endings."""
    group = _predicate(pairing, clause)
    marked = [word.entry.values("tense") for word in group if "tense" in word.entry.families]
    unmarked = frozenset(pairing.lexicon.grammar.unmarked_tenses)
    if any("past" in tenses for tenses in marked):
        # A change that has come about is a present state: "I am tired".
        is_adjective = pairing.source[clause.predicate].token.sem not in EVENTS
        lasts = is_adjective and group[0].entry.values("aspect") == {"verb"}
        return _PAST | {"state"} if lasts else _PAST
    later = [word for word in pairing.target if group and word.index > group[-1].index]
    # Before the last verb, a clause with no past of its own is at that verb's time.
    relative = _PAST if any(word.has("tense.past") for word in later) else frozenset()
    return (marked[-1] if marked else unmarked) | relative


def _predicate(pairing: Pairing, clause: Clause) -> list[Word]:
    """The last word that stands for the clause's predicate, with the endings after it."""
    for index in (clause.predicate, *reversed(clause.auxiliaries)):
        partners = pairing.source[index].partners
        if own := [word for word in partners if "marker" not in word.entry.families]:
            verb = max(reversed(own), key=lambda word: not _is_ending(word))
            return [verb, *takewhile(_goes_on, _after(pairing, verb))]
    return []


def _is_ending(word: Word) -> bool:
    return not _ENDINGS.isdisjoint(word.entry.families)


def _goes_on(word: Word) -> bool:
    """Whether a word still belongs to the predicate before it, as a light verb does."""
    return _is_ending(word) or (word.token.sem == "NIL" and word.token.form.isalnum())


def _after(pairing: Pairing, word: Word) -> list[Word]:
    return pairing.target[pairing.target.index(word) + 1 :]


def check_particles(pairing: Pairing, structure: Structure) -> None:
    for clause in structure.clauses:
        _check_clause(pairing, structure, clause)
    for governor, phrase in structure.governed.items():
        preposition = pairing.source[governor]
        if (marked := _marked(pairing, phrase)) and _is_opposite(pairing, preposition, marked):
            _report(pairing, True, [marked])


def _marked(pairing: Pairing, phrase: Phrase) -> _Marked | None:
    words = [
        word
        for english in pairing.source[phrase.start : phrase.end]
        for word in english.partners
        if not word.entry.is_filler and not _is_ending(word) and word.token.sem != "REL"
    ]
    if not words:
        return None
    # A number may float away from its noun, to stand after the particle.
    last = max(
        words, key=lambda word: (word.token.sem not in _QUANTITIES, pairing.target.index(word))
    )
    return _Marked(
        pairing.source[phrase.head], last, list(takewhile(_is_particle, _after(pairing, last)))
    )


def _is_particle(word: Word) -> bool:
    return word.entry.key.isalnum() and not _PARTICLES.isdisjoint(word.entry.families)


def _is_opposite(pairing: Pairing, preposition: Word, marked: _Marked) -> bool:
    ours = preposition.entry.meanings
    theirs = marked.particles[0].entry.meanings if marked.particles else frozenset()
    opposed = any({a, b} in pairing.english.opposites for a in ours for b in theirs)
    return opposed and ours.isdisjoint(theirs)


def _check_clause(pairing: Pairing, structure: Structure, clause: Clause) -> None:
    main, group = pairing.source[clause.predicate], _predicate(pairing, clause)
    if not group or main.token.sym == "be":
        return
    subject = _marked(pairing, clause.subject) if clause.subject else None
    objects = [it for phrase in clause.objects if (it := _marked(pairing, phrase))]
    obliques = dict(_obliques(pairing, structure, clause))
    is_passive = bool(main.token.cat and head(main.token.cat).feature == "pss")
    if main.token.sem in EVENTS and is_passive != any(word.has("voice.passive") for word in group):
        agent = next((it for word, it in obliques.items() if word.entry.key == "by"), None)
        _check_other_voice(pairing, group[0], subject, agent if is_passive else subject, is_passive)
        return
    is_verb = main.token.sem in EVENTS and group[0].has("aspect.verb")
    stative = not is_verb or any(word.has("aspect.stative") for word in group)
    others = [*objects, *obliques.values()]
    if subject and _is_no_subject(subject, stative):
        _report(pairing, True, [subject, *others[:1]])
    for other in others:
        contradicts = _usurps(other, subject, stative, other in objects)
        if contradicts is not None and clause.subject:
            _report(pairing, contradicts, [subject, other] if subject else [other])
    # What is given is the object, and whoever gets it is not.
    if objects and objects[-1].is_oblique:
        for other in others:
            if other.has("marker.object") and (other in objects or other.is_person):
                _report(pairing, True, [objects[-1], other])


def _obliques(
    pairing: Pairing, structure: Structure, clause: Clause
) -> Iterator[tuple[Word, _Marked]]:
    """The phrases whose prepositions stand after the predicate, and before any other."""
    later = [it.predicate for it in structure.clauses if it.predicate > clause.predicate]
    reach = range(clause.predicate, min(later, default=len(pairing.source)))
    for governor, phrase in structure.governed.items():
        nested = any(it.start <= governor < it.end for it in clause.objects)
        if governor in reach and not nested and (marked := _marked(pairing, phrase)):
            yield pairing.source[governor], marked


def _is_no_subject(subject: _Marked, stative: bool) -> bool:
    """Whoever has, needs or understands a thing may be in the dative."""
    dative = stative and subject.has("marker.dative")
    return subject.has("marker.object") or (subject.is_oblique and not dative)


def _usurps(other: _Marked, subject: _Marked | None, stative: bool, is_object: bool) -> bool | None:
    """True if the particles make `other` the subject, False if they may, and None if not."""
    if subject and subject.word is other.word:
        return None
    if other.has("marker.subject"):
        # A state takes its object in the nominative, after the one who is in that state.
        follows = subject is None or subject.word.index < other.word.index
        return None if stative and follows else True
    if not other.is_bare or not (other.is_person or (is_object and subject)):
        return None
    if subject is None:
        return False if other.has("marker.topic") else None
    if other.word.index > subject.word.index:
        return None
    return None if subject.has("marker.subject") and not stative else True


def _check_other_voice(
    pairing: Pairing, verb: Word, subject: _Marked | None, agent: _Marked | None, is_passive: bool
) -> None:
    """A passive may translate an active, or the reverse, if the particles turn round with it."""
    if not is_passive:
        if not (agent and agent.is_oblique):
            pairing.report("roles", bool(agent), [agent.english] if agent else [], [verb])
    elif agent:
        turned = not agent.is_oblique and not agent.has("marker.object")
        kept = subject and not subject.has("marker.object") and not agent.has("marker.subject")
        if not turned or kept:
            _report(pairing, True, [subject, agent] if subject else [agent])
    elif subject and subject.is_person and not subject.has("marker.object"):
        # The verb may be an intransitive one, or the person may be doing the deed.
        pairing.report("roles", False, [subject.english], [verb])


def _report(pairing: Pairing, contradicts: bool, phrases: list[_Marked]) -> None:
    words = [word for phrase in phrases for word in (phrase.word, *phrase.particles)]
    pairing.report("roles", contradicts, [phrase.english for phrase in phrases], words)
