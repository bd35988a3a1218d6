"""The words inside a token: the unit that the tables count."""

import regex

from parabox_core.document import Token
from parabox_core.folding import fold

_SEPARATORS = regex.compile(r"[~\s]+|(?<=\w)[-・=](?=\w)")
_MEANINGFUL = regex.compile(r"[\p{L}\p{N}\p{Sc}%&°]")
_THOUSANDS = regex.compile(r"(?<=\d)[.,'~](?=\d{3}(?!\d))")
_NUMBER_MARK = regex.compile(r"(?<=\d)[,:](?=\d)")


def split_words(form: str) -> list[str]:
    """A token's folded words, with every way of writing a number in digits made one.

    >>> split_words("New~York-based"), split_words("30,000") == split_words("30.000")
    (['new', 'york', 'based'], True)
    """
    folded = fold(form)
    if folded.isalpha():
        return [folded]
    folded = _NUMBER_MARK.sub(".", _THOUSANDS.sub("", folded))
    return [word for word in _SEPARATORS.split(folded) if word] or [folded]


def target_form(token: Token) -> str:
    """The dictionary form where the tokenizer gives one, as it does for Japanese."""
    return token.sym or token.form


def is_punctuation(word: str) -> bool:
    """`$` and `%` are words."""
    return _MEANINGFUL.search(word) is None
