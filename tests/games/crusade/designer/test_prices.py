"""The formula's two promises: an idle drawback refunds nothing, and better never costs less.

What counts as better is set out here from the rule text, apart from the formula's own tables.
"""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.lists import Unit
from crusade_manager.core.packs import read_entry
from crusade_manager.games import built_in_editions
from crusade_manager.games.crusade.designer.entries import (
    BaseAbility,
    BaseEffect,
    BaseWeapon,
    Equipment,
)
from crusade_manager.games.crusade.dice import profiles as dice_profiles
from crusade_manager.games.crusade.rules import profiles as rules_profiles
from crusade_manager.games.crusade.rules.pool import Pool, parse_pool
from tests.games.crusade.designer.test_builder import custom, each, force, kind, with_entries

RULES, DICE = "rules-crusade", "dice-crusade"
DRAWBACKS = {
    RULES: "animal feral mindless stupid tall artillery kill-ko reload spiky volatile",
    DICE: "animal feral slow swarm artillery kill-ko load reload volatile",
}
MIXED = {RULES: "big heavy shamble blast", DICE: "big heavy shamble blast"}
"""These give and take. Every other ability and effect is an advantage."""
BETTER = {
    RULES: "fly > jump-pack > climb leap slip-thru; undead > frenzy; feral > mindless;"
    " ignore-stun > ignore-knockback-stun; heavy > heavy tall > big > big tall;"
    " mob-5 > mob > mob-2; reload > artillery > artillery reload; penetrating > pass-parry;"
    " burn > scope ignore-front-cover; ignores-armour > armour-piercing scope ignore-front-cover;"
    " no-opponent-reroll > minus-reroll; reroll-opponent > reroll; fly > fly climb;"
    " mob-5 > mob-5 mob",
    DICE: "fly > climb swift slip-thru; tough > tough frenzy > frenzy; heavy > big > big slow;"
    " heavy slow > heavy > slow; mob-5 > mob > mob-2; load > reload > artillery;"
    " artillery reload load > artillery; burn > scope ignore-front-cover;"
    " reroll-opponent > reroll; blast > blast knockdown",
}
"""In each chain, a set of abilities or of effects is at least as good as the next."""
GRAZES = ("kill", "ko", "wound", "stun")
LADDERS = {
    "graze": GRAZES,
    "range": (None, 24, 13, 12, 1),
    "radius": (6, 2, 1),
    "use": ("grenade", "special", "heavy", "basic"),
    "template": ("heavy-flamer", "flamer", "small-flamer"),
}
"""A weapon's values, best first."""
FAILS = {RULES: ("none", "jam", "break", "explode"), DICE: ("none", "jam", "overheat", "explode")}
STATS = {
    RULES: {"move": (0, 24), "psy": (0, 5), "hands": (0, 8), "armour": (0, 6), "hits": (0, 20)},
    DICE: {"move": (0, 24), "psy": (0, 5), "hands": (0, 8), "defence": (1, 12), "hits": (1, 20)}
    | {"melee": (1, 12), "cmd": (0, 6)},
}
POOLS = st.builds(Pool, st.integers(0, 10), st.integers(0, 10), st.integers(-6, 6))
BETTER_POOLS = (Pool(red=1), Pool(white=1), Pool(bonus=1))


class Design(Struct, frozen=True):
    """A Custom Model with weapons of its own making."""

    game: str
    profile: dict
    abilities: tuple = ()
    weapons: tuple = ()
    equipment: tuple = ()
    entries: tuple = ()
    """Entries of the player's, in place of the pack's."""

    def price(self):
        """Without the least price of artillery, which pays for an advantage: its cover."""
        edition = built_in_editions()[self.game]
        rates = replace(edition.catalogue["formula"], least_artillery=0)
        made = [replace(w, id=f"made-{n}") for n, w in enumerate(self.weapons)]
        gear = (*(weapon.id for weapon in made), *self.equipment)
        unit = custom(profile=self.profile, abilities=self.abilities, gear=gear)
        return each(with_entries(edition, rates, *made, *self.entries), unit)

    def having(self, **values):
        return replace(self, profile=self.profile | values)

    def able(self, *abilities):
        return replace(self, abilities=(*self.abilities, *abilities))

    def armed(self, **values):
        """With other values for its first weapon."""
        return replace(self, weapons=(replace(self.weapons[0], **values), *self.weapons[1:]))

    def with_effects(self, *effects):
        """The designs with these effects added: to its first weapon, and to its body."""
        return (
            self.armed(effects=(*self.weapons[0].effects, *effects)),
            self.having(effects=(*self.profile["effects"], *effects)),
        )


