"""Examples for the verb model, from parallel text that has no annotation.

English wears its tense, voice and subject openly, so in a short sentence of one clause a few
rules can read them. They then label the target verb that the English verb is linked to.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from parabox_core.alignment import Alignment, Evidence
from parabox_core.stages import Pair
from parabox_projector.support.lexicon import Entry, Lexicon
from parabox_projector.support.verbs import Sighting, context_of, is_auxiliary

_LONGEST_SENTENCE = 12
_LONGEST_SUBJECT = 3
_SUBJECTS = frozenset({"i", "you", "he", "she", "it", "we", "they"})
_PARTICIPLE_ENDINGS = ("ed", "en", "wn", "one", "orn", "ung", "unk", "run")
_JOINS_CLAUSES = frozenset({",", '"', ";", "?", "that", "if", "when", "because", "but", "'d"})
_NO_VERBS = frozenset({"modal", "auxiliary", "tense", "pronoun", "relation", "article"})
_LABELS_WITH_AUXILIARY = {"perfect": "past"}
_LABELS_ALONE = {"state": "present", "past-state": "past"}
_SURE_LINK = 0.5


class EnglishClause(NamedTuple):
    person: str
    """Empty where the subject is no pronoun."""
    tense: str
    voice: str
    verb: int | None
    """Where the full verb stands, if there is one."""


class EnglishReader:
    """Reads simple English clauses. It learns the verb forms from what follows he and she."""

    def __init__(self, lexicon: Lexicon, sentences: Iterable[Sequence[str]]) -> None:
        self._lexicon = lexicon
        followers = Counter(
            entry.key
            for forms in sentences
            if forms[1:] and forms[0].lower() in ("he", "she")
            if not _is_skipped(entry := lexicon.entry(forms[1]))
            and not entry.families.keys() & _NO_VERBS
        )
        self._present = {form for form in followers if form.endswith("s")}
        # "put" may be either tense.
        self._past = {f for f in followers if f not in self._present and f"{f}s" not in followers}

    def read(self, forms: Sequence[str]) -> EnglishClause | None:
        words = [self._lexicon.entry(form) for form in forms]
        if len(words) > _LONGEST_SENTENCE or any(
            word.key in _JOINS_CLAUSES or "wh" in word.families or "case.subject" in word.marks
            for word in words[1:]
        ):
            return None
        start = self._find_finite(words)
        if start is None:
            return None
        person = min(words[0].values("pronoun")) if words[0].key in _SUBJECTS else ""
        group = [place for place in range(start, len(words)) if not _is_skipped(words[place])]
        reading = self._read_group([words[place].key for place in group] + ["", ""], words[start])
        if reading is None:
            return None
        tense, voice, offset = reading
        return EnglishClause(person, tense, voice, None if offset is None else group[offset])

    def _find_finite(self, words: Sequence[Entry]) -> int | None:
        if words[0].key in _SUBJECTS:
            return next((p for p in range(1, len(words)) if not _is_skipped(words[p])), None)
        if words[0].families.keys() & {"auxiliary", "relation", "wh", "modal"}:
            return None
        places = range(2 if words[0].marks else 1, min(_LONGEST_SUBJECT + 1, len(words)))
        auxiliaries = (p for p in places if "tense" in words[p].families and words[p].key != "'s")
        verbs = (p for p in places if words[p].key in self._past or words[p].key in self._present)
        return next(auxiliaries, None) or next(verbs, None)

    def _read_group(self, keys: list[str], finite: Entry) -> tuple[str, str, int | None] | None:
        """The tense and voice of a verb group, and the place of its full verb in it."""
        tense = min(finite.values("tense"), default="")
        if not tense:
            return self._read_simple(finite)
        if tense == "future" or "auxiliary.do" in finite.marks or "modal" in finite.families:
            if keys[1] == "be":
                return (tense, "passive", 2) if self._is_participle(keys[2]) else (tense, "", None)
            return (tense, "active", 1) if keys[1].isalpha() else None
        if "auxiliary.be" in finite.marks:
            if keys[1].endswith("ing"):
                return None if keys[1:3] == ["going", "to"] else (tense, "active", 1)
            if not self._is_participle(keys[1]):
                return tense, "", None
            state = "state" if tense == "present" else "past-state"
            return None if finite.key == "'s" else (state, "passive", 1)
        if keys[1] == "been":
            return ("past-state", "passive", 2) if self._is_participle(keys[2]) else None
        if self._is_participle(keys[1]):
            return None if keys[1] == "got" else ("perfect", "active", 1)
        return tense, "", None

    def _read_simple(self, verb: Entry) -> tuple[str, str, int] | None:
        if verb.families.keys() & _NO_VERBS:
            return None
        if verb.key in self._past or (verb.key.endswith("ed") and not verb.key.endswith("eed")):
            return "past", "active", 0
        forms = (verb.key, f"{verb.key}s", f"{verb.key}es", f"{verb.key[:-1]}ies")
        is_present = self._present.intersection(forms) and verb.key not in _UNCHANGING
        return ("present", "active", 0) if is_present else None

    def _is_participle(self, key: str) -> bool:
        return key.endswith(_PARTICIPLE_ENDINGS) or key in self._past or key in _UNCHANGING


_UNCHANGING = frozenset({"put", "read", "cut", "hit", "hurt", "let", "set", "shut", "quit", "cost"})


def _is_skipped(word: Entry) -> bool:
    """Whether a word can stand within a verb group and be none of its verbs."""
    return (
        word.key.endswith("ly")
        or word.key in ("often", "all", "both", "even")
        or bool(word.families.keys() & {"negation", "adverb"} or "sort.time" in word.marks)
    )


def sight(
    clause: EnglishClause, pair: Pair, alignment: Alignment, english: Lexicon, lexicon: Lexicon
) -> Iterator[Sighting]:
    """What one pair of sentences shows of its target verb."""
    words = [lexicon.entry(token.form, token.sym) for token in pair.target.tokens]
    if lexicon.is_empty:
        words = [
            english.borrow(w, g.english) for w, g in zip(words, alignment.glosses, strict=True)
        ]
    sources = pair.source.tokens
    links = [link for link in alignment.links if link.score > _SURE_LINK]
    # "sein" and "zijn" are possessives too.
    pronouns = {
        k.target for k in links if "pronoun" in english.entry(sources[k.source].form).families
    }
    auxiliaries = [
        word
        for place, word in enumerate(words)
        if is_auxiliary(word) and not (place in pronouns and "pronoun" in word.families)
    ]
    verbs = [
        words[link.target].key
        for link in sorted(links, key=lambda link: -link.score)
        if link.source == clause.verb and link.evidence is not Evidence.AGAINST
        if not (is_auxiliary(words[link.target]) or words[link.target].is_filler)
    ]
    if clause.verb is not None and not verbs:
        return
    context, verb = context_of(auxiliaries), verbs[0] if verbs else ""
    is_listed = any(word.values("tense") - {"present"} for word in auxiliaries)
    # "I have lived here for years" is a present elsewhere, which does not make that a past.
    if not is_listed and (auxiliaries or clause.tense != "perfect"):
        labels = _LABELS_WITH_AUXILIARY if auxiliaries else _LABELS_ALONE
        yield Sighting("tense", context, verb, labels.get(clause.tense, clause.tense))
    if verb:
        yield Sighting("voice", context, verb, clause.voice)
    if clause.person and (auxiliaries or verb):
        yield Sighting("person", "", auxiliaries[0].key if auxiliaries else verb, clause.person)
        if auxiliaries and verb:
            yield Sighting("person", context, verb, clause.person)
