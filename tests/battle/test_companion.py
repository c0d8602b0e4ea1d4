"""Each game's cards: how marks reach its rules, and how results come back as marks."""

import re
from random import Random

import pytest

from crusade_manager.app.battles.report import briefing
from crusade_manager.battle.companion import attacks, orders, telling
from crusade_manager.battle.companion.picked_attack import PickedAttack
from crusade_manager.battle.companion.state import Position, State
from crusade_manager.battle.orders import Order
from crusade_manager.core.dice import Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.games import battle_rules
from tests.battle.companion_games import setup_of

LISTS = {
    "iten": ("Precinct Nine", "The Ninth Sore"),
    "asc": ("Strike Force Ember", "Thralls of the Deep Fleet"),
    "rules-crusade": ("Evensong", "Keepers of the Last Light"),
    "dice-crusade": ("Evensong", "Keepers of the Last Light"),
}


class Game:
    def __init__(self, game, scenario=""):
        self.companion = battle_rules(game).companion(
            setup_of(game, *LISTS[game], scenario=scenario)
        )
        self.position = Position(self.companion, State())
        for side in self.companion.sides:
            for group in self.position.waiting_groups(side):
                self.obey(orders.BRING_IN, option=group)

    def __getitem__(self, name):
        return next(figure for figure in self.position.figures if figure.name.startswith(name))

    def obey(self, verb, *figures, **more):
        return orders.obey(self.position, Order(verb, *figures, **more))

    def mark(self, name, *keys):
        for key in keys:
            self.obey(orders.MARK, 0, self[name].id, option=key)

    def attack(self, attacker, target, way="shoot:0"):
        order = Order(orders.ROLL, self[attacker].id, self[target].id, option=way)
        return PickedAttack(self.companion, orders.attack_in(self.position, order), (), None)

    def roll(self, attacker, target, *answers, way="shoot:0"):
        given = {orders.GIVEN: tuple(map(str, answers))}
        self.obey(orders.ROLL, self[attacker].id, self[target].id, option=way, values=given)


@pytest.mark.parametrize("name", LISTS)
def test_any_attack_between_any_marked_figures_is_played_to_its_marks(name):
    game, random, seen = Game(name), Random(1), set()
    for seed in range(400):
        first, second = random.choices(game.position.figures, k=2)
        game.position.put(first, random.choice(first.card.marks[:-1]).key, random.randrange(2))
        first, second = (game.position.figure(each.id) for each in (first, second))
        for attack in attacks.attacks_on(game.companion, first, first if seed % 3 else second)[:9]:
            rolled = attacks.rule_of(game.companion, attack).resolve(
                then=Seeded(seed), by_policy=True
            )
            changes = list(game.companion.changes(attack, rolled.found))
            assert {change.figure for change in changes} <= {first.id, second.id}
            seen.add(attack.action)
    assert seen == {*game.companion.attacks, *game.companion.tests}


def test_a_last_die_that_changes_nothing_is_not_asked_for():
    game = Game("iten")
    rule = attacks.rule_of(game.companion, game.attack("Brother Tace", "Chaos Cultist").attack)
    assert attacks.played(rule, [6]).question.purpose == "Grit roll"
    values = {**game.attack("Inquisitor Marrow", "Chaos Cultist").attack.values, "venom": True}
    values["grit"] = 5
    rule = game.companion.combat.situation("shoot").set_up(game.companion.catalogue, values)
    assert rule.resolve([6]).question
    assert attacks.played(rule, [6]).outcome.key == "out"


def test_a_grenade_is_used_up_and_a_possessed_psyker_is_lost():
    game = Game("iten")
    way = next(
        attack.way.key
        for attack in attacks.attacks_on(game.companion, game["Corporal Rusk"], game["Driver Osk"])
        if attack.way.label == "Shoot: Grenade"
    )
    game.roll("Corporal Rusk", "Driver Osk", 1, way=way)
    assert game.attack("Corporal Rusk", "Driver Osk", way).obstacle.endswith("no Grenade left.")
    game.mark("The Whisperer", "possessed")
    lost = [(f.name, f.tags) for f in game.obey(orders.FINISH, option="0").fates if f.lost]
    assert lost == [("The Whisperer", ("possessed",))]


def test_rules_crusade_marks_follow_the_rules_own_harm():
    game, hurt = Game("rules-crusade"), set()
    for seed in range(150):
        game.position.state.marked.clear()
        way = "melee:0" if seed % 2 else "shoot:0"
        rolled = game.attack("Captain Isaude", "Cantor Vesper", way).rule.roll(seed)
        game.roll("Captain Isaude", "Cantor Vesper", *rolled.answers, way=way)
        target, keys = game["Cantor Vesper"], {rolled.found.outcome, *rolled.found.also}
        assert target.out == bool(keys & {"killed", "defender-killed"})
        if keys & {"grazed", "defender-grazed"}:
            assert target.count("hit") == target.card.profile.hits - 1
            assert target.has("down") or target.has("wound")
        elif way == "melee:0" and not target.out:
            assert target.count("hit") == max(int(rolled.found.outcome), 0)
        hurt |= keys
    assert {"hurt", "grazed", "killed", "defender-killed"} <= hurt


