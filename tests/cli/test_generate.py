import json

import pytest

from crusade_manager.app.rules.faction_copies import store_copy


@pytest.mark.parametrize(
    ("game", "faction", "limit"),
    [
        ("iten", "orks", 200),
        ("asc", "Tyranids", 400),
        ("rules-crusade", "Pale Brood", 150),
        ("dice-crusade", "free company", 300),
    ],
)
def test_a_seed_gives_one_legal_list(cli, tmp_path, game, faction, limit):
    paths = [tmp_path / f"{name}.toml" for name in "abc"]
    for path, seed in zip(paths, (7, 7, 8), strict=True):
        flags = ("--faction", faction, "--limit", limit, "--seed", seed, "-o", path, "--json")
        status, out, _ = cli("generate", game, *flags)
        checked = json.loads(cli("check", path, "--json")[1])
        assert (status, checked["legal"], checked["limit"]) == (0, True, limit)
        assert json.loads(out)["total"] == checked["total"] >= 0.9 * limit
    assert paths[0].read_bytes() == paths[1].read_bytes() != paths[2].read_bytes()


def test_a_list_of_the_players_own_faction_opens_without_the_library(cli, workspace, tmp_path):
    store_copy(workspace, "iten", workspace.editions["iten"].catalogue["enemies-of-man"])
    path = tmp_path / "own.toml"
    assert cli("generate", "iten", "--faction", "Enemies of Man copy", "-o", path)[0] == 0
    assert cli("--library", tmp_path / "none.sqlite", "check", path)[0] == 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--faction", "Enemies of Man", "--limit", 20), "no legal retinue fits in 20 points"),
        (("--faction", "Enemies of Man", "--limit", 0), "limit: 0 is out of range"),
        (("--faction", "Enemies of Mann"), "Did you mean Enemies of Man"),
    ],
)
def test_a_refusal_names_the_cause_and_writes_nothing(cli, tmp_path, flags, message):
    status, _, error = cli("generate", "iten", *flags, "-o", tmp_path / "out.toml")
    assert (status, message in error, (tmp_path / "out.toml").exists()) == (2, True, False)
