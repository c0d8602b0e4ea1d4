import pytest

from crusade_manager.core.errors import Refusal
from crusade_manager.exchange.review.draft_lines import SKIP
from crusade_manager.exchange.review.drafts import refuse_unresolved

INQUISITION = """### Vell's Companions – 199 pts

Inquisitor\tPower Sword, Bolt Pistol, Refractor Shield, 2 Psyker Powers @ 59 pts
Space Marine\tBolter, Chainsword, Bolt Pistol, Power Armour @ 33 pts
Interrogator\tSword, Laspistol & Carapace Armour @ 24 pts.
Deathcult Assassin\tPower Sword & No armour @ 20 pts.
3 ‡ Stormtroopers\tHellgun & Carapace Armour @ 21 pts.
"""
CULT = """### The Ninth Sore – 195 pts

Chaos Agent: Daemon Weapon, Autogun, Refractor Shield, 1 Psyker Power @ 50 pts

Unapproved Psyker Dagger & No Armour. 1 Psyker Power @ 17 pts.

Chaos Space Marine Bolter, Power Sword, Bolt Pistol & Power Armour @ 44 pts.

3 Chaos Cultists Laspistol, Dagger & Flak Jacket @ 16 pts.

2 Guardsmen Lasgun, Flak Armour @18 pts
"""


def places(draft, code):
    return [remark.place for remark in draft.remarks if remark.code == code]


@pytest.mark.parametrize(
    ("text", "faction", "prices", "total", "mispriced"),
    [
        (INQUISITION, "servants-of-the-emperor", [60, 33, 24, 18, 21], 198, [3, 6]),
        (CULT, "enemies-of-man", [50, 17, 45, 19, 17], 203, [7, 9, 11]),
    ],
)
def test_the_rulebooks_retinues(read, editions, text, faction, prices, total, mispriced):
    draft = read(text)
    assert (draft.army.game, draft.army.faction, draft.army.limit) == ("iten", faction, 200)
    assert [line.price for line in draft.lines] == prices
    assert editions["iten"].price(draft.army).total == total
    assert places(draft, "price-differs") == [f"line {number}" for number in mispriced]
    assert places(draft, "total-differs") == [""]
    assert set(draft.army.units[0].powers) == {"power-to-be-chosen"}


@pytest.mark.parametrize(
    "line",
    [
        "3 x Stormtroopers: Carapace Armour, Hellgun",
        "• 3x Stormtroopers (Carapace Armour + Hellgun) - 63 pts",
        "* STORMTROOPERS X3 [carapace armor, hellguns] 21pts each",
        "2) Stormtroopers (3): Carapace, Hellgun = 63",
        "three stormtroopers in carapace armed with hellguns",
        "3 Stormtroopers w/ carapace and 3 hellguns (63 points)",
        "Stormtroopers with carapace & hellguns x3",
        "Stormtroopers (carapace; hellgun) ×3",
        "Stormtrooper (x3) – Carapace Armour – Hellgun – 63",
        "[*][b]3 Stormtroopers[/b] Carapace Armour Hellgun",
        "**3 Stormtroopers**\n  - Carapace Armour (7 pts)\n  - Hellgun",
        "```\n3\u00a0Stormtroopers\nGear: carapace / hellgun\n```",
        "Qty\tUnit\tWargear\n3\tStormtrooper\tCarapace, Hellgun",
        "| Unit | Gear |\n|---|---|\n| 3 x Stormtrooper | Carapace, Hellgun |",
    ],
)
def test_a_group_as_people_type_it(read, line):
    draft = read(line)
    (unit,) = draft.army.units
    assert (unit.type, unit.count, unit.name) == ("stormtrooper", 3, "")
    assert unit.gear == ("carapace-armour", "hellgun")
    assert not draft.unresolved
    assert not places(draft, "price-differs")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Vell (Inquisitor): Bolter", "Vell"),
        ("Vell, Inquisitor, Bolter", "Vell"),
        ("Inquisitor “Vell” with a bolter", "Vell"),
        ('"Vell" - Inquisitor - Bolter', "Vell"),
        ("Inquisitor Vell - Bolter", "Vell"),
        ("Vell the Inquisitor with Bolter", "Vell"),
        ("Inquisitor called Vell with Bolter", "Vell"),
        ("Dr. Vell (Inquisitor): Bolter", "Dr. Vell"),
        ("Bob <the Knife> (Inquisitor): Bolter", "Bob <the Knife>"),
        ('Bob "Knife" Jones: Inquisitor, Bolter', 'Bob "Knife" Jones'),
    ],
)
def test_a_figures_name_as_people_type_it(read, line, name):
    (unit,) = read(line).army.units
    assert (unit.name, unit.type, unit.gear) == (name, "inquisitor", ("bolter",))


