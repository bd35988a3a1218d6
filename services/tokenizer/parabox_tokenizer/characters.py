"""What every segmenter takes a character, a space and a word to be."""

from itertools import accumulate

import regex

from parabox_core.folding import plain

# Controls, and invisible characters that mark a break or the writing direction, count as spaces.
_SPACE = r"\s\p{Cc}\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff"
# Han and hiragana are written without spaces, so a run of them is not a word.
_LETTER = r"[[\p{L}\p{M}\p{N}\u00ad\u200c\u2060]--[\p{Han}\p{Hiragana}\p{Katakana}ーʼ]]"
_WORD = rf"(?!\p{{M}}){_LETTER}+(?:(?:[-‐‑'’‘ʼ´`_&\u200d]|(?<=\d)[.,:/](?=\d)){_LETTER}+)*"
_URL = r"(?:https?://|www\.)[!#-;=?-~]*[A-Za-z0-9/]|[A-Za-z0-9-]{1,63}\.(?:com|org|net)\b"
_EMAIL = r"(?a:\w[\w.+-]{0,63}@[\w-]{1,63}(?:\.[\w-]+)+)"
_INITIALS = r"(?:\p{L}\.){2,}(?!\p{L})|\d+,-(?!\d)"
_KATAKANA = r"[\p{Katakana}ー][\p{Katakana}ー\p{M}ｰﾞﾟ]*"

_SPACES = regex.compile(rf"[{_SPACE}]+")
CHUNK = regex.compile(rf"[^{_SPACE}]+")
"""What stands between two spaces."""
ATOM = regex.compile(
    rf"{_URL}|{_EMAIL}|{_INITIALS}|(?P<word>{_WORD})|{_KATAKANA}|\.{{2,}}|--+|[!?]+|\X",
    regex.VERSION1,
)
"""The parts of a chunk: addresses, words, and marks."""
APART = regex.compile(r"[\n\r\p{Emoji_Presentation}\ufe0f]")
"""No token runs on over a line break or an emoji."""
PARAGRAPH_BREAK = regex.compile(r"\n[^\S\n]*\n|\u2029")

_GRAPHEME = regex.compile(r"\X")


def plain_characters(text: str) -> tuple[list[str], list[int]]:
    """Each visible character in its plain spelling, and the offsets that bound them in `text`.

    >>> plain_characters("e\u0301’")
    (['é', "'"], [0, 2, 3])
    """
    graphemes = _GRAPHEME.findall(text)
    starts = accumulate(map(len, graphemes), initial=0)
    visible = [(plain(g), start) for g, start in zip(graphemes, starts, strict=False) if plain(g)]
    return [spelling for spelling, _ in visible], [0, *(s for _, s in visible[1:]), len(text)]


def form_of(text: str) -> str:
    """A token's form: its text, with `~` for the spaces inside it."""
    return text if text.isalpha() else _SPACES.sub("~", text)