def ids(game, record):
    return [entry.id for entry in built_in_editions()[game].catalogue.all(record)]


def some(game, record):
    """A few entries, among which drawbacks are common."""
    every = ids(game, record)
    bad = [i for i in every if i in f"{DRAWBACKS[game]} {MIXED[game]}".split()]
    return st.lists(st.sampled_from(every) | st.sampled_from(bad or every), max_size=4).map(tuple)


@st.composite
def weapons(draw, game):
    pattern = built_in_editions()[game].catalogue["levy-rifle"]
    values = {
        "use": st.sampled_from(["melee", "melee", "pistol", "basic", "heavy", "grenade"]),
        "hands": st.integers(0, 2),
        "range": st.sampled_from(LADDERS["range"]),
        "template": st.sampled_from(["none", "none", "circle", "small-flamer"]),
        "effects": some(game, BaseEffect),
    }
    if game == RULES:
        fails = st.sampled_from([*FAILS[game], "malfunction", "stick"])
        values |= {"dice": POOLS.map(str), "graze": st.sampled_from(GRAZES), "fail": fails}
    else:
        fails = st.sampled_from(FAILS[game])
        values |= {"dice": st.integers(0, 11), "fail": fails, "triple": fails}
    return replace(pattern, **draw(st.fixed_dictionaries(values)))


@st.composite
def designs(draw, game):
    stats = {key: st.integers(low, high - 1) for key, (low, high) in STATS[game].items()}
    if game == RULES:
        stats |= {"melee": POOLS.map(str), "graze": st.sampled_from(GRAZES)}
    return Design(
        game,
        draw(st.fixed_dictionaries(stats | {"effects": some(game, BaseEffect)})),
        draw(some(game, BaseAbility)),
        tuple(draw(st.lists(weapons(game), min_size=1, max_size=3))),
        draw(some(game, Equipment)),
    )


def assert_ranked(*ranked):
    """Check that each design costs at least as much as the next."""
    for better, worse in pairwise((design.price(), design) for design in ranked):
        assert better[0] >= worse[0], f"{better} is cheaper than {worse}"


def more_dice(game, dice):
    """Each pool that is one step better."""
    if game == DICE:
        return [dice + 1]
    pool = parse_pool(dice)
    steps = (*BETTER_POOLS, Pool(red=1, white=-1)) if pool.white else BETTER_POOLS
    return [str(pool + step) for step in steps]


games = pytest.mark.parametrize("game", [RULES, DICE])
quick = settings(max_examples=15)


@games
@quick
@given(data=st.data())
def test_a_better_stat_never_costs_less(game, data):
    design = data.draw(designs(game))
    for key in STATS[game]:
        assert_ranked(design.having(**{key: design.profile[key] + 1}), design)
    assert_ranked(*(design.having(move=move) for move in (6, 3, 2, 1, 0)))
    for dice in more_dice(game, design.profile["melee"]):
        assert_ranked(design.having(melee=dice), design)
    if game == RULES:
        assert_ranked(*(design.having(graze=graze) for graze in GRAZES))


@games
@quick
@given(data=st.data())
def test_a_better_weapon_or_one_more_never_costs_less(game, data):
    design = data.draw(designs(game))
    weapon = design.weapons[0]
    for dice in more_dice(game, weapon.dice):
        assert_ranked(design.armed(dice=dice), design)
    for key, ladder in (LADDERS | {"fail": FAILS[game]}).items():
        if hasattr(weapon, key):
            assert_ranked(*(design.armed(**{key: value}) for value in ladder))
    # A first piece of gear is what makes Stupid, or Animal, a drawback. The list is then illegal.
    legal = tuple(a for a in design.abilities if a not in ("stupid", "animal"))
    design = replace(design, abilities=legal)
    assert_ranked(design, replace(design, weapons=design.weapons[1:]))
    assert_ranked(design, replace(design, equipment=design.equipment[1:]))


