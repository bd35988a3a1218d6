"""The symbols and senses that a word may have, and the evidence for each."""

from collections import defaultdict
from dataclasses import dataclass
from math import log1p

from parabox_annotator.dictionary import Dictionary, Route
from parabox_annotator.examples import OWN_NAME, Reading
from parabox_annotator.numerals import Numerals
from parabox_annotator.places import Place
from parabox_annotator.prototypes import Prototypes
from parabox_annotator.tally import Clue, Tally
from parabox_annotator.wordnet import Sense, WordNet, sense_name, split_sense
from parabox_core.category import PP, arguments, head
from parabox_core.encoder import Vectors
from parabox_core.semtags import EVENTS, NAMES

SYMBOL_LANGUAGE = "en"
"""The language of every symbol and sense, whatever the text's."""

_LEAST_POS_SHARE = 0.01
_LEAST_STOCK_SHARE = 0.015
_CLOSED_CLASS = 250
_MOST_SENSES = 10
_NEIGHBOURS = 3

# After one slot for each route, a candidate's sources go on with these.
_AS_IN_ENGLISH, _NORMAL_FORM, _COINED, _NEIGHBOUR, _SOURCES = range(len(Route), len(Route) + 5)

_FRAMES = {
    (0, False): {"01", "02", "03", "23"},
    (0, True): {"04", "12", "13", "22", "27"},
    (1, False): {"08", "09", "10", "11"},
    (1, True): {"15", "16", "17", "18", "19", "20", "21", "31"},
    (2, False): {"14", "05"},
}
"""WordNet's verb frames, by the number of objects and whether there is a preposition."""


