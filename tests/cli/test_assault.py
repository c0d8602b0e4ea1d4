import json

import pytest

from crusade_manager.core.resources import RESOURCES

SAMPLES = RESOURCES / "samples" / "asc"


@pytest.fixture
def campaign(cli):
    def run(*arguments):
        status, out, error = cli("campaign", *arguments, "--json")
        assert status == 0, error
        return json.loads(out)

    return run


def joined(campaign, name):
    campaign("new", name, "--game", "asc", "--limit", 300)
    campaign("join", name, SAMPLES / "marines-300.toml")
    return campaign("join", name, SAMPLES / "tyranids-200.toml")


def test_an_assault_is_started_joined_and_shown_without_its_secrets(cli, campaign):
    shown = joined(campaign, "Kraken")
    assert (shown["games"], shown["victory_level"], shown["winner"]) == (0, 30, None)
    marines, tyranids = shown["sides"]
    assert [figure["status"] for figure in marines["figures"]] == ["ready"] * 11
    assert (tyranids["name"], tyranids["figures"]) == ("The Sleeping Hive", [])
    text = cli("campaign", "show", "Kraken")[1]
    assert "Squad Harrow (A): Reserves, 5 of 5" in text
    assert "Blip" not in text


def test_what_an_assault_refuses(cli, campaign):
    def refusal(*arguments):
        status, _, error = cli("campaign", *arguments)
        assert status == 2
        return error

    assert "300, 600, 900" in refusal("new", "Odd", "--game", "asc", "--limit", 450)
    campaign("new", "Kraken", "--game", "asc", "--limit", 300)
    campaign("join", "Kraken", SAMPLES / "marines-300.toml")
    assert "already plays" in refusal("join", "Kraken", SAMPLES / "marines-600.toml")
    assert "Waiting for the Tyranids" in refusal("play", "Kraken")
    campaign("new", "League", "--game", "iten")
    assert "at least two sides" in refusal("play", "League")
    assert 'no "end"' in refusal("end", "Kraken")


def test_bots_play_to_the_end_and_a_seed_gives_one_result(campaign):
    before = joined(campaign, "One")
    joined(campaign, "Two")
    played = campaign("play", "One", "--seed", 7)
    marines, tyranids = played["sides"]
    assert played["winner"] in (marines["name"], tyranids["name"])
    assert played["games"] == marines["won"] + marines["lost"] == len(played["battles"]) > 0
    assert marines["vp"] == sum(entry["vp"] for entry in played["vp_entries"])
    assert (marines["vp"] >= 30) == (played["winner"] == marines["name"])
    assert campaign("play", "Two", "--seed", 7) | {"name": "One"} == played
    assert campaign("play", "One", "--seed", 8) == played
    assert campaign("undo", "One") == before
