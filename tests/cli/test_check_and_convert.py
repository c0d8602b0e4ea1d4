import json

import pytest

from crusade_manager.core.resources import toml_files
from crusade_manager.games import GAMES
from tests.exchange.roster_xml import PATROL

TYPED = "The Hand\nVell (Inquisitor): Bolter, 1 Psyker Power @ 40 pts\n3 x Stormtroopers: Hellgun\n"


@pytest.fixture
def typed(tmp_path):
    path = tmp_path / "typed.txt"
    path.write_text(TYPED)
    return path


def test_check_gives_prices_and_keeps_notes_apart_from_problems(cli, typed):
    status, out, err = cli("check", typed, "--json")
    report = json.loads(out)
    assert (status, report["legal"], report["total"], report["limit"]) == (0, True, 101, 200)
    units = [(unit["name"], unit["count"], unit["each"]) for unit in report["units"]]
    assert units == [("Vell", 1, 44), ("Stormtrooper", 3, 19)]
    assert (report["problems"], [note["unit"] for note in report["notes"]]) == ([], [1])
    assert [r["place"] for r in report["remarks"] if r["code"] == "price-differs"] == ["line 2"]
    assert f"{typed}: line 2: Vell is stated at 40, but costs 44." in err


def test_an_illegal_list_is_itemised_and_exits_with_1(cli, typed):
    typed.write_text(TYPED + "Limit: 100\n")
    status, out, _ = cli("check", typed)
    assert status == 1
    assert "Grit: 16 pts · FV: 4 pts · SV: 4 pts" in out
    assert "Problem: 1 point over the limit of 100." in out
    assert cli("convert", typed, typed.with_suffix(".toml"))[0] == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_chain_of_conversions_changes_nothing(cli, tmp_path, game):
    path = first = toml_files("samples", game)[0]
    for name in ("a.csv", "b.txt", "c.XLSX", "d.toml"):
        assert cli("convert", path, tmp_path / name)[::2] == (0, "")
        path = tmp_path / name
    assert cli("check", path, "--json") == cli("check", first, "--json")


def test_a_refused_conversion_leaves_the_target_alone(cli, typed, tmp_path):
    target = tmp_path / "kept.toml"
    target.write_text("kept")
    typed.write_text(TYPED + "Interrogator: Boltr\n")
    status, out, err = cli("convert", typed, target)
    assert (status, out, target.read_text()) == (2, "", "kept")
    assert f'{typed}: line 4: unknown item "Boltr". Did you mean Bolter' in err


def test_an_unknown_extension_is_refused(cli, typed, tmp_path):
    status, _, err = cli("convert", typed, tmp_path / "list.ros")
    assert (status, (tmp_path / "list.ros").exists()) == (2, False)
    assert ".toml, .txt, .csv, .xlsx, .md, .html or .png" in err


def test_a_roster_comes_in_whole_and_says_what_was_left_out(cli, tmp_path):
    (tmp_path / "patrol.ros").write_text(PATROL)
    _, out, err = cli("check", tmp_path / "patrol.ros", "--json")
    assert json.loads(out)["figures"] == 5
    assert "Line Squad, Marine: Left out: Zap stick." in err
