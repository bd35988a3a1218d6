"""Learn a language's table from tokenised parallel text, with eflomal."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeAlias

from parabox_aligner.affixes import learn_prefixes, learn_suffixes
from parabox_aligner.english import NEGATION_STEMS, stem
from parabox_aligner.table import Table, TargetRow
from parabox_aligner.words import is_punctuation, split_words
from parabox_core.errors import ParaboxError, import_extra

Votes: TypeAlias = dict[tuple[int, int], float]
"""For an English and a target word of a sentence pair, how sure their link is, from 0 to 1."""

_LONGEST_SENTENCE = 200
_RUNS: tuple[dict[str, int], ...] = (
    {},
    {"target_prefix_len": 5},
    {"target_prefix_len": 6, "model": 1},
)
"""Whole words; their beginnings, which pools a rare word's forms; and one blind to word order."""
_FEWEST_LINKS = 0.3
_LEAST_SHARE = 0.002


class Example(NamedTuple):
    english: list[str]
    target: list[str]
    phrases: list[range]
    """The English words that make one token together."""

    @staticmethod
    def of(english_forms: Sequence[str], target_forms: Sequence[str]) -> "Example":
        tokens = list(map(split_words, english_forms))
        spans = (range(*ends) for ends in pairwise([0, *accumulate(map(len, tokens))]))
        target = list(chain(*map(split_words, target_forms)))
        return Example(list(chain(*tokens)), target, [span for span in spans if len(span) > 1])


def fit_table(sentences: Iterable[tuple[Sequence[str], Sequence[str]]]) -> Table:
    """Learn from pairs of English and target token forms."""
    examples = [
        example
        for example in (Example.of(english, target) for english, target in sentences)
        if 0 < len(example.english) <= _LONGEST_SENTENCE
        and 0 < len(example.target) <= _LONGEST_SENTENCE
    ]
    if not examples:
        raise ParaboxError("the parallel text has no pair of sentences to learn from")
    return _tabulate(list(zip(examples, _vote(examples), strict=True)))


def _tabulate(linked_examples: Sequence[tuple[Example, Votes]]) -> Table:
    """Pairs with a negation on one side only are left out: they link `unhappy` to `glücklich`."""
    first = _count(linked_examples)
    negations = {
        word for word, (_, _, gloss, _) in first.target.items() if stem(gloss) in NEGATION_STEMS
    }
    table = _count(
        (example, votes)
        for example, votes in linked_examples
        if NEGATION_STEMS.isdisjoint(map(stem, example.english))
        == negations.isdisjoint(example.target)
    )
    glosses = {
        word: stem(gloss)
        for word, (count, _, gloss, _) in table.target.items()
        if gloss and count > 1
    }
    return replace(table, prefixes=learn_prefixes(glosses), suffixes=learn_suffixes(glosses))


def _count(linked_examples: Iterable[tuple[Example, Votes]]) -> Table:
    english, target = _Side(), _Side()
    linked: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for example, votes in linked_examples:
        english.add(list(map(stem, example.english)), ((i, v) for (i, _), v in votes.items()))
        target.add(example.target, ((j, v) for (_, j), v in votes.items()))
        for (i, j), vote in votes.items():
            if is_punctuation(example.english[i]) == is_punctuation(example.target[j]):
                linked[example.target[j]][example.english[i]] += vote
        for span in example.phrases:
            phrase = "~".join(example.english[span.start : span.stop])
            partners = {j for (i, j), vote in votes.items() if i in span and vote > _FEWEST_LINKS}
            english.add([stem(phrase)], [(0, 1.0)])
            if len(partners) == 1:
                linked[example.target[partners.pop()]][phrase] += 1
    return Table(
        {key: (count, english.unlinked(key)) for key, count in english.counts.items()},
        {word: _row(word, linked[word], english, target) for word in target.counts},
    )


class _Side:
    """How often each word of one language occurs, and how often it is linked."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._linked: defaultdict[str, float] = defaultdict(float)

    def add(self, words: Sequence[str], votes: Iterable[tuple[int, float]]) -> None:
        self.counts.update(words)
        for index, best in dict(sorted(votes)).items():
            self._linked[words[index]] += best

    def unlinked(self, word: str) -> float:
        """Drawn towards 0 for a rare word, which is far likelier misaligned than meaningless."""
        return round((self.counts[word] - self._linked[word]) / (self.counts[word] + 10), 2)


def _row(word: str, linked: dict[str, float], english: _Side, target: _Side) -> TargetRow:
    by_stem: defaultdict[str, float] = defaultdict(float)
    for english_word, links in linked.items():
        by_stem[stem(english_word)] += links
    count = target.counts[word]
    kept = {
        key: round(links, 2)
        for key, links in by_stem.items()
        if links >= max(_FEWEST_LINKS, _LEAST_SHARE * min(count, english.counts[key]))
    }
    best = max(kept, key=lambda key: (kept[key], len(key)), default=None)
    forms = [english_word for english_word in linked if stem(english_word) == best]
    return count, target.unlinked(word), max(forms, key=linked.__getitem__, default=""), kept


def _vote(examples: Sequence[Example]) -> Iterator[Votes]:
    """Each pair's links, weighed by how many of eflomal's runs and directions agree on them."""
    eflomal = import_extra("eflomal", "train")
    english = [" ".join(map(stem, example.english)) for example in examples]
    target = [" ".join(example.target) for example in examples]
    runs = []
    with TemporaryDirectory() as folder:
        paths = [Path(folder, direction) for direction in ("forward", "reverse")]
        for settings in _RUNS:
            eflomal.Aligner(n_samplers=2, **settings).align(english, target, *map(str, paths))
            runs += [path.read_text().splitlines() for path in paths]
    for lines in zip(*runs, strict=True):
        votes = Counter(" ".join(lines).split())
        yield {_indices(link): (count / len(runs)) ** 1.5 for link, count in votes.items()}


def _indices(link: str) -> tuple[int, int]:
    i, j = link.split("-")
    return int(i), int(j)
