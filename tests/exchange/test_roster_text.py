"""Text that other builders export."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from crusade_manager.app.lists.files import samples
from crusade_manager.core.errors import Refusal
from crusade_manager.exchange.formats import WRITABLE, pasted_source
from crusade_manager.exchange.review.drafts import draft_of
from crusade_manager.exchange.rosters.roster_reading import is_roster
from crusade_manager.exchange.rosters.roster_text import read_roster_text

SAMPLES = Path(__file__).parent / "imports"
LEADER = (1, "inquisitor", "bolt-pistol")
FOUR = [LEADER, (3, "stormtrooper", "hellgun")]
SIX = [LEADER, (1, "stormtrooper", "hellgun"), FOUR[1], (1, "stormtrooper", "flamethrower")]
EXPORTS = {
    "official-app.txt": FOUR,
    "battlescribe-text.txt": FOUR,
    "tournament.txt": SIX,
    "new-recruit.txt": SIX,
}
PASTINGS = {
    "as it is": lambda text: text,
    "from Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "from a web page": lambda text: text.replace("  ", "\u00a0 ").replace("\n", "\n\n"),
    "without indents": lambda text: re.sub(r"(?m)^ +", "", text),
    "coloured": lambda text: re.sub(r"(?m)^.+", "\x1b[31m\\g<0>\x1b[0m", text),
    "quoted": lambda text: re.sub(r"(?m)^", "> ", text),
    "in a chat": lambda text: f"What do you think?\n```\n{text}```\nThanks",
}
APP = """Dusk Patrol (1,000 points)

Space Marines
Incursion (1,000 points)

Attached Unit 1

Warden (80 points)
• Attached as: Leader (Character)
  • Warlord
  • 1x Bolt pistol
    2x Chainsword
  • Enhancement: Old Lantern

OTHER DATASHEETS

Wardens of the Gate (90 points)
  • 1x Keyholder
    • 1x Club
  • 4x Doorkeeper
    • 3x Boltgun
      1x Flamer

Mauler (120 points)
  • 1x Armoured tracks
    2x Mauler cannon
