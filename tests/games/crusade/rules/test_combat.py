from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from crusade_manager.core.dice import Recorded, odds_of, read_answers
from crusade_manager.games import built_in
from crusade_manager.games.crusade.rules.combat import RULES, melee, shooting
from crusade_manager.games.crusade.rules.combat.models import Blow, apply_blow
from crusade_manager.games.crusade.rules.combat.rolls import EITHER, Roller, contested
from crusade_manager.games.crusade.rules.combat.situations.forms import form_model
from crusade_manager.games.crusade.rules.pool import RED_FACES, WHITE_FACES, Pool
from crusade_manager.games.crusade.rules.profiles import WeaponProfile

SHOT, FIGHT = "shoot attack=1R+1W armour=1 ", "melee attacker=2R defender=1R "


@pytest.mark.parametrize(
    ("command", "dice", "expected"),
    [
        (SHOT, "1 0", "unharmed"),
        (SHOT, "1 1", "grazed"),
        (SHOT, "3 2", "killed fail"),
        (SHOT + "hits=3", "3 0", "hurt"),
        (SHOT + "hits=2", "3 0", "grazed"),
        (SHOT + "hits=0", "1 1", "killed"),
        (SHOT + "range=12", "2 0", "unharmed"),
        (SHOT + "cover", "2 0", "unharmed"),
        (SHOT + "cover range=0", "2 0", "grazed"),
        (SHOT + "cover effects=ignore-front-cover", "2 0", "grazed"),
        (SHOT + "cover cover_kind=darkness effects=ignore-front-cover", "2 0", "unharmed"),
        (SHOT + "cover abilities=tall", "2 0", "grazed"),
        (SHOT + "size=small", "2 0", "unharmed"),
        (SHOT + "cover effects=ignores-armour armour_piercing", "1 0", "grazed"),
        (SHOT + "vehicle effects=penetrating", "1 0", "grazed"),
        (SHOT + "effects=blast outer", "2 1", "grazed"),
        (SHOT + "effects=blast,reroll outer", "3 2 own-red-3 0", "grazed fail"),
        (SHOT + "split=2", "3 1", "grazed"),
        (SHOT + "force_field", "3 0  1", "grazed"),
        (SHOT + "graze=kill", "1 1", "killed"),
        (SHOT + "graze=ko", "1 1", "knocked-out"),
        (SHOT + "graze=ko abilities=undead", "1 1", "grazed"),
        (SHOT + "graze=stun already=stunned", "1 1", "knocked-out"),
        (SHOT + "already=wounded", "1 1", "killed"),
        (SHOT + "already=stunned", "1 1 ko", "knocked-out"),
        (SHOT + "graze=stun already=wounded", "1 1 kill", "killed"),
        (SHOT + "effects=kill-ko", "3 1", "knocked-out"),
        (SHOT + "hits=2 abilities=swarm", "3 1", "hurt"),
        (SHOT + "hits=2 abilities=swarm template", "3 1", "killed"),
        (SHOT + "effects=poison", "1 0", "wounded"),
        ("shoot attack=1R armour=0 effects=poison", "0", "unharmed"),
        (SHOT + "effects=knockback", "1 0", "unharmed knocked-back"),
        (SHOT + "effects=knockback obstacle", "1 0", "stunned knocked-back"),
        (SHOT + "effects=knockback size=heavy", "1 0", "unharmed"),
        (SHOT + "effects=reroll", "3 2 own-white-2 0", "killed fail"),
        (SHOT + "effects=reroll", "3 0 own-white-0 2", "killed fail"),
        (SHOT + "effects=reroll", "3 0 own-red-3 3", "killed"),
        (SHOT + "effects=reroll snap", "0 0", "unharmed"),
        (SHOT + "abilities=jink", "3 0 enemy-red-3 0", "unharmed"),
        (SHOT + "fail=malfunction attacker_armour=1", "3 2  2 0", "killed fail attacker-hit"),
        (FIGHT, "3 1  1", "3"),
        (FIGHT, "0 0  3", "-1"),
        (FIGHT + "mob=1W", "0 0 0  3", "-3"),
        (FIGHT + "attacker_hits=1", "0 0  3", "-1 attacker-grazed"),
        (FIGHT + "attacker_abilities=force-field", "0 0  3  2", "-1"),
        (FIGHT + "parry=shield", "3 1  1", "1"),
        (FIGHT + "parry=shield attacker_effects=pass-parry", "3 1  1", "2"),
        (FIGHT + "parry=shield attacker_effects=penetrating", "3 1  1", "3"),
        (FIGHT + "parry=weapon defender_effects=poison", "0 0  3", "0 attacker-wounded"),
        (FIGHT + "awkward attacker_already=wounded", "3 1  1", "2"),
        (FIGHT + "attacker_abilities=frenzy attacker_already=wounded", "3 1  1", "3"),
        (FIGHT + "defender_already=stunned", "3 1  1", "4"),
        (FIGHT + "parry=shield attacker_abilities=grapple", "3 1  1", "3"),
        (FIGHT + "parry=shield defender_abilities=grapple", "3 1  1", "2"),
        (FIGHT + "attacker_fails=break defender_abilities=grapple", "3 3  1", "5"),
        (FIGHT + "earlier=2", "3 1  1", "1"),
        (FIGHT + "earlier=2 attacker_effects=scythe", "3 1  1", "3"),
        (FIGHT + "dive attacker_effects=reroll", "1 1 0  1", "1"),
        (FIGHT + "attacker_abilities=swarm attacker_lost=1", "3  1", "2"),
        (FIGHT + "attacker_abilities=throw", "1 0  1", "0 defender-knocked-back"),
        (FIGHT + "attacker_abilities=throw defender_size=big", "1 0  1", "0"),
        (FIGHT + "attacker_fails=break", "3 3  1", "5 attacker-break"),
        (FIGHT + "attacker_fails=none,jam", "3 3  1  1", "5"),
        (FIGHT + "attacker_fails=none,jam", "3 3  1  2", "5 attacker-jam"),
        (
            FIGHT + "attacker_effects=reroll-opponent defender_effects=reroll",
            "1 1  3  enemy-red-3 0  own-red-0 1",
            "1",
        ),
        ("mind-war attacker=1 defender=0 range=12", "2  0", "1 defender-grazed"),
        ("mind-war attacker=1 defender=1 parry", "0  3", "0"),
        (
            "mind-war attacker=1 defender=1",
            "3  2  3 1  0",
            "1 defender-grazed incursion incursion-hits warp-spawn",
        ),
        ("incursion psy=1", "1 1  1", "grazed"),
        ("building attack=2R template effects=penetrating", "2 1", "4"),
        ("building attack=2R template forcing", "1 1", "1 forced-entry"),
        ("building attack=2R taken=8", "2 1", "destroyed"),
        ("building attack=2R template structure=catwalk", "2 1", "0"),
        ("collapse armour=1", "1 1", "grazed"),
        ("unjam attack=2W+1", "0 0", "cleared"),
        ("jump move=5 distance=2 armour=1", "1 1 1", "made-it"),
        ("jump move=5 distance=2 up=1 height=8", "1 1 1", "killed"),
        ("jump move=4 distance=3 abilities=leap", "0 0", "made-it"),
        ("jump distance=1 armour=3", "", "made-it"),
        ("jump move=2 distance=1 dive", "1", "stunned"),
        ("scrabble move=4 armour=2", "1 1", "fails"),
        ("fall height=7", "", "grazed"),
        ("horror", "2", "last-attack"),
        ("shamble", "3 1", "8"),
    ],
)
def test_real_dice(command, dice, expected):
    action, *flags = command.split()
    values = {key: value or True for key, _, value in (flag.partition("=") for flag in flags)}
    values |= {key: values[key].split(",") for key in values if "," in str(values[key])}
    setup = RULES.situation(action).set_up(built_in("rules-crusade"), values)
    played = setup.resolve(read_answers(dice))
    assert [told.key for told in (played.outcome, *played.also)] == expected.split()


