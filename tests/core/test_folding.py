import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parabox_core.folding import fold, plain


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Mu\u0308ller", "Müller"),
        ("n’t", "n't"),
        ("„", '"'),
        ("Ｔｏｍ２", "Tom2"),
        ("ｶﾞﾗｽ", "ガラス"),
        ("Haus\u00adtür", "Haustür"),
        ("New~York", "New~York"),
    ],
)
def test_spellings_become_plain(typed, expected):
    assert plain(typed) == expected
    assert fold(typed) == expected.lower()


@given(st.text())
def test_decomposed_text_has_the_same_key(text):
    assert fold(unicodedata.normalize("NFD", text)) == fold(text)
