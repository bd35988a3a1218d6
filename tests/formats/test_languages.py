import pytest

from parabox_core.errors import ParaboxError
from parabox_core.languages import normalise_language


@pytest.mark.parametrize(
    "code", ["de", "DE", " de ", "deu", "ger", "de-DE", "de_AT.UTF-8", "german"]
)
def test_spellings_of_german(code):
    assert normalise_language(code) == "de"


@pytest.mark.parametrize(
    ("code", "shortest"), [("fra", "fr"), ("zh-Hant-TW", "zh"), ("gsw", "gsw"), ("Ga", "ga")]
)
def test_any_iso_language(code, shortest):
    assert normalise_language(code) == shortest


@pytest.mark.parametrize("code", ["", "xx", "jp", "und", "../de", "Elvish", "de fr", "d"])
def test_anything_else_is_refused(code):
    with pytest.raises(ParaboxError, match="unknown language"):
        normalise_language(code)