@dataclass(frozen=True)
class Readings:
    wordnet: WordNet
    dictionary: Dictionary
    numerals: Numerals
    tally: Tally
    prototypes: Prototypes

    def clues(self, place: Place, reading: Reading) -> list[Clue]:
        text, word = str(reading), f"{place.language} {place.key}"
        lemma, pos = split_sense(reading.sns)
        sense = self.wordnet.sense(reading.sns)
        synset = self.wordnet.synset(sense.synset) if sense else None
        own = f"{lemma} {pos}" if sense and reading.sym == lemma else ""
        return [
            (f"word {word}", text),
            (f"tagged {word} {place.sem}", text),
            (f"companion {word} {place.companion}", text),
            (f"stem {place.language} {place.key[:5]}", text),
            (f"stock {place.sem}", text),
            (f"pos {place.sem}", pos),
            (f"domain {place.sem} {place.frame}", synset.domain if synset else pos),
            ("synset", str(sense.synset if sense else "")),
            ("hypernym", str(synset.hypernym if synset else "")),
            (f"lemma {own}", own and text),
            (f"frame {own} {place.frame}", own and text),
            (f"before {own and f'{own} {place.following}'}", own and text),
            (f"class {self._class_of_name(place)}", reading.sns if place.sem in NAMES else ""),
        ]

    def candidates(self, place: Place, point: Vectors) -> dict[Reading, list[float]]:
        """There is at least one. `point` is the word's place among the prototypes."""
        sources = self._sources(place, point)
        known = log1p(self.dictionary.count(place.key)) / 3
        about_word = [known, place.sem in NAMES, place.sem in EVENTS, bool(place.companion)]
        return {
            reading: [
                *its_sources,
                *about_word,
                *self.tally.evidence(self.clues(place, reading)),
                *self._about_sense(place, self.wordnet.sense(reading.sns)),
                2 * self.prototypes.similarity(reading.sns, point),
                reading.sym == place.key,
                "~" in reading.sns or "_" in reading.sns,
            ]
            for reading, its_sources in sources.items()
        }

    def _sources(self, place: Place, point: Vectors) -> dict[Reading, list[float]]:
        """Each candidate, with how strongly each source proposes it."""
        sources: dict[Reading, list[float]] = defaultdict(lambda: [0.0] * _SOURCES)
        shares = self.tally.shares(f"pos {place.sem}")
        parts = {pos for pos, share in shares.items() if share >= _LEAST_POS_SHARE} or {""}
        seen = [*self.tally.shares(f"word {place.language} {place.key}"), *self._stock(place.sem)]
        for reading in map(Reading.parse, seen):
            sources[reading][_COINED] = 0
        companions = dict.fromkeys(filter(str.isalpha, (place.companion, place.following)))
        translations = self.dictionary.translate(place.key, companions if "v" in parts else ())
        for english, route, strength in translations:
            for text, share in self.tally.shares(f"word {SYMBOL_LANGUAGE} {english}").items():
                sources[Reading.parse(text)][_AS_IN_ENGLISH] += strength * share
            for reading in self._readings_of(english, place, parts):
                sources[reading][route] = min(1, sources[reading][route] + strength)
        for symbol in self.numerals.normal_forms(place.key, place.sem):
            sources[Reading(symbol)][_NORMAL_FORM] = 2
        if not self.dictionary.count(place.key) and not self.wordnet.senses_of_word(place.key):
            pos = max(shares, key=shares.__getitem__, default="")
            sources[_coined(place, pos)][_COINED] = 1
            for name in self.prototypes.nearest(
                point, _NEIGHBOURS if self.dictionary.entries else 0
            ):
                sources[Reading(split_sense(name)[0], name)][_NEIGHBOUR] = 1
        fitting = {
            reading: strengths
            for reading, strengths in sources.items()
            if split_sense(reading.sns)[1] in parts
            and (place.sem in NAMES or reading.sym != OWN_NAME)
        }
        return fitting or {_coined(place, min(parts)): [0.0] * _SOURCES}

    def _stock(self, sem: str) -> list[str]:
        """The usual readings of a semtag that has few, such as a pronoun's or a name's."""
        if len(self.tally.counts.get(f"stock {sem}", ())) > _CLOSED_CLASS:
            return []
        shares = self.tally.shares(f"stock {sem}")
        return [text for text, share in shares.items() if share >= _LEAST_STOCK_SHARE]

    def _readings_of(self, english: str, place: Place, parts: set[str]) -> list[Reading]:
        if place.sem in NAMES:
            return []
        senses = [
            Reading(sense.lemma, sense.name)
            for sense in self.wordnet.senses_of_word(english)
            if sense.pos in parts and self._is_worth_trying(sense)
        ]
        return [*senses, Reading(english)]

    def _is_worth_trying(self, sense: Sense) -> bool:
        seen = self.tally.counts.get(f"lemma {sense.lemma} {sense.pos}", ())
        return sense.number <= _MOST_SENSES or f"{sense.lemma} {sense.name}" in seen

    def _class_of_name(self, place: Place) -> str:
        """What WordNet says that a name is an instance of."""
        if place.sem not in NAMES:
            return ""
        linked = self.dictionary.entries.get(place.key) or [place.key]
        synsets = (self.wordnet.synset(it.synset) for it in self.wordnet.senses(next(iter(linked))))
        return f"{place.sem} {next((it.hypernym for it in synsets if it.is_name), '')}"

    def _about_sense(self, place: Place, sense: Sense | None) -> list[float]:
        if sense is None:
            return [0.0] * 9
        rivals = [it for it in self.wordnet.senses(sense.lemma) if it.pos == sense.pos]
        total = sum(rival.tagged for rival in rivals)
        synset = self.wordnet.synset(sense.synset)
        return [
            1,
            sense.number == 1,
            1 / sense.number,
            1 / len(rivals),
            log1p(sense.tagged) / 3,
            log1p(total) / 4,
            2 * (sense.tagged + 0.5) / (total + 0.5 * len(rivals)),
            synset.is_name,
            not _verb_frames(place).isdisjoint(synset.frames.split()),
        ]


def _coined(place: Place, pos: str) -> Reading:
    """A word that nothing explains is its own symbol, and its own sense if it needs one."""
    if place.sem in NAMES:
        return Reading(OWN_NAME, pos and "entity.n.01")
    return Reading(place.key, pos and sense_name(place.key, pos, 1))


def _verb_frames(place: Place) -> set[str]:
    taken = arguments(place.cat)
    objects = sum(str(it) == "np" for it in taken) - (head(place.cat).feature != "pss")
    return _FRAMES.get((objects, PP in taken), set())
