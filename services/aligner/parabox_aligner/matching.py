"""Find the candidate links of a pair of sentences, and the evidence for and against each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from parabox_aligner.grid import Cell, Grid
from parabox_aligner.lexicon import Lexicon, Term, Word
from parabox_aligner.spelling import likeness
from parabox_core.alignment import Evidence

_COMMON = 12
_SHORTEST_PART = 3


class Matcher:
    """Tables first; then spelling, compounds and elimination for the tokens that are left."""

    def __init__(self, lexicon: Lexicon, source: Sequence[Term], target: Sequence[Term]) -> None:
        self.grid = Grid(source, target)
        self._lexicon = lexicon
        self._vouched: set[Cell] = set()
        self._source_found: set[tuple[int, str]] = set()
        self._target_found: set[tuple[int, str]] = set()
        self._look_up()
        self.pairing = self.grid.pairing()
        self._settle()
        if self.source_left or self.target_left:
            self._compare_leftovers()

    def _look_up(self) -> None:
        by_stem, by_text = defaultdict(list), defaultdict(list)
        for i, term in enumerate(self.grid.source):
            for english in term.words:
                by_stem[english.stem].append((i, english.text))
                by_text[english.text].append((i, english))
            if term.symbol and (term.symbol != term.head.stem or term.needed):
                by_stem[term.symbol].append((i, ""))
        for j, term in enumerate(self.grid.target):
            for word in term.words:
                for key, places in by_stem.items():
                    if key in word.translations:
                        for i, text in places:
                            self._match(i, text, j, word.text, *word.translations[key])
                for i, english in by_text.get(word.text, ()):
                    if self.grid.source[i].is_name or not are_strangers(english, word, 3):
                        self._match(i, word.text, j, word.text, 1.0, True)
                if word.text.isdigit():
                    for i, text in by_stem.get(word.text, ()):
                        self._match(i, text, j, word.text, 1.0, True)

    def _match(
        self, i: int, english: str, j: int, word: str, strength: float, vouches: bool
    ) -> None:
        """Note a link between two words. An empty word stands for its whole token."""
        self.grid.propose((i, j), strength)
        if vouches:
            self._vouched.add((i, j))
            self._source_found.add((i, english))
            self._target_found.add((j, word))

    def _settle(self) -> None:
        source, target = self.grid.source, self.grid.target
        source_held, target_held = [0.0] * len(source), [0.0] * len(target)
        for i, j in self._vouched:
            if _is_whole(i, source[i], self._source_found) and _is_whole(
                j, target[j], self._target_found
            ):
                self.grid.evidence[i, j] = Evidence.FOR
                chance = self.pairing.get((i, j), 1.0)
                source_held[i] += chance
                target_held[j] += chance
        self.source_left = [i for i, held in enumerate(source_held) if held < 0.5]
        self.target_left = [j for j, held in enumerate(target_held) if held < 0.5]

    def _compare_leftovers(self) -> None:
        source, target = self.grid.source, self.grid.target
        vouched = len(self._source_found) + len(self._target_found)
        for i in self.source_left:
            for j in self.target_left:
                self._compare_spelling(i, j)
        if any(not source[i].head.is_function for i in self.source_left):
            for j in range(len(target)):
                self._split_compounds(j)
        if vouched < len(self._source_found) + len(self._target_found):
            self._settle()
        for i in self.source_left:
            for j in self.target_left:
                self._eliminate(i, j)

    def _compare_spelling(self, i: int, j: int) -> None:
        for english in self.grid.source[i].words:
            for word in self.grid.target[j].words:
                strength, vouches = likeness(english.text, word.text)
                if strength and not are_strangers(english, word, _COMMON):
                    vouches = vouches and not are_strangers(english, word, 3)
                    self._match(i, english.text, j, word.text, strength, vouches)

    def _split_compounds(self, j: int) -> None:
        for word in self.grid.target[j].words:
            if word.count >= 50:
                continue
            for parts in self._splits(word.text):
                found = [list(self._translations_of(part)) for part in parts]
                whole = all(found) and found[0] != found[1]
                for i, english in (place for places in found for place in places):
                    self._match(i, english, j, word.text, 0.6 if whole else 0.08, whole)

    def _splits(self, text: str) -> Iterator[tuple[Word, Word]]:
        rows = self._lexicon.table.target
        for cut in range(_SHORTEST_PART, len(text) - _SHORTEST_PART + 1):
            if text[:cut] in rows or text[cut:] in rows:
                yield self._lexicon.target_word(text[:cut]), self._lexicon.target_word(text[cut:])

    def _translations_of(self, part: Word) -> Iterator[tuple[int, str]]:
        for i, term in enumerate(self.grid.source):
            for english in term.words:
                translation = part.translations.get(english.stem)
                if english.is_function:
                    continue
                if (translation and translation.vouches) or (
                    part.count < 3 and likeness(english.text, part.text).vouches
                ):
                    yield i, english.text

    def _eliminate(self, i: int, j: int) -> None:
        english, term = self.grid.source[i], self.grid.target[j]
        if english.is_punctuation != term.is_punctuation:
            return
        function_words = english.head.is_function + term.head.is_function
        self.grid.propose((i, j), (0.02, 0.002, 0.01)[function_words])
        if (i, j) in self._vouched or english.is_punctuation:
            return
        if are_strangers(english.head, term.head, _COMMON):
            self.grid.evidence[i, j] = Evidence.AGAINST


def are_strangers(english: Word, word: Word, sightings: int) -> bool:
    """Both words were seen often enough, and hardly ever as each other's translation."""
    translation = word.translations.get(english.stem)
    return min(english.count, word.count) >= sightings and not (translation and translation.vouches)


def _is_whole(index: int, term: Term, found: set[tuple[int, str]]) -> bool:
    if not term.needed:
        return len(term.words) == 1 or (index, term.head.text) in found or (index, "") in found
    return (index, "") in found or all((index, text) in found for text in term.needed)
