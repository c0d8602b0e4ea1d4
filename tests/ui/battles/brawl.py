"""A tiny game with all that the screen must cope with: places, targets, helpers, fields, choices,
secrets and an umpire. It takes any game's lists, and fields two figures of each."""

import sys
from fractions import Fraction
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from math import dist

import pytest
from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.board import Board
from crusade_manager.battle.engine import BattleRules, Engine, Scenario
from crusade_manager.battle.orders import Aim, Command, Menu, Order, OrderRequest, Preview
from crusade_manager.battle.picture import Picture, Piece
from crusade_manager.battle.setup import FigureResult, Result
from crusade_manager.core.dice import D6, SUM
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import About, Field
from crusade_manager.games.iten.battle.companion import ItenCompanion

BOARD = Board(20, 20)
COVER = Field("cover", "flag", About("In cover"), False)
SECRETS = Field("secrets", "flag", About("Secret weapons"), False)
END = Order("end")


class Yard(Struct):
    places: list[tuple[float, float]]
    out: list[int]
    acted: list[int]
    turn: int = 0


class Brawl(Engine):
    state_type = Yard

    def __init__(self, setup):
        if any("Banned" in side.name for side in setup.sides):
            raise Refusal("that list is banned")
        self.setup, self.ids = setup, range(1, 2 * len(setup.sides) + 1)

    def start(self):
        return Yard([(4 + 3 * side_of(n), 12 - 4 * (n % 2)) for n in self.ids], [], [])

    def stage(self, table, state):
        state.turn, state.acted = state.turn + 1, []
        for side in range(len(self.setup.sides)):
            if self.setup.options.get("secrets") and state.turn == 1:
                table.side, table.secret = side, True
                table.say(f"The password of side {side} is whispered.")
                table.secret = False
            while (
                self.waiting(state, side)
                and (order := table.order(OrderRequest(side, "go"))) != END
            ):
                self.obey(table, state, order)
                if len({side_of(n) for n in self.ids if n not in state.out}) == 1:
                    return self.result(state, side)
        return self.result(state, None) if state.turn == 12 else None

    def obey(self, table, state, order):
        if order.verb == "remove":
            state.out.append(order.actor)
            return
        state.acted += [order.actor, *order.others]
        if order.verb == "move":
            state.places[order.actor - 1] = order.at
            table.say("Figure {} moves.", order.actor)
            return
        roll = table.roll(D6 * 2, "Hit", SUM)
        if roll == 3 and table.confirm("Reroll?", True):
            roll = table.roll(D6 * 2, "Hit again", SUM)
        state.out += [order.target] * (roll >= needed(order))
        table.say("Figure {} {}.", order.actor, "hits" if roll >= needed(order) else "misses")

    def result(self, state, winner):
        fates = (FigureResult(side_of(n), n, 0, f"Figure {n}", n in state.out) for n in self.ids)
        return Result(winner=winner, reason="It is over.", turns=state.turn, fates=tuple(fates))

    def waiting(self, state, side):
        return [n for n in self.ids if side_of(n) == side and n not in state.out + state.acted]

    def foes(self, state, side):
        return [n for n in self.ids if side_of(n) != side and n not in state.out]

    def refusal(self, state, request, order):
        far = order.verb == "move" and dist(order.at, state.places[order.actor - 1]) > 2
        return "that is too far" if far else ""

    def menu(self, state, request, picked):
        waiting, foes = self.waiting(state, request.side), self.foes(state, request.side)
        commands = [Command(label="End the go", order=END, ends=True, forfeits=tuple(waiting))]
        if picked in waiting:
            x, y = state.places[picked - 1]
            spots = tuple((x + a, y + b) for a in (-1, 0, 1) for b in (-1, 0, 1))
            move = Command(label="Move", order=Order("move", picked), spots=spots, moves=True)
            hit = Command(
                label="Hit",
                order=Order("hit", picked),
                aims=tuple(Aim(foe, 21 / 36) for foe in foes),
                helpers=tuple(n for n in waiting if n != picked),
                fields=(COVER,) * self.setup.companion,
            )
            commands += [hit] if self.setup.companion else [move, hit]
        if picked:
            commands.append(Command(label="Remove", order=Order("remove", picked), umpire=True))
        return Menu("Fight", tuple(commands), tuple(waiting), tuple(foes), ("Mind the cat.",))

    def preview(self, state, request, order):
        if order.verb == "move":
            return Preview(path=(state.places[order.actor - 1], order.at))
        ways = sum(a + b >= needed(order) for a in range(1, 7) for b in range(1, 7))
        return Preview(text=f"Needs {needed(order)}", odds=(("Out", Fraction(ways, 36)),))

    def picture(self, state):
        board = None if self.setup.companion else self.setup.board or BOARD
        pieces = tuple(self.piece(state, number) for number in self.ids)
        return Picture(turn=state.turn, phase="Brawl", board=board, pieces=pieces)

    def piece(self, state, number):
        side, secret = side_of(number), self.setup.options.get("secrets") and number % 2 == 0
        at = None if self.setup.companion else state.places[number - 1]
        plain = {"id": number, "side": side, "at": at}
        plain["state"] = "out" if number in state.out else "ready"
        if secret:
            return Piece(
                **plain, name=f"Assassin {number}", secret=side, mask=Piece(**plain, name="Blip")
            )
        return Piece(**plain, name=f"Figure {number}")

    def decide(self, seen, request, random):
        return Order(
            "hit", self.waiting(seen, request.side)[0], random.pick(self.foes(seen, request.side))
        )


def side_of(number):
    return (number - 1) // 2


def needed(order):
    return 7 - len(order.others) + 2 * bool((order.values or {}).get("cover"))


RULES = BattleRules(
    scenarios=(Scenario(id="brawl", name="Brawl", help="Win.", sides=(2, 5), fields=(SECRETS,)),),
    engine=Brawl,
    lay_out=lambda setup: BOARD,
    companion=lambda setup: ItenCompanion(replace(setup, scenario="straight-fight", options={})),
    manual=("Cats are moved by hand.",),
)


@pytest.fixture
def toy_rules(monkeypatch):
    """The first game's battles are brawls."""
    module = module_from_spec(ModuleSpec("crusade_manager.games.iten.battle", None))
    module.RULES = RULES
    monkeypatch.setitem(sys.modules, module.__name__, module)
