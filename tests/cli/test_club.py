"""A league shared through the command line, in two libraries."""

import json
from pathlib import Path

import pytest

SAMPLES = sorted((Path(__file__).parents[2] / "resources/samples/iten").glob("[!e]*.toml"))[:2]


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def campaign(who, *arguments):
        return cli("--library", tmp_path / f"{who}.sqlite", "campaign", *arguments)

    return campaign


def test_a_game_goes_to_the_organiser_and_the_ruling_comes_back(run):
    def told(*arguments, status=0):
        done, out, error = run(*arguments, "--json")
        assert (done, error) == (status, "")
        return json.loads(out)

    run("org", "new", "Winter", "--game", "iten", "--limit", 200, "--rules", "veterans")
    for sample in SAMPLES:
        one, other = [side["name"] for side in told("org", "join", "Winter", sample)["sides"] * 2][
            :2
        ]
    run("org", "export", "Winter", "ann.crusade", "--for", one.lower())
    run("org", "export", "Winter", "all.crusade", "--for", "everybody")
    assert told("ann", "import", "ann.crusade")["copy_for"] == one
    assert told("bob", "import", "all.crusade", "--as", other)["copy_for"] == other
    for who, winner in (("ann", one), ("bob", other)):
        sides = "".join(f'[[side]]\nname = "{name}"\n' for name in (one, other))
        Path("game.toml").write_text(f'winner = "{winner}"\n{sides}')
        assert len(told(who, "record", "Winter", "game.toml")["waiting"]) == 1
    run("ann", "send", "Winter", "ann.changes")
    Path("bob.txt").write_text(run("bob", "send", "Winter", "-")[1])

    counts = {"accepted": 1, "already": 0, "conflicts": [], "notes": []}
    assert told("org", "accept", "Winter", "ann.changes") == counts
    assert told("org", "accept", "Winter", "ann.changes") == counts | {"accepted": 0, "already": 1}
    [conflict] = told("org", "accept", "Winter", "bob.txt", status=1)["conflicts"]
    assert "differs in the winner" in conflict["message"]
    ruling = ("--decline", conflict["id"][:8], "--reason", "Ask Ann.")
    assert told("org", "inbox", "Winter", *ruling) == {"waiting": []}

    run("org", "export", "Winter", "new.crusade", "--for", "everybody")
    update = told("bob", "import", "new.crusade")
    assert [each["reason"] for each in update["declined"]] == ["Ask Ann."]
    assert (update["waiting"], update["results"][0]["winner"]) == ([], one)
    refusals = {
        ("bob", "import", "all.crusade"): "this copy is older",
        ("org", "import", "ann.crusade"): "It has what this file lacks:",
        ("bob", "play", "Winter"): "only the organiser can have the bots play",
        ("bob", "accept", "Winter", "ann.changes"): "only the organiser can accept changes",
        ("org", "send", "Winter", "x"): "only a player's copy has changes to send",
        ("org", "export", "Winter", "x", "--for", "Nobody"): 'unknown side "Nobody"',
        ("org", "accept", "Winter", "ann.crusade"): "this is a whole campaign",
    }
    for arguments, cause in refusals.items():
        status, _, error = run(*arguments)
        assert (status, cause in error) == (2, True), error


def test_an_assault_stays_on_one_machine(run):
    run("org", "new", "Hive", "--game", "asc")
    for arguments in (("export", "Hive", "x", "--for", "everybody"), ("send", "Hive", "x")):
        status, _, error = run("org", *arguments)
        assert (status, "this assault stays on one machine" in error) == (2, True)
