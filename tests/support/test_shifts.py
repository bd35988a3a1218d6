"""True translations pass, and each kind of shift is caught, through the whole pipeline."""

from pathlib import Path

import pytest
from support.english import annotate

from parabox import Pipeline
from parabox_core.result import Status


def read_cases():
    for block in (Path(__file__).parent / "shifts.txt").read_text("utf-8").split("\n\n")[1:]:
        english, *translations = block.splitlines()
        for line in translations:
            language, expected, text = line.split(" ", 2)
            yield pytest.param(english, language, text, expected, id=f"{english} {line}")


@pytest.fixture(scope="module")
def pipeline():
    return Pipeline(encoder="off")


@pytest.mark.parametrize(("english", "language", "text", "expected"), list(read_cases()))
def test_status(pipeline, english, language, text, expected):
    result = pipeline.project(annotate(english), text, language)
    if expected == "true":
        assert result.status is Status.IDENTICAL, result.reason
    else:
        assert result.status is (Status.UNVERIFIED if expected.endswith("?") else Status.DIFFERS)
        assert result.reason.code in expected.rstrip("?").split("|")
