"""What the two CRFs see: the characters of a word, and the pieces of a text."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from parabox_core.folding import fold, plain

_SIGNS = {"Lu": "A", "Ll": "a", "Lo": "a", "Nd": "9", "So": "*", "Sc": "$"}
_WINDOWS = [
    (slice(-back, None) if back else slice(0), slice(ahead))
    for back, ahead in ((1, 1), (1, 3), (2, 2), (3, 1), (0, 1), (0, 2), (0, 3), (1, 0), (2, 0))
]
"""How many characters before a place and after it are seen together."""


class Piece(NamedTuple):
    """A word, a part of one or a mark, with the features that it lends in each position."""

    word: str
    kind: str
    own: tuple[str, ...]
    as_previous: tuple[str, ...]


EDGE = Piece("", "", (), ("edge",))


class Multiwords:
    """Phrases that may be one token, with a space between each two pieces."""

    def __init__(self, phrases: frozenset[str]) -> None:
        self._phrases = phrases
        self._longest: dict[str, int] = {}
        for phrase in sorted(phrases, key=lambda phrase: phrase.count(" ")):
            self._longest[phrase.partition(" ")[0]] = phrase.count(" ") + 1

    def continuations(self, pieces: Sequence[Piece]) -> set[int]:
        """The pieces that follow another inside one of the phrases."""
        found: set[int] = set()
        for start, piece in enumerate(pieces):
            phrase = piece.word
            for end in range(start + 1, min(start + self._longest.get(phrase, 0), len(pieces))):
                phrase = f"{phrase} {pieces[end].word}"
                if phrase in self._phrases:
                    found.update(range(start + 1, end + 1))
        return found


def describe(form: str, word_classes: Mapping[str, str]) -> Piece:
    word = fold(form)
    shape = _shape(plain(form))
    kind = shape + (word_classes.get(word, "") if len(word) > 1 else "1")
    if shape.startswith("9"):
        word = re.sub(r"\d", "9", word)
    own = (f"w={word}", f"k={kind}", f"e={word[-3:]}")
    previous = (f"-w={word}", f"-k={kind}", f"-e={word[-3:]}", f"-n={shape}{min(len(word), 5)}")
    return Piece(word, kind, own, previous)


def piece_features(
    pieces: Sequence[Piece], gaps: Sequence[str], multiwords: Multiwords
) -> list[tuple[str, ...]]:
    """For each piece, the evidence on how it joins the one before. A gap is a space or empty."""
    rows = []
    second, first = EDGE, EDGE
    continuations = multiwords.continuations(pieces)
    for index, (piece, following) in enumerate(pairwise([*pieces, EDGE])):
        gap, known = gaps[index], index in continuations
        kinds = f"{first.kind}{gap}{piece.kind}"
        row = (
            *piece.own,
            *first.as_previous,
            f"p={first.word}{gap}{piece.word}",
            f"K={kinds}",
            f"<{second.kind}|{kinds}",
            f">{kinds}|{following.kind}",
            f"W={second.word}|{kinds}",
            f"m={known}{gap}",
            f"M={known}{kinds}",
            f"V={first.word}{gap}{piece.kind}",
            f"U={first.kind}{gap}{piece.word}",
            f"+w={piece.kind}|{following.word}",
        )
        rows.append(row)
        second, first = first, piece
    return rows


def character_features(
    characters: Sequence[str], word_classes: Mapping[str, str]
) -> list[list[str]]:
    """For each character of a word, the evidence on whether a token starts there."""
    word = [character.lower() for character in characters]
    case = _shape(characters[0])
    rows = []
    for index in range(len(word)):
        left, right = "".join(word[:index]), "".join(word[index:])
        before, after = f"^{left}", f"{right}$"
        classes = f"{case}{word_classes.get(left, '?')}{word_classes.get(left + right, '?')}"
        rows.append(
            [
                f"w={left}|{right}",
                f"l={left}",
                f"r={right}",
                f"c={classes}|{after[:3]}",
                f"s={_shape(left[-1:])}|{_shape(right[:1])}",
                *[f"{before[back]}|{after[ahead]}" for back, ahead in _WINDOWS],
            ]
        )
    return rows


def _shape(form: str) -> str:
    """Runs of capitals, small letters, digits and symbols as one sign each; other marks as is."""
    signs = map(_SIGNS.get, map(unicodedata.category, form), form)
    return "".join([sign for sign, _ in groupby(signs)])[:5]
