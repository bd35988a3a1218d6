"""Words that are two words in one: `Bananenschale` for `banana peel`, `Teehaus` for `teahouse`."""

from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from parabox_aligner.comparing import COMMON, FAMILIAR, are_strangers, by_table_or_spelling
from parabox_aligner.lexicon import Lexicon
from parabox_aligner.terms import EnglishTerm, EnglishWord, TargetWord

_SHORTEST_PART = 3
_LONGEST_COMPOUND = 40


class Part(NamedTuple):
    """Half of an English expression, and the token and word that it belongs to."""

    part: EnglishWord
    token: int
    word: EnglishWord


def english_expressions(
    source: Sequence[EnglishTerm], wanted: Sequence[int], lexicon: Lexicon
) -> list[tuple[Part, Part]]:
    """Neighbouring content words, and the halves of one, that take in a `wanted` token."""
    words = [
        Part(word, index, word)
        for index, term in enumerate(source)
        for word in term.words
        if word.text in term.needed and not (word.is_function or term.is_punctuation)
    ]
    expressions = [pair for pair in pairwise(words) if any(it.token in wanted for it in pair)]
    for word, index, _ in words:
        if index in wanted and word.sightings < COMMON and not source[index].is_name:
            for cut in _cuts(word.text):
                left, right = map(lexicon.english_word, cut)
                if all(it.sightings >= FAMILIAR and not it.is_function for it in (left, right)):
                    expressions.append((Part(left, index, word), Part(right, index, word)))
    return expressions


def target_halves(
    word: TargetWord, stems: Set[str], lexicon: Lexicon
) -> Iterator[tuple[TargetWord, TargetWord]]:
    """The cuts after which a half translates one of `stems`. Inflection covers a linking `s`."""
    known = lexicon.table.target
    for left, right in _cuts(word.text):
        if any(half in known and not stems.isdisjoint(known[half][3]) for half in (left, right)):
            yield lexicon.with_relatives(left), lexicon.with_relatives(right)


def translates(halves: tuple[TargetWord, TargetWord], expression: tuple[Part, Part]) -> bool:
    """Half a match vouches for nothing: `Eisbär` is not `bear`, nor `verkaufen` `buy`.

    In an expression that is one token, the other halves need only be too rare to judge.
    """
    (left, right), (first, second) = halves, expression
    if _fits(first, right) and _fits(second, left):
        return True
    if not _fits(second, right):
        return False
    return _fits(first, left) or (
        first.token == second.token
        and left.sightings < COMMON
        and len(left.text) > _SHORTEST_PART
        and not are_strangers(first.part, left, FAMILIAR)
    )


def _fits(english: Part, half: TargetWord) -> bool:
    return by_table_or_spelling(english.part, half).vouches


def _cuts(text: str) -> Iterator[tuple[str, str]]:
    if len(text) <= _LONGEST_COMPOUND:
        for cut in range(_SHORTEST_PART, len(text) - _SHORTEST_PART + 1):
            yield text[:cut], text[cut:]
