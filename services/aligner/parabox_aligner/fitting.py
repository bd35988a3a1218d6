"""Learn a language's table from tokenised parallel text, with eflomal."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from parabox_aligner.affixes import learn_prefixes, learn_suffixes
from parabox_aligner.english import stem
from parabox_aligner.table import Table, TargetRow
from parabox_aligner.words import is_punctuation, split_words
from parabox_core.errors import ParaboxError, import_extra

WordPair: TypeAlias = tuple[list[str], list[str]]
Links: TypeAlias = dict[tuple[int, int], float]

_LONGEST_SENTENCE = 200
_ROOT_LETTERS = (0, 5)
"""One run sees whole words, and one only their beginnings, which pools a rare word's forms."""
_LEAST_SHARE = 0.002


def fit_table(sentences: Iterable[tuple[Sequence[str], Sequence[str]]]) -> Table:
    """Learn from pairs of English and target token forms."""
    pairs = [(_words(english), _words(target)) for english, target in sentences]
    pairs = [pair for pair in pairs if all(0 < len(side) <= _LONGEST_SENTENCE for side in pair)]
    if not pairs:
        raise ParaboxError("the parallel text has no pair of sentences to learn from")
    return count_links(pairs, _link(pairs))


def count_links(pairs: Sequence[WordPair], links: Iterable[Links]) -> Table:
    english, target = _Side(), _Side()
    linked: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for (english_words, words), votes in zip(pairs, links, strict=True):
        english.add(list(map(stem, english_words)), ((i, vote) for (i, _), vote in votes.items()))
        target.add(words, ((j, vote) for (_, j), vote in votes.items()))
        for (i, j), vote in votes.items():
            if is_punctuation(english_words[i]) == is_punctuation(words[j]):
                linked[words[j]][english_words[i]] += vote
    rows = {word: _row(word, linked[word], english, target) for word in target.counts}
    glosses = {word: stem(row[2]) for word, row in rows.items() if row[2] and row[0] > 1}
    return Table(
        {key: (count, english.unlinked(key)) for key, count in english.counts.items()},
        rows,
        learn_prefixes(glosses),
        learn_suffixes(glosses),
    )


class _Side:
    """How often each word of one language occurs, and how often it is linked."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._linked: defaultdict[str, float] = defaultdict(float)

    def add(self, words: Sequence[str], votes: Iterable[tuple[int, float]]) -> None:
        self.counts.update(words)
        best = dict(sorted(votes))
        for index, vote in best.items():
            self._linked[words[index]] += vote

    def unlinked(self, word: str) -> float:
        """Drawn towards 0 for a rare word, which is far likelier misaligned than meaningless."""
        return round((self.counts[word] - self._linked[word]) / (self.counts[word] + 10), 2)


def _row(word: str, linked: dict[str, float], english: _Side, target: _Side) -> TargetRow:
    by_stem: defaultdict[str, float] = defaultdict(float)
    for english_word, count in linked.items():
        by_stem[stem(english_word)] += count
    count = target.counts[word]
    kept = {
        key: round(links, 2)
        for key, links in by_stem.items()
        if links >= max(0.3, _LEAST_SHARE * min(count, english.counts[key]))
    }
    best = max(kept, key=kept.__getitem__, default=None)
    forms = [english_word for english_word in linked if stem(english_word) == best]
    return count, target.unlinked(word), max(forms, key=linked.__getitem__, default=""), kept


def _words(forms: Sequence[str]) -> list[str]:
    return [word for form in forms for word in split_words(form)]


def _link(pairs: Sequence[WordPair]) -> Iterator[Links]:
    """Each pair's links, weighed by how many of eflomal's runs and directions agree on them."""
    eflomal = import_extra("eflomal", "train")
    english = [" ".join(map(stem, words)) for words, _ in pairs]
    target = [" ".join(words) for _, words in pairs]
    runs = []
    with TemporaryDirectory() as folder:
        paths = [Path(folder, direction) for direction in ("forward", "reverse")]
        for letters in _ROOT_LETTERS:
            aligner = eflomal.Aligner(n_samplers=2, target_prefix_len=letters)
            aligner.align(english, target, *map(str, paths))
            runs += [path.read_text().splitlines() for path in paths]
    for lines in zip(*runs, strict=True):
        votes = Counter(" ".join(lines).split())
        yield {_indices(link): (count / len(runs)) ** 1.5 for link, count in votes.items()}


def _indices(link: str) -> tuple[int, int]:
    i, j = link.split("-")
    return int(i), int(j)
