import pytest

from parabox_aligner import AlignerService


@pytest.fixture(scope="session")
def aligner():
    return AlignerService()
