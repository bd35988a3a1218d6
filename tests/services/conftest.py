import pytest

from harness import STAGES


@pytest.fixture(scope="module")
def services(shared_processes):
    """The four stages of a projection, each in its own process."""
    started = {stage: shared_processes.service(stage) for stage in STAGES}
    return {stage: process.ready() for stage, process in started.items()}


@pytest.fixture(scope="module")
def addresses(services):
    return {stage: process.address for stage, process in services.items()}
