import pytest
from hypothesis import settings

import lasie

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def pipeline():
    return lasie.Pipeline()
