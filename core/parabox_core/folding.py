"""One spelling for every way of typing a word, so that all stages look words up alike."""

import unicodedata
from functools import lru_cache

_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ´`", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("‐‑−", "-")
    # Invisible: soft hyphen, zero-width space, word joiner, byte-order mark, direction marks.
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff\u200e\u200f", "")
)


@lru_cache(maxsize=65536)
def plain(form: str) -> str:
    """The form with composed accents, straight quotes and ordinary widths. Case is kept.

    >>> plain("L’Universita\u0300"), plain("５０")
    ("L'Università", '50')
    """
    return unicodedata.normalize("NFKC", form.translate(_PLAIN_MARKS))


@lru_cache(maxsize=65536)
def fold(form: str) -> str:
    """The key under which a token's form is looked up: its plain form in lower case.

    >>> fold("L’Universita\u0300")
    "l'università"
    """
    return plain(form).lower()
