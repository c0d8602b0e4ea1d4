"""The extra retinues' names never take over a rulebook's or a player's."""

import pytest

from crusade_manager.app.lists.files import samples
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.lists import ArmyList, Unit, add_unit
from crusade_manager.exchange.own_files.list_file import list_from_toml, list_to_toml
from crusade_manager.exchange.review.draft_lines import ReviewChoices
from crusade_manager.exchange.review.drafts import draft_of
from crusade_manager.exchange.text.forum_text import list_to_text
from crusade_manager.exchange.text.typed_text import text_source
from crusade_manager.games import GAMES, built_in, built_in_editions
from crusade_manager.games.iten.catalogue import Faction, TroopType, Weapon

EDITIONS = built_in_editions()
SERVANTS, ENEMIES = "servants-of-the-emperor", "enemies-of-man"


def editions_with(*entries):
    def load(game):
        return Edition(game, built_in(game.id), entries if game.id == "iten" else ())

    return Editions(GAMES, load)


def drafted(text, editions=EDITIONS, **choices):
    return draft_of(text_source(text, editions, "Typed"), editions, ReviewChoices(**choices))


def read(text, editions=EDITIONS, **choices):
    """The faction and the types of a list in which every name is known."""
    draft = drafted(text, editions, **choices)
    assert not draft.unresolved
    return draft.army.faction, [unit.type for unit in draft.army.units]


@pytest.mark.parametrize(
    ("text", "faction", "types"),
    [
        ("2 Guardsmen, lasgun\n3 Gangers", ENEMIES, ["fallen-guardsman", "hive-ganger"]),
        ("Space Marine Sergeant, bolter\n3 Marines", SERVANTS, ["space-marine"] * 2),
        ("Imperial Guard - 200 pts\nInquisitor, sword", SERVANTS, ["inquisitor"]),
        ("Orks\nInquisitor, sword\nArbites", SERVANTS, ["inquisitor", "adeptus-arbites"]),
        ("Captain: Inquisitor, sword", SERVANTS, ["inquisitor"]),
        ("Commissar (Interrogator), sword", SERVANTS, ["interrogator"]),
    ],
)
def test_a_list_that_the_rulebook_accounts_for_is_read_by_the_rulebook(text, faction, types):
    assert read(text) == (faction, types)


@pytest.mark.parametrize("text", ["Librarian\nTerminators", "Commander\nChaplain", "2 Gretchin"])
def test_another_games_list_stays_in_that_game(text):
    assert drafted(text).army.game == "asc"


@pytest.mark.parametrize(
    ("text", "faction", "types"),
    [
        ("Warboss, power klaw\n5 Boyz, choppas", "orks", ["warboss", "ork-boy"]),
        ("Ork Painboy, choppa\n2 Ork Stormboys", "orks", ["painboy", "stormboy"]),
        ("Commissar, sword\n5 Guardsmen", "imperial-guard", ["commissar", "imperial-guardsman"]),
        ("Overlord, warscythe\n4 Warriors", "necrons", ["necron-overlord", "necron-warrior"]),
        ("Faction: Astra Militarum\n5 Guardsmen", "imperial-guard", ["imperial-guardsman"]),
        (
            "Captain, power sword\n4 Space Marines, bolters",
            "space-marines",
            ["astartes-captain", "tactical-marine"],
        ),
        ("Faction: Astartes\nSpace Marine Sergeant", "space-marines", ["astartes-sergeant"]),
    ],
)
def test_a_shared_name_means_the_type_of_the_lists_own_retinue(text, faction, types):
    assert read(text) == (f"extra.{faction}", [f"extra.{troop}" for troop in types])


def test_choosing_the_retinue_in_the_review_reads_the_names_as_its_own():
    chosen = read("5 Gangers", game="iten", faction="extra.hive-gangs")
    assert chosen == ("extra.hive-gangs", ["extra.gang-fighter"])


def test_a_rulebooks_retinue_takes_an_ally_by_its_name_but_not_by_a_loose_alias():
    assert read("Inquisitor\nOrk Boy, Strange Ally") == (SERVANTS, ["inquisitor", "extra.ork-boy"])
    assert [match.text for _, match in drafted("Inquisitor\nSergeant").unresolved] == ["Sergeant"]


MY_ORKS = Faction(id="orks", name="Orks")
MY_BOY = TroopType(id="ork-boy", name="Ork Boy", faction="orks", aliases=("Nob",))


@pytest.mark.parametrize("head", ["", "Warboss, choppa\n", "Faction: Greenskins\n"])
@pytest.mark.parametrize("name", ["Ork Boy", "Ork Boys", "Ork Boyz", "Nob"])
def test_a_players_own_type_wins(head, name):
    assert read(f"{head}3 {name}, slugga", editions_with(MY_ORKS, MY_BOY))[1][-1] == "ork-boy"


def test_a_players_own_retinue_and_weapon_win_in_a_list_file_but_not_in_a_sample():
    editions = editions_with(MY_ORKS, MY_BOY, Weapon(id="gun", name="Deffgun"))
    text = 'game = "iten"\nfaction = "Orks"\n[[unit]]\ntype = "Ork Boy"\ngear = ["Deffgun"]'
    army = list_from_toml(text, editions)
    assert (army.faction, army.units[0].type, army.units[0].gear) == ("orks", "ork-boy", ("gun",))
    for sample in samples(editions, "iten", extra=True):
        assert editions["iten"].price(sample).legal
        assert list_from_toml(list_to_toml(sample, editions), editions) == sample


@pytest.mark.parametrize("faction", [SERVANTS, "extra.space-marines"])
def test_every_type_comes_back_from_a_file_whoever_shares_its_name(faction):
    army = ArmyList(game="iten", name="Everyone", faction=faction, limit=200)
    for troop in EDITIONS["iten"].catalogue.all(TroopType):
        army = add_unit(army, Unit(type=troop.id, gear=troop.usual_gear))
    assert list_from_toml(list_to_toml(army, EDITIONS), EDITIONS) == army
    assert drafted(list_to_text(army, EDITIONS)).army == army


def test_no_extra_types_name_starts_like_a_rulebooks_entry():
    """Its line in an exported list would be read as that type, with a name after it."""
    catalogue = EDITIONS["iten"].catalogue
    for troop in filter(lambda troop: troop.is_extra, catalogue.all(TroopType)):
        assert read(f"Game: iten\nInquisitor\n- {troop.name}: Sword")[1][-1] == troop.id
