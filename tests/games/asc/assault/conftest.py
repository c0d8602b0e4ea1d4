import pytest

from tests.games.asc.assault.rig import Rig


@pytest.fixture
def rig():
    """A Skirmish, whose table gives no reinforcements on a 1."""
    return Rig(600)