@games
@quick
@given(data=st.data())
def test_an_advantage_never_refunds_and_a_drawback_never_costs(game, data):
    design = data.draw(designs(game))
    drawbacks, mixed = DRAWBACKS[game].split(), MIXED[game].split()
    for record in (BaseAbility, BaseEffect):
        keys = st.sampled_from([key for key in ids(game, record) if key not in mixed])
        for key in data.draw(st.lists(keys, min_size=5, max_size=5, unique=True)):
            for other in [design.able(key)] if record is BaseAbility else design.with_effects(key):
                assert_ranked(*((design, other) if key in drawbacks else (other, design)))


@games
@quick
@given(data=st.data())
def test_the_better_of_two_rules_never_costs_less_whatever_their_listed_prices(game, data):
    design, catalogue = data.draw(designs(game)), built_in_editions()[game].catalogue
    for chain in data.draw(st.lists(st.sampled_from(BETTER[game].split(";")), min_size=4)):
        sets = [keys.split() for keys in chain.split(">")]
        first = catalogue[sets[0][0]]
        if isinstance(first, BaseAbility):
            assert_ranked(*(design.able(*keys) for keys in sets))
        else:
            for ranked in zip(*(design.with_effects(*keys) for keys in sets), strict=True):
                assert_ranked(*ranked)
    better, worse = ("fly", "climb") if game == RULES else ("tough", "frenzy")
    costs = {key: data.draw(st.integers(0, 20)) for key in (better, worse)}
    entries = tuple(replace(catalogue[key], cost=cost) for key, cost in costs.items())
    assert_ranked(*(replace(design, entries=entries).able(key) for key in costs))


@games
@quick
@given(data=st.data())
def test_an_effect_costs_no_less_for_coming_from_elsewhere(game, data):
    design = data.draw(designs(game))
    effect = data.draw(st.sampled_from(["reroll", "scythe", "no-opponent-reroll"]))
    nothing = {RULES: "0", DICE: 0}[game]
    trinket = design.armed(use="melee", dice=nothing, hands=0, effects=())
    assert_ranked(*trinket.with_effects(effect))
    gun = replace(design, weapons=design.weapons[:1]).armed(use="basic")
    assert_ranked(gun.with_effects("ignore-range")[0], gun.able("sniper"))
    if game == RULES:
        assert_ranked(gun.able("targeter"), gun.with_effects("reroll")[0])
        assert_ranked(
            gun.able("poison"), gun.with_effects("poisoned")[0].with_effects("poisoned")[1]
        )


@games
@quick
@given(data=st.data())
def test_a_drawback_that_cannot_apply_refunds_nothing(game, data):
    design, known = data.draw(designs(game)), ids(game, BaseEffect)
    blade, still = design.armed(use="melee"), design.having(move=0)
    still = replace(still, abilities=tuple(a for a in still.abilities if a != "shamble"))
    plain_gun = design.armed(use="basic", template="none")
    unarmed = replace(design, weapons=(), equipment=())
    pairs = [(plain_gun.with_effects(e)[0], plain_gun) for e in ("blast", "volatile", "spiky")]
    for effect in {"artillery", "reload", "load", "blast", "volatile"}.intersection(known):
        pairs += ((idle, blade) for idle in blade.with_effects(effect))
    pairs += [
        (design.with_effects("spiky")[1], design),
        (still.with_effects("artillery")[0], still.with_effects("reload")[0]),
        (still.able("shamble"), design.having(move=24).able("shamble")),
    ]
    if game == RULES:
        safe = design.armed(dice="2R", fail="none").having(armour=6)
        one_die = design.armed(dice="1R+3", fail="none")
        pairs += [
            (still.able("mindless"), still.able("feral")),
            (unarmed.able("stupid"), unarmed),
            (safe.armed(fail="malfunction"), safe),
        ]
    else:
        one_die = design.armed(dice=1, fail="none", triple="none")
        pairs += [(still.able("slow"), still), (unarmed.able("animal"), unarmed)]
    for with_drawback, without in (*pairs, (one_die.armed(fail="explode"), one_die)):
        assert_ranked(with_drawback, without)


