"""True translations pass, and each kind of shift is caught, through the whole pipeline."""

from pathlib import Path

import pytest

from parabox import Pipeline
from parabox_core.result import Status
from support.english import annotate


def read_cases():
    for block in (Path(__file__).parent / "shifts.txt").read_text("utf-8").split("\n\n")[1:]:
        english, *translations = block.splitlines()
        for line in translations:
            yield english, *line.split(" ", 2)


PIPELINE = Pipeline(encoder="off")
TRUE = [
    (english, language, text) for english, language, kind, text in read_cases() if kind == "true"
]
SHIFTED = [case for case in read_cases() if case[2] != "true"]


@pytest.mark.parametrize(("english", "language", "text"), TRUE)
def test_a_true_translation_has_no_finding(english, language, text):
    result = PIPELINE.project(annotate(english), text, language)
    assert result.status in (Status.IDENTICAL, Status.PARTIAL), result.reason
    assert all(token.supported for token in result.document.tokens)


def test_nearly_all_true_translations_are_identical():
    results = [PIPELINE.project(annotate(english), text, to) for english, to, text in TRUE]
    assert sum(result.status is Status.IDENTICAL for result in results) >= 0.95 * len(TRUE)


@pytest.mark.parametrize(("english", "language", "codes", "text"), SHIFTED)
def test_a_shift_is_named(english, language, codes, text):
    result = PIPELINE.project(annotate(english), text, language)
    assert result.status is (Status.UNVERIFIED if codes.endswith("?") else Status.DIFFERS)
    assert result.reason.code in codes.rstrip("?").split("|")
