"""A roster's way to the shelf and on to a list, without a window."""

import pytest
from msgspec.structs import replace

from crusade_manager.app.imports.review import FIXES, review_text
from crusade_manager.app.imports.storing import bring_in
from crusade_manager.app.miniatures.game_shelf import game_shelf
from crusade_manager.app.miniatures.list_suggestions import suggest_lists
from crusade_manager.app.miniatures.miniature_links import shelf_offers
from crusade_manager.app.miniatures.roster_suggestions import suggest_from_roster
from crusade_manager.app.miniatures.store import add_miniatures, save_miniature, shelf
from crusade_manager.app.miniatures.type_suggestions import types_in_name
from crusade_manager.app.rules.army_draft import ArmyDraft
from crusade_manager.core.miniatures import with_counts_as
from tests.exchange.roster_xml import PATROL, WAAAGH, model, roster


def shelving(workspace, text=WAAAGH):
    review = review_text(workspace, text)
    review.shelve_and_build()
    return review


def owned(workspace):
    return sum(miniature.count for miniature in shelf(workspace).values())


def suggested(workspace, text):
    shelved = bring_in(workspace, [shelving(workspace, text)]).build_from
    edition = workspace.editions["iten"]
    blank = edition.rules.new_list(edition.catalogue, "Built", shelved.faction)
    return suggest_from_roster(edition, blank, shelf(workspace), shelved)


def test_only_a_roster_that_is_over_the_usual_limit_is_a_collection(workspace):
    texts = (WAAAGH, PATROL, "90 Stormtroopers")
    assert [review_text(workspace, text).smaller_limit for text in texts] == [200, 0, 0]


def test_an_unknown_name_goes_to_the_notes_and_is_asked_about_again(workspace):
    bring_in(workspace, [shelving(workspace)])
    assert "Not matched: Zappy wotsit" in [each.notes for each in shelf(workspace).values()]
    assert (workspace.setting(FIXES, {}), review_text(workspace, WAAAGH).unknown_names) == ({}, 1)


def test_a_roster_is_known_again_however_its_miniatures_have_been_changed(workspace):
    bring_in(workspace, [shelving(workspace)])
    for key, each in shelf(workspace).items():
        bare = replace(each.model, gear=())
        save_miniature(workspace, key, replace(each, name="Mine", painted=True, model=bare), "Edit")
    before, again = shelf(workspace), shelving(workspace)
    assert again.owned_already == 59
    assert bring_in(workspace, [again]).build_from.miniatures == before.keys()
    assert shelf(workspace) == before


def test_a_roster_that_has_grown_adds_only_the_difference(workspace):
    bring_in(workspace, [shelving(workspace)])
    imported = bring_in(workspace, [shelving(workspace, WAAAGH.replace('"10"', '"13"'))])
    assert imported.message == "Imported 3 miniatures. The shelf had the other 59 already."
    assert owned(workspace) == 62


def test_one_roster_twice_in_one_import_comes_in_once(workspace):
    bring_in(workspace, [shelving(workspace), shelving(workspace)])
    assert owned(workspace) == 59


def test_miniatures_that_came_from_no_roster_are_known_by_name_and_kit(workspace):
    miniatures = bring_in(workspace, [shelving(workspace)]).miniatures.values()
    workspace.undo()
    add_miniatures(workspace, "Add", [replace(each, in_roster="") for each in miniatures])
    assert shelving(workspace).owned_already == 59


def test_miniatures_that_are_shelved_for_another_game_gain_a_type_in_this_one(workspace):
    bring_in(workspace, [shelving(workspace)])
    for key, each in shelf(workspace).items():
        save_miniature(workspace, key, with_counts_as(each, "iten", None), "Edit")
    assert suggested(workspace, WAAAGH).suggestions
    assert owned(workspace) == 59


@pytest.mark.parametrize(
    ("weapons", "gear"),
    [
        (["Hellgun", "Frag grenades"], {"carapace-armour", "hellgun"}),
        (["Zap stick"], {"carapace-armour", "hellgun"}),
        (["Lasgun"], {"carapace-armour", "hellgun"}),
        (["Flamer", "Knife"], {"carapace-armour", "flamethrower", "combat-knife"}),
    ],
    ids=["barred", "unknown", "lacks what it must carry", "legal"],
)
def test_a_list_refits_figures_and_leaves_their_miniatures_alone(workspace, weapons, gear):
    troopers = model("Stormtrooper", *weapons, number=20)
    found = suggested(workspace, roster(model("Inquisitor"), troopers, army="Inquisition"))
    best = found.suggestions[0]
    assert best.priced.legal
    assert [set(u.gear) for u in best.army.units if u.type == "stormtrooper"] == [gear]
    assert workspace.undo_label == "Import Patrol"


