import io
import zipfile

import pytest

from crusade_manager.core.errors import Refusal
from crusade_manager.exchange.archives import MAX_UNZIPPED
from crusade_manager.exchange.rosters.battlescribe import read_roster
from tests.exchange.roster_xml import PATROL, roster, selection, weapon


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, contents in members.items():
            archive.writestr(name.replace("_", "."), contents)
    return data.getvalue()


def models(*selections):
    return [
        (model.count, model.name, *(f"{u.count} {u.text}" for u in model.upgrades))
        for model in read_roster(roster(*selections)).models
    ]


def test_a_groups_weapons_are_shared_out_and_unlike_models_part_company():
    marines = selection("model", "Marine", weapon("Boltgun", 3), weapon("Flamer"), number=4)
    squad = selection("unit", "Squad", marines, weapon("Frag &amp; Krak grenades"))
    grenades = ("1 Frag grenades", "1 Krak grenades")
    assert sorted(models(squad)) == [
        (1, "Marine", "1 Flamer", *grenades),
        (3, "Marine", "1 Boltgun", *grenades),
    ]


def test_a_unit_is_a_figure_if_it_has_no_models_or_leads_them():
    servants = selection("model", "Servant", weapon("Club", 2), number=2)
    priest = selection("unit", "Priest", servants, weapon("Mace"), profile="Unit")
    hero = selection("unit", "Hero", weapon("Sword"))
    assert models(selection("unit-group", "Court", priest, hero)) == [
        (1, "Priest", "1 Mace"),
        (2, "Servant", "1 Club"),
        (1, "Hero", "1 Sword"),
    ]


def test_an_upgrade_with_a_figures_profile_is_a_model():
    troops = selection("upgrade", "Trooper", weapon("Lasgun", 5), number=5, profile="Unit")
    assert models(selection("unit", "Squad", troops)) == [(5, "Trooper", "1 Lasgun")]


@pytest.mark.parametrize(
    "data", [PATROL.encode("utf-16"), zipped(any_ros=PATROL)], ids=["ros", "rosz"]
)
def test_each_model_and_weapon_says_how_it_was_matched(read, data):
    draft = read(data, "patrol.rosz")
    assert [(u.count, u.name) for u in draft.army.units] == [(1, "Kade"), (3, ""), (1, "")]
    assert {(m.text, m.how, m.entry) for line in draft.lines for m in line.matches} == {
        ("Sergeant", "alias", "extra.astartes-sergeant"),
        ("Marine", "alias", "extra.tactical-marine"),
        ("Relic chainsword", "closest", "chainsword"),
        ("Boltgun", "alias", "bolter"),
        ("Zap stick", "unknown", ""),
        ("Chapter Colours", "not-gear", ""),
    }
    assert "Left out, as they hold no models: Battle Size." in map(str, draft.remarks)


def test_a_chaos_armys_marines_are_its_own(read):
    lord = selection("model", "Chaos Lord", selection("upgrade", "Warlord"))
    text = roster(lord, selection("model", "Marine w/ boltgun"), army="Chaos Space Marines")
    army = read(text, "a.ros").army
    assert army.faction == "enemies-of-man"
    assert [(u.type, u.leader) for u in army.units] == [
        ("chaos-agent", True),
        ("chaos-space-marine", False),
    ]


def test_a_model_like_nothing_in_the_game_gets_a_stand_in(read):
    draft = read(roster(selection("model", "Gribbly", number=7), army="Gribblies"), "a.ros")
    assert [(unit.count, unit.name) for unit in draft.army.units] == [(7, "Gribbly")]
    assert "stand-in" in [remark.code for remark in draft.remarks]


BROKEN = {
    "line 2: not valid XML": PATROL[:300],
    "holds <catalogue>, not <roster>": "<catalogue/>",
    "may not hold a DOCTYPE": '<!DOCTYPE roster [<!ENTITY a "b">]><roster>&a;</roster>',
    "nested more than": "<roster>" + "<a>" * 5000 + "</a>" * 5000 + "</roster>",
    "holds no models": roster(),
    "number: expected a whole number": roster(selection("model", "Marine", number="many")),
    "holds 2 rosters": zipped(a_ros=PATROL, b_ros=PATROL),
    "damaged": zipped(a_ros=PATROL)[:-30],
}


@pytest.mark.parametrize("message", BROKEN)
def test_a_broken_roster_is_refused(read, message):
    with pytest.raises(Refusal, match=message):
        read(BROKEN[message], "a.rosz")


def test_unzipping_is_bounded(read):
    with pytest.raises(Refusal, match="too large when unzipped"):
        read(zipped(a_ros=bytes(MAX_UNZIPPED + 1)), "a.rosz")
