"""Sets of terms in the library and in files, and the terms of an imported campaign."""

import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from crusade_manager.app.campaigns import store, transfer
from crusade_manager.app.campaigns.league import saved_terms
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.terms import TermsController
from crusade_manager.app.library import backups
from crusade_manager.app.workspace import Document
from crusade_manager.core.dice import Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.exchange.own_files.terms_file import set_from_table
from crusade_manager.league import outcomes
from crusade_manager.league.growth_terms import GrowthTerms
from crusade_manager.league.scenarios import Scenario
from crusade_manager.league.tables import RollTable, Row
from tests.app.campaigns.test_campaign_files import damaged
from tests.league.club import HAND, sample_lists

MANUAL = Path(__file__).parents[4] / "docs" / "manual" / "veterans.md"
EXAMPLE = re.search(r"```toml\n(format = 1\nterms.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
GAMES = ["iten", "rules-crusade", "dice-crusade"]


def league(workspace, name="Winter", game="iten", **terms):
    campaign = store.create(workspace, name, game, 200, **terms)
    return TermsController(LeagueController(workspace, campaign))


def one_row(**effects):
    row = Row(**{"low": 1, "high": 6, "name": "Fame"} | effects)
    return RollTable(id="own-1", name="Rumours", dice="D6", rows=(row,))


def imported(workspace, tmp_path, text):
    (tmp_path / "club.toml").write_text(text, "utf-8")
    key = saved_terms.import_set(workspace, tmp_path / "club.toml", "iten")
    return saved_terms.saved(workspace, "iten")[key]


def full_league(workspace, game):
    terms = league(workspace, game=game, rounds=4, dates=("2027-01-07",), notes='No "proxies"\nŁ')
    terms.switch_parts("veterans")
    terms.set_field("income_win", 40)
    counter = terms.add_counter("Blood, sweat", False)
    terms.save_table(one_row(counters={counter.id: 2}, text="Talk"))
    for table in (terms.built_in("advances"), terms.built_in("scars")):
        terms.save_table(replace(table, rows=(replace(table.rows[0], misses=1), *table.rows[1:])))
    usual = next(iter(terms.league.context.scenarios.values()))
    terms.league.save_scenario(Scenario(id="own-1", name="Night Raid", kill_vp=2))
    terms.league.save_scenario(replace(usual, victory="The last one standing"))
    return terms


@pytest.mark.parametrize("game", GAMES)
def test_a_set_goes_through_its_file_into_a_new_league_whole(workspace, tmp_path, game):
    terms = full_league(workspace, game)
    key = terms.save_as("Club")
    saved_terms.export_set(workspace, saved_terms.saved(workspace, game)[key], tmp_path / "c.toml")
    saved_terms.remove(workspace, key)
    key = saved_terms.import_set(workspace, tmp_path / "c.toml", game)
    offer = saved_terms.offers(workspace, game)[key]
    spring = saved_terms.start_league(workspace, "Spring", offer.term_set, 200, 4)
    assert spring.state.terms == replace(terms.terms, dates=())
    assert spring.state.scenarios == terms.league.league.scenarios
    assert spring.journal.undo_label == ""
    assert offer.about == "Veterans, scoring 3–1–0, with 3 tables, 1 counter and 2 scenarios."


def test_the_manuals_file_is_read_and_never_replaces_a_namesake(workspace, tmp_path):
    terms = imported(workspace, tmp_path, EXAMPLE).terms
    assert (terms.win, terms.draw, terms.options) == (2, 1, ("flat-run",))
    assert terms.growth_terms.tables[0].rows[1].counters == {terms.growth_terms.counters[0].id: 1}
    assert imported(workspace, tmp_path, EXAMPLE).name == "Thursday club"
    changed = imported(workspace, tmp_path, EXAMPLE.replace("win = 2", "win = 5"))
    assert changed.name == "Thursday club (2)"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"iten"', '"dice-crusade"', "for Dice Crusade, not for In the Emperor's Name"),
        ("format = 1", "format = 2", "newer version"),
        ("terms =", "name =", "not a set of terms"),
        ("Reputation +1", "Hits +1", 'Rumours: Talk of the town: unknown stat or counter "Hits"'),
        ("Reputation +1", "Jump Pack", 'unknown ability or effect "Jump Pack"'),
        ("Reputation +1", "FV +1", "a side's table"),
        ("Flat Run", "Fast Run", "Did you mean Flat Run"),
        ("1 to 4", "1 to 3", "no row for a roll of 4"),
        ("1 to 4", "2 Mar", "write a number or a range"),
        ('"D6"', '"D100"', "cannot read"),
        ("scars = true", 'advance_at = "7, 3"', "rising numbers"),
        ("win = 2", "wins = 2", "Did you mean win"),
        ('name = "Reputation"', 'name = "grit"', "already a stat or a counter"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(workspace, tmp_path, old, new, cause):
    with pytest.raises(Refusal, match=f"club.toml: .*{re.escape(cause)}"):
        imported(workspace, tmp_path, EXAMPLE.replace(old, new))
    assert saved_terms.saved(workspace, "iten") == {}


def test_a_file_may_not_leave_an_effect_in_doubt(workspace, tmp_path):
    text = EXAMPLE.replace("for_side = true", "").replace("Reputation +1", "Grit +1")
    with pytest.raises(Refusal, match='Write it like "Grit better"'):
        imported(workspace, tmp_path, text)


def test_a_damaged_file_is_read_or_refused(workspace, tmp_path):
    terms, random = full_league(workspace, "dice-crusade"), Random(1)
    key = terms.save_as("Club")
    saved_terms.export_set(
        workspace, saved_terms.saved(workspace, "dice-crusade")[key], tmp_path / "c"
    )
    whole, options = (
        tomllib.loads((tmp_path / "c").read_text("utf-8")),
        terms.league.context.options,
    )
    for _ in range(150):
        with suppress(Refusal):
            assert set_from_table(damaged(whole, random), workspace.editions, options, 200).terms


def test_loading_keeps_the_season_and_the_numbers_of_a_namesake_counter(workspace, tmp_path):
    terms = league(workspace, rounds=3, dates=("2027-01-07",))
    terms.league.join(sample_lists()[HAND])
    debt, fame = terms.add_counter("Debt", True), terms.add_counter("Reputation", True)
    table = one_row(counters={debt.id: 7, fame.id: 2})
    context = terms.league.context
    terms.league.add(
        "Roll", outcomes.roll_on_table(Seeded(1), context, table, context.league.side(1), None)
    )
    terms.league.save_scenario(Scenario(id="own-1", name="Night Raid"))
    before = terms.terms
    more = '[[counter]]\nname = "Luck"\n[[scenario]]\nname = "Ambush"\n'
    term_set = imported(workspace, tmp_path, EXAMPLE + more)
    terms.load(term_set)
    held = terms.league.league.side(1).counters
    assert {c.name: held.get(c.id, 0) for c in terms.growth.counters} == {
        "Reputation": 2,
        "Luck": 0,
    }
    assert terms.growth.tables[0].rows[1].counters == {fame.id: 1}
    assert (terms.terms.win, terms.terms.rounds, terms.terms.dates) == (2, 3, before.dates)
    assert [s.name for s in terms.league.league.scenarios.values()] == ["Night Raid", "Ambush"]
    with pytest.raises(Refusal, match="these terms already"):
        terms.load(term_set)
    terms.league.undo()
    assert (terms.terms, len(terms.league.league.scenarios)) == (before, 1)


def test_a_set_whose_ability_has_gone_is_refused(workspace):
    terms = league(workspace, growth_terms=GrowthTerms(tables=(one_row(abilities=("wings",)),)))
    with pytest.raises(Refusal, match='Rumours: Fame: the ability "wings" is missing'):
        terms.save_as("Club")


def test_sets_are_backed_up_listed_and_checked(workspace, cli, tmp_path):
    league(workspace).save_as("Club")
    backup = json.loads(cli("library", "backup", "--json")[1])["backup"]
    assert backups.described(Path(backup)) == "1 campaign and 1 set of terms"
    assert json.loads(cli("library", "show", "--json")[1])["terms"] == [{"name": "Club"}]
    assert "and 1 set of terms." in cli("library", "check")[1]
    workspace.commit("Spoil", [Document("x", saved_terms.TERMS, '{"name": "Half"}')])
    assert cli("library", "check")[0] == 2


def test_terms_are_not_taken_for_a_list(cli, tmp_path):
    (tmp_path / "club.toml").write_text(EXAMPLE, "utf-8")
    assert "Import them in New campaign" in cli("check", tmp_path / "club.toml")[2]


@pytest.mark.parametrize(
    ("growth", "cause"),
    [
        ({"tables": (one_row(high=3),)}, "no row for a roll of 4–6"),
        ({"tables": (replace(one_row(), dice="9D99"),)}, "cannot read"),
        ({"tables": (one_row(stats={"hits": 1}),)}, 'unknown stat "hits"'),
        ({"tables": (one_row(counters={"gone": 1}),)}, "a counter that does not exist"),
        ({"tables": (one_row(misses=-1),)}, "out of range"),
        ({"advance_at": "7, 3"}, "rising numbers"),
        ({"underdog_percent": -5}, "out of range"),
    ],
)
def test_a_campaign_with_impossible_terms_is_not_imported(workspace, tmp_path, growth, cause):
    campaign = league(workspace, growth_terms=GrowthTerms(**growth)).league.campaign
    transfer.export_campaign(workspace, campaign, tmp_path / "w.crusade")
    with pytest.raises(Refusal, match=f"terms: .*{cause}"):
        transfer.read_campaign(workspace, tmp_path / "w.crusade")


def test_a_campaign_with_an_impossible_date_is_not_imported(workspace, tmp_path):
    campaign = league(workspace, dates=("", "2027-02-30")).league.campaign
    transfer.export_campaign(workspace, campaign, tmp_path / "w.crusade")
    with pytest.raises(Refusal, match='"2027-02-30" is not a date'):
        transfer.read_campaign(workspace, tmp_path / "w.crusade")
