import pytest

from parabox import Pipeline
from parabox.settings import Settings
from parabox_annotator.service import open_library


@pytest.fixture(scope="package")
def library():
    return open_library(None)


@pytest.fixture(scope="package")
def wordnet(library):
    return library.wordnet()


@pytest.fixture(scope="package")
def pipeline():
    return Pipeline(Settings())
