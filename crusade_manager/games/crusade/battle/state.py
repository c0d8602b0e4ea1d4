"""All that changes in a battle. It is stored, so a new field needs a default."""

from typing import Literal

from msgspec import Struct, field

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry import UNCHANGED, Changes

Out = Literal["", "knocked-out", "killed", "loot"]
Fault = Literal["jammed", "empty", "stuck", "lost"]
Follow = Literal["never", "paid", "always"]
"""Which moves end in a free melee: "paid" is a move that cost an action."""
Trail = tuple[tuple[Point, float], ...]
"""The points of a move from its start, each with its height."""
SLACK = 0.05
"""The inches by which a move may go over its allowance."""
BLIP = "blip"
"""The profile key of a figure that has yet to be revealed."""
DAZED = "dazed"
"""In `used`: it has spent its turn getting up, and may take not even a free action."""
FRESH_WOUND = "fresh wound"
"""In `used`: it has been wounded in its own side's turn, and ignores that until the turn ends."""


class Health(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """How badly a figure is hurt, and whether it is out of the fight."""

    hurt: int = 0
    """The hits that it has lost."""
    down: bool = False
    """Stunned, or knocked down."""
    wounded: bool = False
    out: Out = ""


WELL = Health()


class Activation(Struct, kw_only=True, omit_defaults=True):
    """What a model may still do: in its turn, or in an action that it is given out of turn."""

    kind: str = "act"
    """One of `requests.ACTIVATIONS`."""
    over: bool = False
    actions: int = 0
    moves: int = 0
    """Moves that cost no action."""
    max_moves: int = field(default=2, name="most")
    """How many more moves it may make, however they are paid for."""
    pace: float = 0
    """The inches of one move."""
    charge: float = 0
    """The inches that a melee attack adds to a move."""
    follow: Follow = "never"
    left: float = 0
    """The inches that remain of the move under way."""
    trail: Trail = ()
    """Where the move under way has been."""
    free_melee: bool = field(default=False, name="strike")
    travelled: float = field(default=0, name="gone")
    moved: int = 0
    """How many moves it has started."""
    second_shot: int | None = field(default=None, name="again")
    """The weapon that may fire a second shot at close range."""
    fought: tuple[int, ...] = ()
    """The opponents of the melee attack under way."""
    cards: int = 0
    """How many more psy cards the last action pays for."""

    @property
    def may_move(self) -> bool:
        return self.max_moves > 0 and self.pace > 0 and (self.moves > 0 or self.actions > 0)

    @property
    def can_act(self) -> bool:
        """Whether it has an action, a move or a second shot left."""
        return bool(self.actions) or self.may_move or self.second_shot is not None

    @property
    def reach(self) -> float:
        """How far it may go to make a melee attack. Negative if it can make none."""
        return max(self.onward_reach, self.fresh_reach)

    @property
    def fresh_reach(self) -> float:
        """Its `reach` by a new move that ends in a free melee."""
        return self.pace if self.may_move and self._next_move_ends_in_melee else -1

    @property
    def onward_reach(self) -> float:
        """Its `reach` with what is left of a move, or by a charge."""
        reach = self.left if self.free_melee else -1
        if self.actions and self.follow != "always":
            reach = max(reach, self._charge_reach)
        return reach

    @property
    def _next_move_ends_in_melee(self) -> bool:
        return self.follow == "always" or (self.follow == "paid" and not self.moves)

    @property
    def _charge_reach(self) -> float:
        return (self.pace if self.moves and self.max_moves else self.left) + self.charge

    def clear_follow_ups(self) -> None:
        """Give up whatever the last move or action still allowed."""
        self.left = self.cards = 0
        self.free_melee, self.second_shot, self.fought, self.trail = False, None, (), ()

    def spend_action(self) -> None:
        self.clear_follow_ups()
        self.actions -= 1

    def start_move(self) -> None:
        """Pay for a move: with a free one if there is any, and otherwise with an action."""
        self.clear_follow_ups()
        self.left, self.free_melee = self.pace, self._next_move_ends_in_melee
        if self.moves:
            self.moves -= 1
        else:
            self.actions -= 1
        self.max_moves -= 1
        self.moved += 1

    def start_melee(self, inches: float) -> None:
        """Pay for a melee attack that needs a move of so many inches."""
        if not (self.free_melee and inches <= self.left + SLACK):
            if self.actions and self.follow != "always" and inches <= self._charge_reach + SLACK:
                if inches > self.left and self.moves and self.max_moves:
                    self.start_move()
                self.actions -= 1
            else:
                self.start_move()
        self.clear_follow_ups()


class Figure(Struct, kw_only=True, omit_defaults=True):
    """A model, a blip, or a piece of loot, which is never in the fight."""

    id: int
    side: int
    team: int
    """Figures of different teams are enemies."""
    profile_key: str = field(name="kit")
    """Its key in `BattleContext.types`."""
    name: str
    worth: int
    """Its price."""
    unit: int = 0
    number: int = 0
    """Which of its unit's models it is, or which blip."""
    at: Point = (0, 0)
    height: float = 0
    health: Health = WELL
    activation: Activation = field(default_factory=lambda: Activation(over=True), name="go")
    taken_out_by: int = field(default=0, name="by")
    hidden: bool = False
    faults: dict[int, Fault] = field(default_factory=dict)
    """What is wrong with each weapon, by its place among those that it carries."""
    stuck_in: int = 0
    """The figure that its weapon is stuck in."""
    used: tuple[str, ...] = ()
    """What it has done this turn, of the things that count once a turn."""
    load: int = 0
    """The figure that it carries."""
    host: int = 0
    """The figure that it has latched on to."""
    latcher: int = 0
    """The figure that has latched on to it."""
    debt: int = 0
    """Actions that its next turn owes."""
    dealt: bool = False
    """It has drawn its psy cards."""
    rising: bool = False
    """A Horror that has been killed, and may come back."""
    mount: Literal["", "thrown", "ditched"] = ""
    hits: int = 0
    """A Warp Spawn's hits, in place of its profile's."""
    in_centre: bool = field(default=False, name="posted")
    """In a companion game, its player has said that it is in the centre."""
    tags: tuple[str, ...] = ()

    @property
    def is_blip(self) -> bool:
        return self.profile_key == BLIP

    @property
    def is_loot(self) -> bool:
        return self.health.out == "loot"


class Verdict(Struct, frozen=True):
    """How a battle ended: the winning side or None for a draw, and whether by its objective."""

    winner: int | None
    reason: str
    objective: bool = False


class State(Struct, kw_only=True, omit_defaults=True):
    """A battle as it stands between two orders."""

    figures: list[Figure]
    """In the order of their ids, from 1."""
    turn: int = 0
    order: tuple[int, ...] = ()
    """The sides, as they take their turns."""
    side: int = 0
    active: int = 0
    """The figure that is part of the way through its turn."""
    edges: tuple[int, ...] = ()
    """Each side's deployment zone."""
    changes: Changes = UNCHANGED
    damage: dict[str, int] = field(default_factory=dict)
    """The hits on each structure: by its feature's index, or on a real table by its name."""
    entries: tuple[tuple[int, Point], ...] = ()
    """Forced entries, each with its building."""
    cmd: dict[int, int] = field(default_factory=dict)
    """The CMD points of each side that has any."""
    hands: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """Each side's psy cards: a secret."""
    played: tuple[tuple[int, str], ...] = ()
    """The cards played this turn, each with its side."""
    quiet: tuple[int, ...] = ()
    """The sides that will not interrupt this turn."""
    verdict: Verdict | None = None