@pytest.mark.parametrize(
    ("title", "name", "limit"),
    [
        ("The Hand", "The Hand", 200),
        ("The Hand (250 pts)", "The Hand", 250),
        ("++ The Hand [198/300 points] ++", "The Hand", 300),
        ("The Hand - In the Emperor's Name - 1,000 pts", "The Hand", 1000),
        ("Order of the Sword", "Order of the Sword", 200),
        ("Inquisitor Vell's Band", "Inquisitor Vell's Band", 200),
        ("My 150 point list", "My 150 point list", 150),
        ("Name: Inquisitor\nLimit: 120 pts", "Inquisitor", 120),
    ],
)
def test_a_title_gives_the_name_and_the_limit(read, title, name, limit):
    army = read(f"{title}\nInterrogator: Sword").army
    assert (army.name, army.limit, len(army.units)) == (name, limit, 1)


def test_options_and_the_leader_may_stand_beside_a_figure(read):
    army = read("Chaos Space Marine\nLeader: Chaos Agent (Nurgle): Autogun").army
    assert (army.options, [unit.leader for unit in army.units]) == (("nurgle",), [False, True])


def test_the_game_and_faction_are_worked_out_from_the_types(read):
    draft = read("5 x Tyranid Blips\nOrk Mind Slaves\nHybrid with autocannon")
    assert (draft.army.game, draft.army.faction) == ("asc", "tyranids")
    assert {"game", "faction", "limit"} <= {remark.code for remark in draft.remarks}


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("Inquisitor: Boltr, Heavy Plasma Pistol", ["Boltr", "Heavy Plasma Pistol"]),
        ("Inquisitr\nInterrogator", ["Inquisitr"]),
        ("Nun with Bolter\nInterrogator", ["Nun"]),
        ("Choas Space Marine Power Armour, Bolter", ["Choas Space Marine"]),
        ("Stormtrooper Helgun", ["Helgun"]),
        ("Space Marine, Stormtrooper", ["Stormtrooper"]),
        ("Inquisitor\nSister of Silence", ["Sister of Silence"]),
    ],
)
def test_nothing_unknown_is_dropped_or_guessed(read, text, unknown):
    assert [match.text for _, match in read(text).unresolved] == unknown


def test_an_unknown_name_is_refused_with_its_line_and_the_nearest_matches(read, editions):
    message = r'line 3: unknown item "Boltr". Did you mean Bolter.* Also unknown: "Nun" \(line 4\)'
    with pytest.raises(Refusal, match=message):
        refuse_unresolved(read("Inquisitor\n\nInterrogator: Boltr\nNun"), editions)


def test_a_fix_holds_for_every_spelling_and_a_skipped_item_is_noted(read):
    text = "Inquisitor: Zap Gun, Lucky Hat\nInterrogator: ZAP-GUN"
    (_, zap), (_, hat), _ = read(text).unresolved
    draft = read(text, fixes={"iten": {zap.key: "bolter", hat.key: SKIP}})
    assert [unit.gear for unit in draft.army.units] == [("bolter",), ("bolter",)]
    assert draft.army.units[0].notes == "Not matched: Lucky Hat"
    assert (draft.unresolved, places(draft, "skipped")) == ([], ["line 1"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Inquisitor\n1000 x Stormtroopers", "line 2: count: 1000 is out of range"),
        ("Inquisitor: 500 x Sword", "line 1: Sword: 500 is out of range"),
        ("Inquisitor: " + "Sword, " * 1500, "line 1: too long for one unit"),
        ("Game: chess\nInquisitor", 'line 1: unknown game "chess"'),
        ("Inquisitor\nAboard: Rhino", 'line 1: aboard: unknown carrier "Rhino"'),
        ("Format: 2\nInquisitor", "Update the app"),
        ("---\n", "there is no list here"),
    ],
)
def test_text_that_cannot_be_a_list_is_refused(read, text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


@pytest.mark.parametrize(
    ("line", "limit"),
    [("Orks 150 pts", 150), ("Orks - 150 points", 150), ("**Orks (149/150)**", 150), ("Orks", 200)],
)
def test_a_faction_under_the_title_is_no_figure(read, line, limit):
    army = read(f"Da Test\n{line}\nWarboss\n5 Boyz\n3 grots").army
    assert (army.name, army.limit) == ("Da Test", limit)
    assert [unit.count for unit in army.units] == [1, 5, 3]


def test_a_faction_and_a_limit_may_stand_over_its_namesakes(read):
    army = read("Da Test\nOrks 150 pts\n5 Boyz\nWarboss").army
    assert (army.limit, [unit.count for unit in army.units]) == (150, [5, 1])


@pytest.mark.parametrize(
    ("lines", "counts"),
    [
        ("10 Orks 110 pts\nWarboss", [10, 1]),
        ("Ork 11 pts\nWarboss", [1, 1]),
        ("Space Marine\nAstartes Captain", [1, 1]),
        ("Space Marines 100 pts\n3 Space Marines\nStormtroopers 50 pts\n2 Stormtroopers", [3, 2]),
    ],
)
def test_a_unit_or_a_heading_that_is_named_like_a_faction_stays_one(read, lines, counts):
    army = read(f"Da Test\n{lines}").army
    assert (army.limit, [unit.count for unit in army.units]) == (200, counts)


def test_ork_names_for_weapons_are_known(read):
    (boss,) = read("Warboss - kombi-shoota, stikkbombs").army.units
    assert {"extra.kustom-shoota", "grenade"} <= set(boss.gear)
