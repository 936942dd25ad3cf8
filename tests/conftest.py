import gc

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def build():
    from psion_splitter import packager

    built = packager.build()
    gc.freeze()  # or every full collection walks all that is loaded by now
    return built