"""
TOURNAMENT = "+ FACTION KEYWORD: Imperium - Night Watch\n\n"
BATTLESCRIBE = "++ Patrol (Imperium) [9 PL, 120pts] ++\n+ HQ +\n"
NEW_RECRUIT = "# ++ Army Roster ++ [170 pts]\n## Infantry [170 pts]\n"


def units(draft):
    return [(unit.count, unit.type, unit.gear[-1]) for unit in draft.army.units]


def models(text):
    assert is_roster(text)
    return [
        (m.count, m.name, *(f"{u.count} {u.text}" for u in m.upgrades if u.kind != "other"))
        for m in read_roster_text(text).models
    ]


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_comes_in_as_a_file_and_however_it_is_pasted(read, editions, name):
    text = (SAMPLES / name).read_text("utf-8")
    draft = read(text.encode("utf-16"), name)
    assert (units(draft), draft.army.units[0].leader) == (EXPORTS[name], True)
    for how, pasted in PASTINGS.items():
        source = pasted_source(pasted(text), editions, "Pasted")
        assert (how, source.roster) == (how, True)
        assert (how, units(draft_of(source, editions))) == (how, EXPORTS[name])


@pytest.mark.parametrize("how", PASTINGS)
def test_the_apps_title_size_and_gear_are_no_models(how):
    assert models(PASTINGS[how](APP)) == [
        (1, "Warden", "1 Bolt pistol", "2 Chainsword"),
        (1, "Keyholder", "1 Club"),
        (1, "Doorkeeper", "1 Flamer"),
        (3, "Doorkeeper", "1 Boltgun"),
        (1, "Mauler", "1 Armoured tracks", "2 Mauler cannon"),
    ]


def test_the_app_gives_a_name_an_army_and_a_vehicle_and_says_what_it_left_out(read):
    draft = read(APP)
    assert draft.army.name == "Dusk Patrol"
    assert {(line.type.entry, line.stands_in) for line in draft.lines} == {
        ("extra.tactical-marine", False),
        ("custom-vehicle", True),
    }
    assert any("Enhancement: Old Lantern" in remark.message for remark in draft.remarks)


def test_bullets_that_lost_their_indents_are_told_apart_by_name_with_a_remark(read):
    text = TOURNAMENT + "Sentries (50 pts)\n• 1x Corporal\n• 1x Club\n• 4x Sentry\n• 4x Lasgun\n"
    assert models(text) == [(1, "Corporal", "1 Club"), (4, "Sentry", "1 Lasgun")]
    assert any("Check the counts" in remark.message for remark in read(text).remarks)


def test_battlescribe_gives_totals_and_nests_both_gear_and_models():
    text = BATTLESCRIBE + (
        "Captain [5 PL, -1CP, 95pts]: Jump Pack [25pts]\n"
        ". Shield and blade: Blade, Shield\n"
        "Priest [50pts]: Mace\n"
        ". 2x Servant: 4x Knife\n"
        "+ Troops +\n"
        "Gate Squad [60pts]\n"
        ". A: two with guns\n"
        ". . 2x Sentry: 2x Lasgun\n"
        ". Sentry w/ special weapon: Flamer\n"
        "Levies [40pts]: 20x Levy, Club\n"
    )
    assert models(text) == [
        (1, "Captain", "1 Jump Pack", "1 Blade", "1 Shield"),
        (1, "Priest", "1 Mace"),
        (2, "Servant", "2 Knife"),
        (2, "Sentry", "1 Lasgun"),
        (1, "Sentry w/ special weapon", "1 Flamer"),
        (20, "Levy", "1 Club"),
    ]


def test_new_recruit_gives_one_figures_gear_and_its_captions_are_no_gear():
    text = NEW_RECRUIT + (
        "Thugs [60 pts]:\n"
        "• 1x Boss: Club\n"
        "  1 club, 7 knives\n"
        "• 2x Thug: 2x Knife, Pistol\n"
        "Mauler [110 pts]: 2 cannons (2x Lascannon)\n"
    )
    assert models(text) == [
        (1, "Boss", "1 Club"),
        (2, "Thug", "2 Knife", "1 Pistol"),
        (1, "Mauler", "2 Lascannon"),
    ]
    assert read_roster_text(text).settings == ("1 club, 7 knives",)


def test_a_tournament_list_may_have_its_loadouts_on_the_units_line():
    text = TOURNAMENT + "10x Sentries (90 pts): 9 with Lasgun, 2x Knife, 1 with Flamer\n"
    assert models(text) == [(9, "Sentries", "1 Lasgun", "2 Knife"), (1, "Sentries", "1 Flamer")]


@pytest.mark.parametrize(
    ("lines", "count", "remark"),
    [
        ("5x Sentries (9 pts)\n• 3x Sentry: Lasgun", 5, "has 5 models, but describes 3"),
        ("2x Sentries (9 pts)\n• 3x Sentry: Lasgun", 3, "2 models, but describes 3"),
        ("4x Sentries (9 pts)\n• 4x Sentry\n    3 with Lasgun", 4, "with loadouts for 3"),
        ("Sentries (9 pts): Lasgun", 1, "gives no models for Sentries"),
    ],
)
def test_counts_that_disagree_lose_no_figure_and_have_a_remark(read, lines, count, remark):
    draft = read(TOURNAMENT + lines)
    assert sum(unit.count for unit in draft.army.units) == count
    assert any(remark in each.message for each in draft.remarks)


TYPED = [
    "Inquisitor (60 points)\n• 1x Bolt pistol\nStormtrooper (20 points)\n• 1x Hellgun",
    "Strike Force (200 points)\nCHARACTERS\n• 1x Inquisitor (60 pts)\n• 3x Stormtrooper (60 pts)",
    "The Hand (200 pts)\nBattleline\n• 3x Stormtrooper: Hellgun\n• 1x Inquisitor",
    "++ The Hand [200pts] ++\n+ Leader +\nInquisitor [60pts]: Bolter, Warpfire",
    "Inquisitor (60 pts): Bolter\nNot created with BattleScribe",
]


def test_free_typing_is_no_roster():
    others = [path for path in SAMPLES.iterdir() if path.suffix in (".txt", ".csv")]
    texts = [path.read_text("utf-8", "replace") for path in others if path.name not in EXPORTS]
    assert len(texts) > 10
    assert [text for text in (*TYPED, *texts) if is_roster(text)] == []


@pytest.mark.parametrize("extension", [".txt", ".csv", ".toml"])
def test_our_own_export_is_no_roster_even_with_one_in_its_notes(editions, extension):
    notes = (SAMPLES / "official-app.txt").read_text("utf-8")
    army = replace(samples(editions, "iten")[0], name="Created with BattleScribe", notes=notes)
    assert not is_roster(WRITABLE[extension].write(army, editions).decode())


BROKEN = {
    "holds no models": NEW_RECRUIT,
    "line 3: .*out of range": TOURNAMENT + "5000x Sentry (9 pts)",
    "line 4: too long": TOURNAMENT + "Sentry (9 pts)\n" + "• a" * 1000,
    "nested more than": BATTLESCRIBE + "A [1pts]\n" + "".join(". " * n + "a\n" for n in range(99)),
    "10,000 lines": TOURNAMENT + "A (1 pts)\n" * 10_001,
    "at most 1,000 units": TOURNAMENT + "A (1 pts)\n" * 1_001,
}


@pytest.mark.parametrize("message", BROKEN)
def test_a_broken_export_is_refused(read, message):
    with pytest.raises(Refusal, match=message):
        read(BROKEN[message])