def test_a_graze_given_as_an_outcome_costs_every_spare_hit_and_is_offered_once():
    game = Game("rules-crusade")
    figures = game["Captain Isaude"].id, game["Cantor Vesper"].id
    stun = {"option": "shoot:0", "values": {orders.GIVEN: "target:down:1"}}
    game.obey(orders.OUTCOME, *figures, **stun)
    assert game["Cantor Vesper"].marked.marks == {"hit": 1, "down": 1}
    with pytest.raises(Refusal, match="no such outcome"):
        game.obey(orders.OUTCOME, *figures, option="shoot:0", values={"given": "target:wound:1"})


def test_dice_crusade_hits_cost_dice_and_a_double_jams():
    game = Game("dice-crusade")
    before = game.attack("Acolyte 1", "Captain Isaude").rule.needed
    game.mark("Captain Isaude", "hit")
    picked = game.attack("Acolyte 1", "Captain Isaude")
    assert picked.rule.needed != before
    answers = []
    while question := picked.rule.resolve(answers).question:
        answers.append(1 if hasattr(question, "pool") else question.policy)
    game.roll("Acolyte 1", "Captain Isaude", *answers)
    assert "Jam" in game.attack("Acolyte 1", "Captain Isaude").obstacle


def test_a_marine_runs_dry_and_the_loser_of_a_fight_is_credited_to_the_winner():
    game = Game("asc")
    game.roll("Space Marine A2", "Warrior with Death", 1)
    assert "out of ammo" in game.attack("Space Marine A2", "Warrior with Death").obstacle
    game.roll("Space Marine A2", "Warrior with Death", 1, 12, 12, way="melee:0")
    assert game["Space Marine A2"].marked.by == game["Warrior with Death"].id


def test_a_horde_is_added_a_model_at_a_time_and_counts_as_kills():
    game = Game("dice-crusade", "blip-hunt")
    foe = game.position.figures[-1]
    assert game.position.are_enemies(game["Warden"], foe)
    assert not game.position.are_enemies(game["Warden"], game["Husk 1"])
    game.obey(orders.MARK, game["Warden"].id, foe.id, option="out")
    fates = game.obey(orders.FINISH, option="0").fates
    assert [(fate.name, fate.kills) for fate in fates if fate.kills or fate.lost] == [
        ("Warden 1", 1)
    ]


@pytest.mark.parametrize(
    "order",
    [
        Order("charge"),
        Order(orders.MARK, 0, 999, option="out"),
        Order(orders.MARK, 0, 1, option="ammo"),
        Order(orders.UNMARK, 0, 1, option="out"),
        Order(orders.COVER, 0, 1, option="hedge"),
        Order(orders.BRING_IN),
        Order(orders.ROLL, 1, 9, option="shoot:7"),
        Order(orders.ROLL, 1, 9, option="shoot:0", values={orders.GIVEN: ("7",)}),
        Order(orders.ROLL, 1, 9, option="shoot:0", values={"helpers": "many"}),
        Order(orders.OUTCOME, 1, 9, option="shoot:0"),
        Order(orders.FINISH, option="2"),
    ],
)
def test_an_order_that_does_not_fit_is_refused(order):
    with pytest.raises(Refusal):
        orders.obey(Game("iten").position, order)


@pytest.mark.parametrize("name", LISTS)
def test_an_attack_is_told_by_name_and_without_arithmetic(name):
    random, companion = Random(2), Game(name).companion
    figures = Position(companion, State(groups=[c.group for c in companion.cards.values()])).figures
    for seed in range(60):
        first, second = random.sample(figures, 2)
        for attack in attacks.attacks_on(companion, first, second)[:2]:
            if rule := PickedAttack(companion, attack, (), None).rule:
                for line in telling.rolled_lines(companion, attack, rule.roll(seed)):
                    vague = r"=|against|[Tt]he (target|attacker|defender)\b(?! square)"
                    assert not (line.plain and re.search(vague, line.text)), line.text


def test_the_working_says_what_a_parry_adds():
    game = Game("rules-crusade")
    ways = attacks.attacks_on(game.companion, game["Lampbearer"], game["Acolyte"])
    melee = next(attack for attack in ways if attack.action == "melee")
    melee = attacks.with_circumstances(game.companion, melee, {"parry": "weapon"})
    steps = attacks.rule_of(game.companion, melee).resolve((0, 0, 0, 0, 1, 0, 0)).steps
    assert "The defender has +1 on the roll, with the parry counted." in steps


@pytest.mark.parametrize("game", LISTS)
def test_the_briefing_says_how_to_deploy_where_a_league_would(game):
    [set_up] = [text for title, text in briefing(setup_of(game, *LISTS[game])) if title == "Set-up"]
    assert bool(set_up) == (game != "asc")
