import pytest

from tests.app.campaigns.club.members import club_in


@pytest.fixture
def club(tmp_path):
    with club_in(tmp_path) as members:
        yield members
