import json
import shlex
from pathlib import Path

import pytest

from crusade_manager.games import GAMES

CASES = json.loads(Path(__file__).with_name("odds.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=[case["command"] for case in CASES])
def test_known_odds(cli, case):
    status, out, err = cli(*shlex.split(case["command"]), "--json")
    assert (status, err) == (0, "")
    report = json.loads(out)
    assert report["outcomes"] == case["outcomes"]
    assert case["also"].items() <= report["also"].items()


def test_the_text_shows_the_working(cli):
    flags = "--attack 1R+2W --armour 1 --range 24 --cover --effects reroll,rapid-fire"
    _, out, _ = cli("odds", "Rules Crusade", "shoot", *flags.split())
    assert out.startswith("5+ on 1R+2W to damage, 6+ to kill\n")
    for text in ("Range: −2 to the roll", "Cover: +1 to armour", "rerolls a blank", "Rapid fire"):
        assert text in out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("dice-crusade shoot --attack 25 --defence 1", '--attack: "25" is out of range'),
        ("dice-crusade shoot --attack many --defence 1", "--attack: expected a whole number"),
        ("dice-crusade shoot --attack 2", "required: --defence"),
        ("dice-crusade shoot --attack 2 --defence 1 --effects brun", "Did you mean burn"),
        ("dice-crusade shoot --attack 2 --defence 1 --hits 2 --taken 2", "already dead"),
        ("rules-crusade shoot --attack 20R+5W --armour 1", "the most is 24"),
        ("rules-crusade shoot --attack 2D6 --armour 1", "--attack: cannot read"),
        ("rules-crusade shot", 'unknown action "shot". Did you mean shoot'),
        ("rules-crusade", "name an action"),
        ("chess shoot", "unknown game"),
        (
            "iten shoot --value 2 --armour 8 --grit 4 --weapon Boltr",
            '--weapon: unknown weapon "Boltr"',
        ),
    ],
)
def test_bad_input_is_refused(cli, command, cause):
    status, out, err = cli("odds", *command.split())
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize(
    "command",
    [
        "dice-crusade melee --attacker 24 --defender 24",
        "rules-crusade melee --attacker 12R+12W --defender 24R",
    ],
)
def test_the_largest_pools_have_odds(cli, command):
    status, out, _ = cli("odds", *command.split(), "--json")
    assert status == 0
    assert "24" in json.loads(out)["outcomes"]


def test_a_weapon_is_found_by_any_of_its_names(cli):
    flags = ("odds", "iten", "shoot", "--value", 2, "--armour", 8, "--grit", 4, "--json")
    by_name = cli(*flags, "--weapon", "Bolter")
    assert by_name[0] == 0
    assert cli(*flags, "--weapon", "bolt-guns") == by_name


@pytest.mark.parametrize("game", GAMES)
def test_every_action_has_help(cli, game):
    listing = cli("odds", game, "--help")[1]
    for situation in GAMES[game].combat().situations:
        assert f"  {situation.id} " in listing
        status, out, _ = cli("roll", game, situation.id, "--help")
        assert status == 0
        assert "--seed" in out


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("dice-crusade building --attack 2", "--template"),
        ("rules-crusade building --attack 2R", "--graze stun"),
    ],
)
def test_a_flag_that_can_change_nothing_is_accepted_but_not_offered(cli, command, flags):
    words = ["odds", *command.split()]
    assert cli(*words, *flags.split()) == cli(*words)
    assert flags.split()[0] not in cli(*words, "--help")[1]