@pytest.mark.parametrize("leaders", [["Warboss", "Gorzag"], ["Gorzag"]])
def test_a_stand_in_is_fielded_only_if_the_list_needs_it(workspace, leaders):
    heroes = [model(name, "Choppa", categories=["Character"]) for name in leaders]
    found = suggested(workspace, roster(*heroes, model("Boy", "Choppa", number=9), army="Orks"))
    names = {unit.name for each in found.suggestions for unit in each.army.units}
    assert found.suggestions
    assert ("Gorzag" in names) == (leaders == ["Gorzag"])


def test_a_leader_is_split_from_a_group_of_like_miniatures(workspace):
    found = suggested(workspace, roster(model("Nob", "Choppa", number=20), army="Orks"))
    leader, others = found.suggestions[0].army.units
    assert (leader.count, others.count > 2, found.suggestions[0].priced.legal) == (1, True, True)


def test_squads_that_are_alike_share_one_record(workspace):
    bring_in(workspace, [shelving(workspace)])
    assert sorted(m.count for m in shelf(workspace).values() if m.name == "Ork Boy") == [2, 36]


def offered(workspace, faction):
    edition = workspace.editions["iten"]
    return shelf_offers(workspace, edition, edition.rules.new_list(edition.catalogue, "", faction))


def test_a_rosters_vehicles_follow_its_figures_and_keep_to_their_army(workspace):
    bring_in(workspace, [shelving(workspace)])
    assert {each.name for each in offered(workspace, "extra.orks")[-2:]} == {
        "Trukk",
        "Scrap Stomper",
    }
    assert offered(workspace, "extra.dark-eldar") == ()


def test_a_copied_retinue_uses_the_originals_miniatures_even_under_new_names(workspace):
    bring_in(workspace, [shelving(workspace)])
    draft = ArmyDraft(workspace, "iten", "extra.orks")
    draft.name = "Goffs"
    draft.set_cells({(0, "name"): "Goff Boss"})
    draft.create()
    edition = workspace.editions["iten"]
    goffs = edition.catalogue.find("Goffs", "faction").id
    assert len(offered(workspace, goffs)) == len(shelf(workspace))
    blank = edition.rules.new_list(edition.catalogue, "", goffs)
    owned = game_shelf(workspace.editions, shelf(workspace), "iten", goffs)
    found = suggest_lists(edition, blank, owned, work=2000)
    assert found.suggestions[0].priced.legal
    assert [edition.catalogue[m.model.type].name for m in owned.values()].count("Goff Boss") == 1
    assert [troop.id for troop in types_in_name(edition, "weirdboy")] == ["extra.weirdboy"]
    assert [troop.faction for troop in types_in_name(edition, "goffs weirdboy")] == [goffs]


def test_a_psyker_is_given_a_power_that_suits_it(workspace):
    (weirdboy,) = (m for m in suggested(workspace, WAAAGH).models.values() if m.powers)
    assert weirdboy.powers == ("warpfire",)


def test_the_review_suggests_what_the_army_may_have(workspace):
    tank = model("Ravager", "Dark lance", "Dark lance", categories=["Vehicle"])
    review = review_text(workspace, roster(model("Wych", "Thump Gun"), tank, army="Drukhari"))
    wych, ravager = review.draft.lines
    suited = {entry.name for entry in review.suited(wych.items[0])}
    assert {"Splinter Rifle", *(e.name for e in review.closest(wych.items[0]))} <= suited
    assert "Kroot Gun" not in suited
    assert {review.catalogue.kind_of(e).key for e in review.closest(ravager.type)} == {"vehicle"}
    assert review.new_entry(ravager.type).hard_points == 2


def test_the_first_suggestion_is_the_warboss_with_the_rank_and_file(workspace):
    units = suggested(workspace, WAAAGH).suggestions[0].army.units
    assert units[0].type == "extra.warboss"
    assert {unit.type for unit in units[1:]} <= {"extra.ork-boy", "extra.gretchin"}
