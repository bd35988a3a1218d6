import pytest

from parabox import Pipeline, Settings


@pytest.fixture(scope="session")
def pipeline():
    return Pipeline(Settings.model_construct())
