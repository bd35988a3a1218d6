"""Find the candidate links of a pair of sentences, and the evidence for and against each."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest

from parabox_aligner import compounds
from parabox_aligner.comparing import (
    COMMON,
    FAMILIAR,
    WELL_KNOWN,
    are_strangers,
    by_detour,
    by_table,
    by_table_or_spelling,
)
from parabox_aligner.english import stem
from parabox_aligner.grid import Cell, Grid
from parabox_aligner.lexicon import Lexicon
from parabox_aligner.spelling import Match
from parabox_aligner.terms import EnglishTerm, EnglishWord, TargetTerm, TargetWord
from parabox_core.alignment import Evidence

_SAME = Match(1.0, True)
_LISTED = Match(0.3, True)
_WHOLE_COMPOUND = Match(0.6, True)
_HALF_COMPOUND = Match(0.15, False)
_PARTICLE = Match(0.2, True)
_FAINTEST = 0.004
_BY_ELIMINATION = (0.02, 0.001, 0.005)
"""The strength of a link between two leftovers, by how many of them are function words."""
_NEAREST_TO_ELIMINATE = 8
_NEAREST_TO_COMPARE = 30
_FARTHEST_PARTICLE = 8


def match(
    lexicon: Lexicon,
    source: Sequence[EnglishTerm],
    target: Sequence[TargetTerm],
    listed: Iterable[Cell] = (),
) -> Grid:
    """The table and what a dictionary has `listed` first, then all that is less sure."""
    matcher = _Matcher(lexicon, Grid(source, target, lexicon.is_ample))
    if source and target:
        matcher.look_up()
        matcher.accept(listed)
        matcher.settle()
        if matcher.compare_leftovers():
            matcher.settle()
        matcher.eliminate()
    return matcher.grid


class _Matcher:
    """Words are compared, and tokens are linked: a token is vouched for when all its words are."""

    def __init__(self, lexicon: Lexicon, grid: Grid) -> None:
        self.grid = grid
        self._lexicon = lexicon
        self._vouched: set[Cell] = set()
        self._source_missing = [term.needed for term in grid.source]
        self._target_missing = [term.needed for term in grid.target]

    def look_up(self) -> None:
        source = self.grid.source
        words = [(i, word) for i, term in enumerate(source) for word in term.words + term.wholes]
        spellings = {it for _, word in words for it in (word.text, word.stem)}
        for j, term in enumerate(self.grid.target):
            for word in term.words:
                links = word.links
                for i, english in words:
                    if english.stem in links:
                        self._note(i, english, j, word, by_table(english, word))
                if word.text in spellings:
                    for i, english in words:
                        if _is_same(english, word, source[i].is_name):
                            self._note(i, english, j, word, _SAME)

    def accept(self, cells: Iterable[Cell]) -> None:
        for i, j in cells:
            for word in self.grid.target[j].words:
                self._note(i, None, j, word, _LISTED)

    def settle(self) -> None:
        for i, j in self._vouched:
            if not (self._source_missing[i] or self._target_missing[j]):
                self.grid.evidence[i, j] = Evidence.FOR
        self.grid.pair_off()

    def compare_leftovers(self) -> bool:
        """Says whether that has vouched for anything more."""
        before = len(self._vouched), [*self._source_missing, *self._target_missing]
        source, target = self.grid.source, self.grid.target
        content = [i for i in self.grid.source_left if source[i].is_content]
        # A rare word that has a partner may have a second one, if it is a compound.
        rare = [j for j, term in enumerate(target) if _is_rare(term)]
        open_targets = sorted({*self.grid.target_left, *rare})
        for i, j in self._nearby(content, open_targets, _NEAREST_TO_COMPARE):
            for word in target[j].words:
                self._compare(i, j, word)
        if wanted := [i for i in content if self._source_missing[i]]:
            self._match_compounds(wanted, rare)
        self._join_particles()
        return before != (len(self._vouched), [*self._source_missing, *self._target_missing])

    def eliminate(self) -> None:
        """Words with no partner may well stand for each other, rightly or wrongly."""
        grid = self.grid
        for i, j in self._nearby(grid.source_left, grid.target_left, _NEAREST_TO_ELIMINATE):
            english, term = grid.source[i], grid.target[j]
            if english.is_punctuation == term.is_punctuation:
                grid.propose((i, j), _BY_ELIMINATION[2 - english.is_content - term.is_content])
                if (i, j) not in self._vouched and is_vetoed(english, term):
                    grid.evidence[i, j] = Evidence.AGAINST

    def _compare(self, i: int, j: int, word: TargetWord) -> None:
        term = self.grid.source[i]
        # `Roberta` is no form of `Roberto`, though `Roberts` may be one of `Robert`.
        if not term.is_person or word.text.endswith("s"):
            word = self._lexicon.with_relatives(word.text)
        for english in term.words + term.wholes:
            self._note(i, english, j, word, by_table_or_spelling(english, word, term.is_name))
        half_vouched = (i, j) in self._vouched and self._source_missing[i]
        if half_vouched or word.text in self._target_missing[j]:
            self._note(i, None, j, word, by_detour(term, word, self._lexicon))

    def _match_compounds(self, wanted: list[int], rare: list[int]) -> None:
        source = self.grid.source
        expressions = compounds.english_expressions(source, wanted, self._lexicon)
        stems = {source[i].head.stem for i in wanted}
        stems.update(half.part.stem for expression in expressions for half in expression)
        for j in rare:
            for word in self.grid.target[j].words:
                for halves in compounds.target_halves(word, stems, self._lexicon):
                    for i in wanted:
                        if any(by_table(source[i].head, half).vouches for half in halves):
                            self._note(i, None, j, word, _HALF_COMPOUND)
                    for expression in expressions:
                        if compounds.translates(halves, expression):
                            for _, i, english in expression:
                                self._note(i, english, j, word, _WHOLE_COMPOUND)

    def _join_particles(self) -> None:
        """A verb may have lost its prefix to the end of the clause: `werkte ... samen`."""
        source, target = self.grid.source, self.grid.target
        for j in self.grid.target_left:
            verb = target[j].head
            if not (target[j].is_content and self._target_missing[j]):
                continue
            for k in range(j + 1, min(j + _FARTHEST_PARTICLE, len(target))):
                particle = target[k].head
                if particle.sightings >= WELL_KNOWN and particle.text.isalpha():
                    joined = self._lexicon.with_relatives(particle.text + verb.text)
                    for i, term in enumerate(source):
                        # A word that says it all alone is no particle, whatever is joined to it.
                        is_whole = stem(particle.gloss) == term.head.stem
                        if term.is_content and not is_whole and by_table(term.head, joined).vouches:
                            self._note(i, term.head, j, verb, _WHOLE_COMPOUND)
                            self._note(i, term.head, k, particle, _PARTICLE)

    def _note(
        self, i: int, english: EnglishWord | None, j: int, word: TargetWord, found: Match
    ) -> None:
        """Note a link between words of two tokens. No English word stands for its whole token."""
        strength, vouches = found
        if strength < _FAINTEST:
            return
        self.grid.propose((i, j), strength)
        if vouches:
            self._vouched.add((i, j))
            self._target_missing[j] -= {word.text}
            if english is None or english in self.grid.source[i].wholes:
                self._source_missing[i] = frozenset()
            else:
                self._source_missing[i] -= {english.text}

    def _nearby(self, rows: list[int], columns: list[int], count: int) -> Iterator[Cell]:
        """Each row with the columns nearest to it, which bounds the work on a long sentence."""
        slope = len(self.grid.target) / len(self.grid.source)
        for i in rows:
            distances = ((abs(j - i * slope), j) for j in columns)
            yield from ((i, j) for _, j in nsmallest(count, distances))


def is_vetoed(english: EnglishTerm, term: TargetTerm) -> bool:
    return english.is_content and term.is_content and are_strangers(english.head, term.head, COMMON)


def _is_rare(term: TargetTerm) -> bool:
    return term.is_content and term.head.sightings < WELL_KNOWN


def _is_same(english: EnglishWord, word: TargetWord, is_name: bool) -> bool:
    """Spelt the same, and not known for false friends such as `gift` and `Gift`."""
    if word.text.isdigit():
        return word.text == english.stem
    trusted = is_name or not word.text.isalpha() or not are_strangers(english, word, FAMILIAR)
    return trusted and word.text == english.text
