import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public_data():
    """The folder of public reference files, which are not ours to redistribute."""
    folder = os.environ.get("IMMANQT_TEST_DATA")
    if not folder:
        pytest.skip("IMMANQT_TEST_DATA is not set")
    return Path(folder)