def test_the_odds_of_rerolls_on_both_sides_match_playing_every_face():
    first = Roller("A", Pool(1, 1), EITHER, maxes=2, highest=True)
    second = Roller("B", Pool(1, 0), EITHER, maxes=1)
    ways = Counter()
    for faces in product(*map(set, (RED_FACES, WHITE_FACES, RED_FACES))):
        weight = RED_FACES.count(faces[0]) * WHITE_FACES.count(faces[1]) * RED_FACES.count(faces[2])
        for rerolls in product(range(6), repeat=2):
            ways[contested(Loaded(faces, rerolls), first, second)] += weight
    expected = {rolled: Fraction(count, 6**5) for rolled, count in ways.items()}
    assert odds_of(contested, first, second) == expected


class Loaded(Recorded):
    """After the given faces, each reroll lands on a given side of whichever die it is."""

    def __init__(self, faces, sides):
        super().__init__(faces, by_policy=True, narrating=False)
        self.sides = list(sides)

    def die(self, die, purpose):
        return die.faces[self.sides.pop()]


@pytest.mark.parametrize(
    ("own", "enemy", "expected"),
    [
        (["reroll"], [], 1),
        (["reroll", "reroll"], [], 2),
        (["reroll-opponent", "reroll"], ["minus-reroll"], 1),
        (["reroll"], ["minus-reroll"], 0),
        (["reroll-opponent"], ["no-opponent-reroll"], 0),
    ],
)
def test_rerolls_compound_and_cancel(own, enemy, expected):
    def arms(effects):
        return [
            WeaponProfile(name=effect, dice=Pool(), effects=frozenset({effect}))
            for effect in effects
        ]

    assert melee.rerolls(arms(own), arms(enemy)) == expected


def brawler(pool, hits=0, graze="kill", abilities=()):
    return form_model(
        abilities, hits, arms=(WeaponProfile(name="", dice=pool, graze=graze),)
    ).profile


def test_a_duel_of_frail_models_goes_to_the_first_win():
    # One red against one white wins 15 times in 36, loses 7 and ties 14.
    duel = RULES.duel(brawler(Pool(red=1)), brawler(Pool(white=1)))
    assert (duel.first_wins, duel.second_wins) == (Fraction(15, 22), Fraction(7, 22))


def test_a_duel_that_nobody_can_win():
    puny = brawler(Pool(bonus=1), 1, "stun", ["ignore-stun"])
    assert RULES.duel(puny, brawler(Pool(), 1, "stun", ["ignore-stun"])).neither == 1


def test_the_log_names_each_modifier_and_who_is_driven_back():
    gun, model = WeaponProfile(name="Gun", dice=Pool(1, 0, -1)), form_model()
    dice = Recorded(())
    shooting.hit(
        dice, shooting.WeaponRoll(-1, 0, False), model, gun, shooting.Target(model=model, split=1)
    )
    told = ["Gun: −1 to the roll.", "Split fire: −1 to the roll.", "That is −2 against armour 0."]
    assert dice.steps == told
    blow = Blow(
        grazes=(), effects=frozenset({"knockback"}), kind="melee", obstacle=True, by="defender"
    )
    apply_blow(dice, 0, blow, model)
    assert "knock back: the defender's blow drives the attacker into" in dice.steps[3]