def test_a_drawback_that_applies_still_refunds(edition):
    game = edition.game.id
    over_the_minimum = {"effects": (), "hits": 8, "psy": 5, "move": 24}
    gunner = Design(game, over_the_minimum, weapons=(edition.catalogue["sun-gun"],))
    for effect in ("artillery", "reload"):
        assert gunner.with_effects(effect)[0].price() < gunner.price()
    assert gunner.able({RULES: "mindless", DICE: "slow"}[game]).price() < gunner.price()


def brawler(game, move):
    return Design(game, {"melee": {RULES: "8R", DICE: 10}[game], "move": move})


@games
def test_speed_costs_more_on_a_model_with_melee_dice_to_bring(game):
    plain = Design(game, {"move": 12}).price() - Design(game, {}).price()
    assert brawler(game, 12).price() - brawler(game, 6).price() > plain


def test_a_players_formula_without_a_pace_loads_and_adds_none(edition):
    game = edition.game.id
    table = {"id": "mine", "name": "Mine", "body": 50, "move": 10, "melee": 10}
    mine = read_entry(kind(edition, "formula"), table)
    own = with_entries(edition, mine)
    slow, fast = (each(own, custom(profile=brawler(game, move).profile)) for move in (6, 12))
    assert (slow, fast) == {RULES: (12, 18), DICE: (13, 19)}[game]


def test_a_penalty_refunds_nothing_for_a_roll_below_zero():
    gun = Design(RULES, {}, weapons=(built_in_editions()[RULES].catalogue["levy-rifle"],))
    assert gun.armed(dice="24R-23").price() > gun.armed(dice="2R").price()


def test_two_items_refund_a_drawback_once(edition):
    collar = Equipment(id="collar", name="Collar", hands=0, grants=("feral",))
    own = with_entries(edition, collar)
    twice = custom(gear=("sun-gun", "collar", "collar"))
    assert each(own, twice) == each(own, custom(gear=("sun-gun",), abilities=("feral",)))


def test_a_rule_that_is_not_counted_says_so_and_is_offered_for_nothing(edition):
    army = force(edition, custom(abilities=("fly", "climb")))
    assert ("Climb (not counted)", 0) in [
        (line.label, line.points) for line in edition.price(army).units[0].lines
    ]
    form = edition.rules.unit_form(edition.catalogue, army, army.units[0])
    prices = {option.id: option.price for group in form.groups for option in group.options}
    assert (prices["climb"], prices["slip-thru"], prices["grapnel"]) == (0, 0, 0)


def test_a_file_carries_an_edited_entry_that_a_price_rests_on(edition):
    own = with_entries(edition, replace(edition.catalogue["climb"], cost=9))
    army = force(own, custom(abilities=("fly",)))
    assert edition.price(own.packed(army)).total == own.price(army).total > 9


def profile_of(edition, unit):
    profiles = {RULES: rules_profiles, DICE: dice_profiles}[edition.game.id]
    return profiles.profile_of(edition.catalogue, unit)


def test_a_model_fights_with_its_two_best_weapons_that_take_no_hand_and_carries_four(edition):
    four = ("scrap-spikes", *("barbed-talons",) * 3)
    held = profile_of(edition, custom(gear=(*four, "cutlass"))).held
    assert [arm.id for arm in held] == ["barbed-talons", "barbed-talons", "cutlass"]
    assert edition.price(force(edition, custom(gear=four))).legal
    five = edition.price(force(edition, custom(gear=(*four, "frag-bombs"))))
    assert [problem.code for problem in five.problems] == ["overloaded"]


def test_a_shield_takes_a_hand_in_melee(edition):
    guard = profile_of(edition, custom(gear=("cutlass", "piston-fist", "boarding-shield")))
    assert [arm.id for arm in guard.held] == ["piston-fist"]
    assert not profile_of(edition, custom(gear=("wrecking-hammer", "boarding-shield"))).held


def test_a_shambler_gets_nothing_from_the_move_that_it_does_not_pay_for(edition):
    fast = Unit(type="husk", profile={"move": 24})
    assert profile_of(edition, fast) == profile_of(edition, Unit(type="husk"))


def test_artillery_on_a_blade_gives_no_cover(edition):
    blade = replace(edition.catalogue.get("knife", BaseWeapon), effects=("artillery",))
    assert not profile_of(with_entries(edition, blade), custom(gear=("knife",))).held[0].effects


