"""The symbols and senses that a word may have, and the evidence for each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import log1p
from typing import TypeAlias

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
_STRONGEST = [1.0] * len(Route) + [2.0] * 4
_Sources: TypeAlias = dict[Reading, list[float]]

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
            (f"semtag {word}", place.sem),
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

    def semtags(self, language: str, key: str) -> Mapping[str, float]:
        """How often a word had each semtag."""
        return self.tally.counts.get(f"semtag {language} {key}", {})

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

    def _sources(self, place: Place, point: Vectors) -> _Sources:
        """Each candidate, with how strongly each source proposes it."""
        shares = self.tally.shares(f"pos {place.sem}")
        parts = {pos for pos, share in shares.items() if share >= _LEAST_POS_SHARE} or {""}
        usual = max(shares, key=shares.__getitem__, default="")
        sources: _Sources = defaultdict(lambda: [0.0] * _SOURCES)
        for reading, source, strength in self._proposals(place, point, parts, usual):
            can_be_name = place.sem in NAMES or reading.sym != OWN_NAME
            if can_be_name and split_sense(reading.sns)[1] in parts:
                sources[reading][source] = min(
                    _STRONGEST[source], sources[reading][source] + strength
                )
        if symbols := self.numerals.normal_forms(place.key, place.sem):
            # A numeral that parses is never taken for some other, commoner number.
            seen = self.tally.shares(f"tagged {place.language} {place.key} {place.sem}")
            return {it: sources[it] for it in [*map(Reading, symbols), *map(Reading.parse, seen)]}
        return sources or {_coined(place, usual): [0.0] * _SOURCES}

    def _proposals(
        self, place: Place, point: Vectors, parts: set[str], usual: str
    ) -> Iterator[tuple[Reading, int, float]]:
        seen = map(Reading.parse, self.tally.shares(f"word {place.language} {place.key}"))
        # The tally speaks for these, so they need no source.
        yield from ((reading, _COINED, 0) for reading in (*seen, *self._stock(place)))
        companions = dict.fromkeys(filter(str.isalpha, (place.companion, place.following)))
        translations = self.dictionary.translate(place.key, companions if "v" in parts else ())
        for english, route, strength in translations:
            for text, share in self.tally.shares(f"word {SYMBOL_LANGUAGE} {english}").items():
                yield Reading.parse(text), _AS_IN_ENGLISH, strength * share
            yield from ((it, route, strength) for it in self._readings_of(english, place))
        for symbol in self.numerals.normal_forms(place.key, place.sem):
            yield Reading(symbol), _NORMAL_FORM, 2
        if not self.dictionary.count(place.key) and not self.wordnet.senses_of_word(place.key):
            yield _coined(place, usual), _COINED, 1
            if self.dictionary.entries and place.sem not in NAMES:
                for name in self.prototypes.nearest(point, _NEIGHBOURS):
                    yield Reading(split_sense(name)[0], name), _NEIGHBOUR, 1

    def _stock(self, place: Place) -> list[Reading]:
        """The usual readings of a semtag that has few, such as a pronoun's or a name's."""
        context = f"stock {place.sem}"
        if len(self.tally.counts.get(context, ())) > _CLOSED_CLASS:
            return []
        shares = self.tally.shares(context).items()
        stock = [Reading.parse(text) for text, share in shares if share >= _LEAST_STOCK_SHARE]
        if place.sem not in NAMES:
            return stock
        # A name takes only its class from others. "Peruvian" has the symbol of its place.
        origin = self.wordnet.origins.get(self._in_english(place)) if place.sem == "GPO" else None
        return [reading._replace(sym=origin or OWN_NAME) for reading in stock]

    def _in_english(self, place: Place) -> str:
        return next(iter(self.dictionary.entries.get(place.key, ())), place.key)

    def _readings_of(self, english: str, place: Place) -> list[Reading]:
        if place.sem in NAMES:
            return []
        senses = [
            Reading(sense.lemma, sense.name)
            for sense in self.wordnet.senses_of_word(english)
            if self._is_worth_trying(sense)
        ]
        return [*senses, Reading(english)]

    def _is_worth_trying(self, sense: Sense) -> bool:
        seen = self.tally.counts.get(f"lemma {sense.lemma} {sense.pos}", ())
        return sense.number <= _MOST_SENSES or f"{sense.lemma} {sense.name}" in seen

    def _class_of_name(self, place: Place) -> str:
        """What WordNet says that a name is an instance of."""
        if place.sem not in NAMES:
            return ""
        senses = self.wordnet.senses(self._in_english(place))
        synsets = (self.wordnet.synset(sense.synset) for sense in senses)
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
