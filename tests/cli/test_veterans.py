"""A Veterans season from the command line."""

import json

import pytest

from tests.cli.test_league import HAND, SORE, sample

RESULT = """winner = "The Quiet Hand"
date = 2026-03-14

[[side]]
name = "The Quiet Hand"
vp = 12
honour = "Kade"
lost = [{ figure = "Stormtrooper 1", dice = [4], scar = [2, 3] }]
ADVANCES

[[side]]
name = "The Ninth Sore"
lost = [{ figure = "Father Gall", dice = [6], by_figure = "Kade" }]
"""


@pytest.fixture
def campaign(cli):
    new = ("new", "Winter", "--game", "iten", "--rules", "veterans", "--rounds", 2)
    assert cli("campaign", *new)[0] == 0
    for stem in ("the-quiet-hand", "the-ninth-sore"):
        assert cli("campaign", "join", "Winter", sample("iten", stem))[0] == 0
    return lambda action, *more: cli("campaign", action, "Winter", *more)


@pytest.fixture
def record(campaign, tmp_path):
    def recorded(advances="", text=RESULT):
        (tmp_path / "result.toml").write_text(text.replace("ADVANCES", advances))
        return campaign("record", tmp_path / "result.toml", "--seed", 1)

    return recorded


def shown(campaign):
    return json.loads(campaign("show", "--json")[1])


def figure(campaign, name):
    return next(f for f in shown(campaign)["sides"][0]["figures"] if f["name"] == name)


def test_a_result_brings_experience_a_scar_an_advance_and_income_as_one_step(campaign, record):
    before = shown(campaign)
    status, out, _ = record('advances = [{ figure = "Kade", dice = [3, 3, 2, 2], keep = 2 }]')
    assert status == 0
    assert "on 14 March 2026" in out
    assert "Kade takes an advance. Seen it all: gains Stalwart" in out
    kade, state = figure(campaign, "Kade"), shown(campaign)
    assert (kade["xp"], kade["advances"], kade["scars"]) == (1 + 2 + 2, ["Seen it all"], [])
    assert figure(campaign, "Stormtrooper 1")["scars"] == ["Lame"]
    assert state["sides"][0]["treasury"] == before["sides"][0]["treasury"] + 30
    assert (state["rules"], state["champion"]) == ("veterans", None)
    (result,) = state["results"]
    assert (result["round"], result["sides"], result["winner"]) == (1, [HAND, SORE], HAND)
    campaign("undo")
    assert shown(campaign) == before


def test_the_app_makes_the_rolls_that_a_file_leaves_out(campaign, record):
    status, out, _ = record(text=RESULT.replace(", scar = [2, 3]", ""))
    assert status == 0
    assert "misses the next game (rolled 4). " in out
    assert len(figure(campaign, "Kade")["advances"]) == 1


def test_an_advance_can_be_left_for_later(campaign, record):
    record('advances = "later"')
    kade = figure(campaign, "Kade")
    assert (kade["advances"], kade["advances_due"]) == ([], 1)


@pytest.mark.parametrize(
    ("advances", "message"),
    [
        ('advances = ["Sister Ash"]', "no advance is due: Sister Ash has 1 experience"),
        ('advances = [{ figure = "Kade", dice = [3, 3] }]', "the dice of both rolls"),
        ('advances = [{ figure = "Kade", dice = [3, 3, 7, 1] }]', "a D6 cannot show 7"),
        ('advances = [{ figure = "Kade", keep = 3 }]', "it must be from 1 to 2"),
    ],
)
def test_an_impossible_advance_is_refused_and_nothing_is_recorded(
    campaign, record, advances, message
):
    status, _, error = record(advances)
    assert (status, shown(campaign)["games"]) == (2, 0)
    assert message in error


def test_ending_the_season_declares_a_champion_and_can_be_undone(campaign, record):
    assert "no game has been played" in campaign("end")[2]
    record()
    status, out, _ = campaign("end")
    assert (status, shown(campaign)["champion"]) == (0, HAND)
    assert "Most kills: Kade of The Quiet Hand, with 1." in out
    assert "the season has ended" in campaign("end")[2]
    campaign("undo")
    assert shown(campaign)["champion"] is None


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--game", "asc", "--rules", "veterans"), "are for a league"),
        (("--game", "iten", "--rounds", 0), "--rounds: 0 is out of range"),
    ],
)
def test_terms_that_cannot_apply_are_refused(cli, flags, message):
    status, _, error = cli("campaign", "new", "Spring", *flags)
    assert status == 2
    assert message in error