def test_a_bomb_that_cannot_be_thrown_costs_less_than_one_that_can(edition):
    bomber = Design(edition.game.id, {}, weapons=(edition.catalogue["gas-bladder"],))
    assert bomber.armed(range=1).price() < bomber.armed(range=6).price()


def test_a_cheap_model_with_a_gun_pays_a_minimum_on_top_of_it(edition):
    def minimum(own, **choices):
        lines = own.price(force(own, custom(**choices))).units[0].lines
        return sum(line.points for line in lines if "minimum with a gun" in line.label)

    prices = [each(edition, custom(gear=(gun,))) for gun in ("levy-rifle", "scattergun")]
    assert prices == {RULES: [11, 13], DICE: [19, 21]}[edition.game.id]
    assert minimum(edition, gear=("levy-rifle",)) > 0
    assert minimum(edition, gear=("ripsaw",)) == 0
    assert minimum(edition, gear=("levy-rifle",), profile={"psy": 5, "move": 12}) == 0
    set_price = with_entries(edition, replace(edition.catalogue["custom-model"], cost=2))
    assert minimum(set_price, gear=("levy-rifle",)) == 0


def test_the_minimum_with_a_gun_follows_staying_power():
    edition = built_in_editions()[DICE]
    rifles = (custom(gear=("levy-rifle",), profile={"defence": dice}) for dice in (2, 3, 5))
    assert [each(edition, rifle) for rifle in rifles] == [12 + 7, 15 + 8, 22 + 12]


def test_each_defence_die_costs_more_than_the_last_unless_a_players_formula_has_no_rise():
    def prices(edition):
        return [each(edition, custom(profile={"defence": n, "hits": 2})) for n in (1, 2, 3, 5, 8)]

    edition = built_in_editions()[DICE]
    assert prices(edition) == [5, 6, 8, 12, 24]
    table = {"id": "mine", "name": "Mine", "body": 50, "defence": 10}
    mine = read_entry(kind(edition, "formula"), table)
    assert prices(with_entries(edition, mine)) == [4, 5, 6, 8, 11]


def test_blast_refunds_nothing_on_a_single_die(edition):
    """Those at its edge then take the whole roll too."""
    game = edition.game.id
    bomb = Design(game, {"effects": ()}, weapons=(edition.catalogue["levy-rifle"],))
    bomb = bomb.armed(template="circle", radius=6, effects=())
    one, two = (bomb.armed(dice=dice) for dice in {RULES: ("1R+6", "7R"), DICE: (1, 7)}[game])
    gains = ("knockdown",) if game == DICE else ()
    assert one.with_effects("blast")[0].price() == one.with_effects(*gains)[0].price()
    assert two.with_effects("blast")[0].price() < two.with_effects(*gains)[0].price()


def test_a_gun_of_no_dice_pays_for_the_one_that_it_rolls_in_dice_crusade():
    gun = Design(DICE, {}, weapons=(built_in_editions()[DICE].catalogue["levy-rifle"],))
    assert gun.armed(dice=0).price() == gun.armed(dice=1).price()


def test_the_least_of_guns_pays_for_the_cover_that_artillery_gives(edition):
    nothing = {RULES: "0", DICE: 0}[edition.game.id]
    toy = replace(edition.catalogue["levy-rifle"], dice=nothing, range=1, effects=("artillery",))
    own = with_entries(edition, toy)
    lines = own.price(force(own, custom(gear=(toy.id,)))).units[0].lines
    assert (toy.name, 4) in [(line.label, line.points) for line in lines]


def test_a_shield_parry_takes_a_hand_without_a_shield_too():
    edition = built_in_editions()[RULES]
    guard = profile_of(edition, custom(gear=("cutlass", "piston-fist"), abilities=("shield",)))
    assert ([arm.id for arm in guard.held], guard.parry) == (["piston-fist"], 2)
    assert profile_of(edition, custom(profile={"hands": 0}, abilities=("shield",))).parry == 0


def test_a_blade_with_a_template_is_no_bomb(edition):
    blade = replace(edition.catalogue.get("knife", BaseWeapon), template="circle")
    own = with_entries(edition, blade)
    priced = own.price(force(own, custom(gear=("knife",), abilities=("detonate",))))
    assert [note.code for note in priced.notes] == ["idle-ability"]
