from pathlib import Path

import pytest
from hypothesis import settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("keymaze", derandomize=True, deadline=None, database=None)
settings.load_profile("keymaze")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's files, which lies beside the checkout if at all."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED
