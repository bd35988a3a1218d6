import os
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import settings

from harness import Processes

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

DATA = Path(os.environ.get("PARABOX_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))


@pytest.fixture(scope="session")
def data():
    """The folder of public PMB data, which is not part of the repository."""
    if not DATA.is_dir():
        pytest.skip(f"needs the PMB data folder at {DATA}, or where PARABOX_TEST_DATA says")
    return DATA


@pytest.fixture
def processes(tmp_path_factory):
    with closing(Processes(tmp_path_factory.mktemp("processes"))) as started:
        yield started


@pytest.fixture(scope="module")
def shared_processes(tmp_path_factory):
    with closing(Processes(tmp_path_factory.mktemp("processes"))) as started:
        yield started


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"a skip is a failure in CI: {report.longrepr}"
    return report


def pytest_make_parametrize_id(val, argname):
    """Gzipped bytes hold the time, and xdist needs the same ids in every worker."""
    return argname if isinstance(val, bytes) else None
