"""All that changes in a battle. It is stored, so the literals and the names are permanent."""

from typing import Literal

from msgspec import Struct, field

from crusade_manager.games.asc.assault.engagement import Condition, Ending, Tile

MARINES, TYRANIDS = 0, 1
DOOR = 9_999
"""The id of the piece that stands for any closed door, in a companion game."""
Where = Literal["reserve", "hidden", "blip", "entry", "board", "left", "lost", "unused", "held"]
"""A "hidden" blip is on a tile that has not been entered, and a model in a "blip" is not yet
converted. One that has "left" teleported out. A converted blip is "unused", as is an Assassinator
at rest. A Marine who is "held" back takes no part."""
Effect = Literal[
    "collapsed", "phased", "field", "puppet", "coma", "frenzied", "turning",
    "distracted", "threw", "spat", "teleported", "stumbled",
]  # fmt: skip
"""What lasts no longer than the battle. One that is "frenzied" or "turning" is about to act.
One that has "stumbled" is blinded, and has used its one square for the turn."""
ONE_TURN: tuple[Effect, ...] = ("distracted", "threw", "spat", "teleported", "stumbled")
Standing = Literal["ask", "fight", "auto", "hold"]
Mode = Literal["act", "react", "overwatch", "dive", "re-aim"]


class Figure(Struct, omit_defaults=True):
    """A model or a blip."""

    id: int
    side: int
    where: Where
    condition: Condition = Condition()
    cell: int = 0
    half: int = 0
    """The second square of a model in cover."""
    facing: int = 0
    section: int = 0
    """The section in which a blip is hidden."""
    prone: bool = False
    overwatch: bool = False
    grenade: str = ""
    """The one that it holds on overwatch."""
    actions: int = 0
    """How many it has taken this turn."""
    spent: int = 0
    """Squares that it has moved as a blip, which its next action goes without."""
    empty: tuple[str, ...] = ()
    """The magazines that are out of ammo."""
    effects: tuple[Effect, ...] = ()
    busy_until: int = field(name="busy", default=0)
    """It can neither act nor react until this `side_turn` is over."""
    standing: Standing | None = None
    """Its own standing order, in place of its side's."""
    quarry: int = 0
    """The model that an Assassinator hunts."""
    box: str = ""
    """Where it teleported to."""
    kills: int = 0
    killed_by: int = field(name="by", default=0)

    @property
    def squares(self) -> tuple[int, ...]:
        return (self.cell, self.half) if self.half else (self.cell,)

    @property
    def present(self) -> bool:
        """Whether it is on the board or at the Entry Points."""
        return self.where in ("board", "entry")

    def leave_overwatch(self) -> None:
        self.overwatch, self.grenade = False, ""

    def lose(self, *effects: Effect) -> None:
        if self.effects:
            self.effects = tuple(effect for effect in self.effects if effect not in effects)

    def gain(self, effect: Effect) -> None:
        if effect not in self.effects:
            self.effects += (effect,)


class Organ(Struct, omit_defaults=True):
    """The objective, or a teleporter cyst."""

    id: int
    cyst: bool
    section: int = 0
    cell: int = 0
    """0 until its section is laid."""
    destroyed: bool = False


class Action(Struct, omit_defaults=True):
    """An action under way, or a reaction. What it does makes it a charge, an advance or neither."""

    actor: int
    mode: Mode = "act"
    used: int = 0
    """Squares of movement."""
    free: int = 0
    """The facings to which it may turn for nothing."""
    fired: bool = False
    fought: bool = False
    moved: bool = False
    stepped: bool = False
    """The last thing that it did was to enter a square."""
    cap: int = 0
    """If not 0, it may go on only until `used` is this."""
    dying: bool = False
    """A Zoat that was killed in its charge."""
    over: bool = False
    trigger: int = 0
    """The model that a reaction answers."""
    blast: int = 0
    """The square of the grenade that a dive answers."""
    alerted: list[int] = field(default_factory=list)
    """The enemies that may react."""
    reacted: list[int] = field(default_factory=list)
    waiting: list[int] = field(default_factory=list)
    """Those on overwatch that chose not to interrupt it."""
    saw_grenade: list[int] = field(default_factory=list)
    """The enemies that saw its grenade fly, and were in no danger from it."""

    def can_ready(self, turn: int = 0) -> bool:
        """Whether it may still aim or reload, which leave one square and no other attack."""
        return self.used + turn <= 1 and not (self.fired or self.fought or self.cap)


class Cloud(Struct, frozen=True):
    """A blind grenade's cloud."""

    cell: int
    clears: int
    """At the start of this `side_turn`."""


class State(Struct, omit_defaults=True):
    """The position of a battle, as it is stored between stages."""

    figures: dict[int, Figure]
    organs: list[Organ]
    layout: tuple[Tile, ...] = ()
    """As the Tyranid player joined the tiles. Empty if they lie as they were drawn."""
    set_up: bool = False
    side_turn: int = field(name="go", default=0)
    """Counts each side's turn, so there are two to a `turn`. 0 during the set-up."""
    side: int = MARINES
    extras: int = 0
    """The extra actions that the side has left."""
    extras_die: int = 0
    """The die that was rolled for them."""
    begun: bool = False
    """Some model has acted in this turn."""
    action: Action | None = None
    laid: tuple[int, ...] = ()
    """The sections on the table."""
    entered: tuple[int, ...] = ()
    """Those whose blips are on the table too."""
    opened: tuple[int, ...] = ()
    wrecked: tuple[int, ...] = ()
    """Doors that were destroyed, or that led to nothing."""
    clouds: tuple[Cloud, ...] = ()
    standing: list[Standing] = field(default_factory=lambda: ["ask", "ask"])
    automatic: list[bool] = field(default_factory=lambda: [False, False])
    """For each side, whether it leaves placing and facing to the app."""
    ending: Ending | None = None
    """Declared by the umpire, or by the players of a companion game."""
    last_was_lost: bool = False
    """The latest Marine to leave the board was killed or taken over, and did not withdraw."""

    @property
    def turn(self) -> int:
        return (self.side_turn + 1) // 2

    @property
    def objective(self) -> Organ | None:
        return self.organs[0] if self.organs else None

    def standing_order(self, figure: Figure) -> Standing:
        """A figure's own standing order, or else its side's."""
        return figure.standing or self.standing[figure.side]
