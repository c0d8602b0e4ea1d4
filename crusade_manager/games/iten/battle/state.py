"""All that changes in a battle. It is stored between phases, so a new field needs a default."""

from typing import Literal

from msgspec import Struct, field

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry import UNCHANGED, Changes
from crusade_manager.battle.orders import Order
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.games.iten.profiles import Attack

Status = Literal["reserve", "ready", "down", "out", "left"]
Phase = Literal["Deployment", "Movement", "Shooting", "Melee"]
TokenKind = Literal["prize", "objective", "blip", "craft"]
LIVE = frozenset(("ready", "down"))
GONE = frozenset(("out", "left"))
FIRST_TOKEN_ID = 1000
"""Counters are numbered from here, above any figure."""


class Figure(Struct, eq=False, omit_defaults=True):
    """A figure or a vehicle. Its id is its place in `State.figures`, from 1."""

    id: int
    side: int
    """Who commands it, which possession changes through `Position.change_side`."""
    card: str
    """The key of its stat card."""
    name: str
    tag: str
    """The few letters on its piece."""
    origin: tuple[int, int, int] | None = None
    """Its side, unit and number in the lists. None for a neutral."""
    status: Status = "reserve"
    at: Point | None = None
    """None aboard a vehicle, off the board and in a companion game."""
    height: float = 0
    contacts: tuple[int, ...] = ()
    """The enemies whose bases it touches."""
    aboard: int = 0
    """The id of the vehicle that it rides in, or 0."""
    crew: bool = False
    fixed: bool = False
    """The scenario forbids it to move."""

    done: bool = True
    """False only during its side's go, while it has something left to do."""
    spent: float = 0
    """How much of its move it has used."""
    moved: bool = False
    """It has moved this turn, of its own will or not."""
    moved_before: bool = False
    """It moved last turn, and its side has yet to move in this one."""
    charged: bool = False
    cast: bool = False
    """It has tried a psyker power this turn."""
    drained: bool = False
    """It can do no more this turn, except fight in melee."""
    fled_from: int = 0
    """The Terrifying figure that it fled from this turn."""
    fell: int = 0
    """The turn in which it was knocked down or taken out."""
    winded: bool = False
    """It is down for this turn only."""
    gasping: bool = False
    """It is in a vacuum."""

    spells: dict[str, int] = field(default_factory=dict)
    """Each power on it, with how many more of its side's Movement phases start before it ends."""
    charmed: dict[str, str] = field(default_factory=dict)
    """The weapon that each power on a weapon touched."""
    used: dict[str, int] = field(default_factory=dict)
    """By weapon: grenades spent."""
    broken: tuple[str, ...] = ()
    borrowed: tuple[Attack, ...] = ()
    """The guns that it has taken from a vehicle."""
    desperate: bool = False
    """It has made its Desperate Shot."""
    quarry: int = 0
    """The figure that a Bounty Hunter is after."""
    daemon: int = 0
    """The turn at whose end the daemon leaves it."""
    host_slain: bool = False
    """It was taken out while the daemon was still in it."""
    pod: int = 0
    """A zombie's group, from 1."""
    prey: int | None = None
    """The side that a zombie hunts, once it has woken."""
    reached: bool = False
    """It has been in the room of its side's objective on a hulk."""

    facing: float = 0
    speed: float = 0
    """The inches that a vehicle has moved."""
    idle: bool = False
    """It did not move last turn."""
    faults: tuple[str, ...] = ()
    fired: tuple[str, ...] = ()
    """The guns fired from a vehicle this turn. An empty name is a rider's own."""

    by: int = 0
    """The figure that took it out."""
    credit: int = NEUTRAL
    """The side that scores for it."""

    @property
    def on_the_move(self) -> bool:
        """Whether it has moved lately enough for its Speed to protect it."""
        return self.moved or self.moved_before

    def can_use(self, attack: Attack) -> bool:
        """Whether a weapon is neither broken nor used up."""
        if self.broken.count(attack.weapon) >= attack.count:
            return False
        return attack.uses is None or self.used.get(attack.weapon, 0) < attack.uses

    def use_up(self, attack: Attack) -> None:
        """Count one use of a weapon that has only so many."""
        if attack.uses:
            self.used[attack.weapon] = self.used.get(attack.weapon, 0) + 1


class Token(Struct, eq=False, omit_defaults=True):
    """A counter on the board: a prize, an objective, a blip or a boarding craft."""

    id: int
    kind: TokenKind
    name: str
    tag: str
    at: Point | None = None
    height: float = 0
    side: int = NEUTRAL
    bearer: int = 0
    holds: tuple[int, ...] | None = None
    """A blip's figures: none for a ghost. None where they are secret."""
    gone: bool = False


class Verdict(Struct, frozen=True):
    """How a battle ended: the winner, or None for a draw, and the reason."""

    winner: int | None
    reason: str
    objective: bool = False
    """It was won by the scenario's objective."""


class Lane(Struct, frozen=True):
    """The strip through cover that a Path of Light opens."""

    start: Point
    end: Point
    psyker: int


class State(Struct, eq=False, omit_defaults=True):
    """A battle's changing data, as it is stored between phases."""

    figures: list[Figure]
    turn: int = 0
    phase: Phase = "Deployment"
    played: bool = False
    """The phase is over, and the next stage starts the one after it."""
    initiative: list[int] = field(default_factory=list)
    leaders: list[int] = field(default_factory=list)
    entries: dict[int, Point] = field(default_factory=dict)
    """Where each side came on."""
    changes: Changes = UNCHANGED
    declared: list[Order] = field(default_factory=list)
    """The shots or blows that have yet to be rolled."""
    lanes: list[Lane] = field(default_factory=list)
    shadows: list[int] = field(default_factory=list)
    """The psykers who have ever raised a Zone of Shadows."""
    examples: list[int] = field(default_factory=list)
    """The sides whose Commissar has shot someone this turn."""
    deploying: tuple[float, float, float, float] | None = None
    blast: Point | None = None
    tokens: list[Token] = field(default_factory=list)
    defender: int = NEUTRAL
    holder: int | None = None
    """The last side to have had the building to itself."""
    secrets: dict[int, int] = field(default_factory=dict)
    """By side: the building of its ritual, or its objective's token."""
    searched: list[int] = field(default_factory=list)
    achieved: list[int] = field(default_factory=list)
    """The boarders that have reached their objectives."""
    vented: list[int] = field(default_factory=list)
    """The rooms with a hole in the hull."""
    awarded: dict[int, int] = field(default_factory=dict)
    """The umpire's Victory Points."""
    verdict: Verdict | None = None
