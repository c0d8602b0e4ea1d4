import json
from pathlib import Path

SAMPLES = Path(__file__).parents[2] / "resources" / "samples"


def test_bots_play_a_league_to_its_end_as_one_step(cli):
    cli("campaign", "new", "Winter", "--game", "iten", "--rules", "conquest", "--rounds", 2)
    cli("campaign", "join", "Winter", SAMPLES / "iten" / "the-quiet-hand.toml")
    _, out, _ = cli("campaign", "join", "Winter", SAMPLES / "iten/the-ninth-sore.toml", "--bot")
    assert "The Ninth Sore joined as a bot" in out

    status, out, _ = cli("campaign", "play", "Winter", "--seed", 3, "--json")
    played = json.loads(out)
    assert (status, played["games"], played["ended"]) == (0, 2, True)
    assert {side["name"] for side in played["sides"] if side["bot"]} == {"The Ninth Sore"}
    assert all(result["attacker"] for result in played["results"])
    assert "ended already" in cli("campaign", "play", "Winter")[2]

    assert cli("campaign", "undo", "Winter")[1] == "Undone: Bots play the season\n"
    assert "Round 2: " in cli("campaign", "play", "Winter", "--seed", 3)[1]
    assert json.loads(cli("campaign", "show", "Winter", "--json")[1]) == played


def test_an_assault_takes_no_bot_side(cli):
    cli("campaign", "new", "Hive", "--game", "asc")
    army = next((SAMPLES / "asc").glob("*.toml"))
    status, _, error = cli("campaign", "join", "Hive", army, "--bot")
    assert status == 2
    assert "--bot is for leagues" in error


def test_a_forecasts_first_season_is_the_one_that_its_seed_plays(cli):
    cli("campaign", "new", "Winter", "--game", "iten", "--rules", "veterans", "--rounds", 1)
    assert "two sides" in cli("campaign", "forecast", "Winter")[2]
    for name in ("the-quiet-hand", "the-ninth-sore"):
        cli("campaign", "join", "Winter", SAMPLES / "iten" / f"{name}.toml")
    for flag in ("--runs", "--jobs"):
        status, _, error = cli("campaign", "forecast", "Winter", flag, 0)
        assert (status, flag in error) == (2, True)
    forecast = ("campaign", "forecast", "Winter", "--runs", 1, "--seed", 3)
    found = json.loads(cli(*forecast, "--json")[1])
    assert found["values"]["The Quiet Hand"] == [
        {"round": 1, "likely": 196, "low": 196, "high": 196}
    ]
    first = cli(*forecast)[1].splitlines()[2]
    champion = json.loads(cli("campaign", "play", "Winter", "--seed", 3, "--json")[1])["champion"]
    assert (found["runs"], found["champions"][champion]) == (1, 1)
    assert first.split("  ")[:2] == [champion, " 100%"]
