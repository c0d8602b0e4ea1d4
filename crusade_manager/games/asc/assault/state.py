"""An assault as it stands. Its parts are frozen, and are stored as they are in the journal."""

from typing import Literal, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.assault.boxes import GONE, POOL, LineName, box_at, rank_of
from crusade_manager.games.asc.assault.components import BoxLimit, ExplorationCard
from crusade_manager.games.asc.assault.engagement import (
    Arrival,
    Condition,
    Ending,
    Objective,
    Result,
    Stranger,
    Tile,
)
from crusade_manager.games.asc.assault.marks import affected
from crusade_manager.games.asc.entries import MARINES, TYRANIDS, AssaultSize, Side, Trait
from crusade_manager.games.asc.forces import Force, Squad
from crusade_manager.games.asc.profiles import Profile

Stage = Literal[
    "joining", "marine-setup", "tyranid-setup",
    "marine-deployment", "exploration", "encounters", "tyranid-deployment", "reinforcements",
]  # fmt: skip
Away = Literal["", "captured", "medics"]
Hazard = Literal["doomsday", "firestorm", "toxin", "tunnel", "burst", "overlap"]


def next_stage(stage: Stage) -> Stage:
    """The stage after this one. A new turn follows the reinforcements."""
    stages: tuple[Stage, ...] = get_args(Stage)
    return "marine-deployment" if stage == "reinforcements" else stages[stages.index(stage) + 1]


def deck_name(in_core: bool) -> str:
    return "Core" if in_core else "Perimeter"


class AssaultSetup(Struct, frozen=True, kw_only=True):
    """What the packs said when the assault began, so that no later edit changes it."""

    size: AssaultSize
    cards: dict[str, ExplorationCard]
    limits: dict[str, BoxLimit]
    """By rank. A box without one holds any number."""
    strangers: dict[Stranger, Profile]
    armour: dict[str, int]
    """Of each objective."""


class Member(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One model, of either side."""

    id: str
    name: str
    counter: str
    """The counter that it goes with now."""
    home: str = ""
    """The counter that it was bought with, and its place there. A stranger has none."""
    place: int = 0
    stranger: Stranger | None = None
    condition: Condition = Condition()
    away: Away = ""
    tag: str = ""
    """What marks him in every battle, such as C3. Without one, each battle gives him its own."""

    @property
    def present(self) -> bool:
        """Whether he is with his counter: not lost, captured or with the Medics."""
        return not self.condition.lost and not self.away

    @property
    def tagged_name(self) -> str:
        """Its name with its tag, as its card and its piece have it."""
        return self.name if self.name.endswith(self.tag) else f"{self.name} {self.tag}"


class Line(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A line of attack. A deck's first card is its top. The numbers are turns."""

    perimeter: tuple[str, ...] = ()
    core: tuple[str, ...] = ()
    face_up: str = ""
    discards: tuple[str, ...] = ()
    in_core: bool = False
    duct: bool = False
    """The way between Perimeter and Core is open."""
    finder: str = ""
    """The squad that turned the latest card."""
    flooded: bool = False
    """The trap that lies face up counts as a Blocked Passage."""
    doomed: bool = False
    """The Marines were wiped out at the objective that lies face up."""
    turned: int = 0
    """When the latest card was turned."""
    explored: int = 0
    """When it last used up its exploration."""
    decided: int = 0
    """When its encounter was last dealt with."""
    duct_found: int = 0
    """When the Marines may choose between Perimeter and Core for nothing."""

    @property
    def deck(self) -> tuple[str, ...]:
        return self.core if self.in_core else self.perimeter


class Clock(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The turn and its step, what has been done in that step, and what is carried between turns."""

    stage: Stage = "joining"
    turn: int = 0
    moved: tuple[str, ...] = ()
    """The counters that have moved in this step."""
    helping: tuple[str, ...] = ()
    """The squads that stay in Reserves to free an imprisoned one."""
    tried: tuple[str, ...] = ()
    """The imprisoned squads that have rolled in this step."""
    imprisoned: tuple[str, ...] = ()
    cocooned: tuple[str, ...] = ()
    """The captured models, in the order that they will be found."""
    restores: int = 0
    """How many squads the Dermal Sphincter may yet restore."""
    drawn: bool = False
    """The bought blips have been drawn."""
    conceded: Side | None = None


class CurrentBattle(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The battle that is being set up or fought."""

    line: LineName
    forces: dict[str, Arrival]
    """By counter."""
    layout: tuple[Tile, ...] = ()
    begun: bool = False
    """False while Terminators may still teleport in."""
    result: Result = field(default_factory=Result)
    """What has been marked so far, of a battle on the real table."""
    hazards: tuple[Hazard, ...] = ()
    """The blasts and clouds there whose victims have yet to be named, in order."""
    caught: tuple[str, ...] = ()
    """The models that the first of them has reached so far, and "" for the objective."""
    ending_said: bool = False
    """The players have chosen `result.ending`, which is otherwise only its default."""
    revealed: tuple[str, ...] = ()
    """The blips that have been turned into models, which both players may see."""
    placed: dict[str, int] = field(default_factory=dict)
    """The section on whose tile the Tyranid player has put each blip and cyst."""

    @property
    def ending(self) -> Ending | None:
        """How the players say that it ended, or None until they do."""
        # A journal of format 1 has no `ending_said`.
        said = self.ending_said or self.result.ending != Result().ending
        return self.result.ending if said else None


class PastBattle(Struct, frozen=True, kw_only=True):
    """A battle that is over, and how it ended."""

    turn: int
    line: LineName
    title: str
    objective: Objective | None
    ending: Ending
    destroyed: bool
    marines_lost: int
    tyranids_lost: int

    @property
    def won(self) -> bool:
        """Whether the Space Marines won it."""
        return self.destroyed or self.ending == "cleared"


class Score(Struct, frozen=True):
    """Victory Points that the Space Marines have gained or lost."""

    turn: int
    reason: str
    vp: int


class Note(Struct, frozen=True, omit_defaults=True):
    """A line of the log."""

    turn: int
    text: str
    working: tuple[str, ...] = ()
    """The rolls and choices behind it."""
    secret: bool = False
    """For the Tyranid player alone."""


class Assault(Struct, kw_only=True):
    """The whole state of an assault, secrets included. `view.view_of` gives one side's share."""

    setup: AssaultSetup
    seed: int = 0
    forces: dict[Side, Force] = field(default_factory=dict)
    squads: dict[str, Squad] = field(default_factory=dict)
    boxes: dict[str, str] = field(default_factory=dict)
    """Where each counter is."""
    members: dict[str, Member] = field(default_factory=dict)
    lines: dict[LineName, Line] = field(default_factory=dict)
    clock: Clock = Clock()
    battle: CurrentBattle | None = None
    fought: list[PastBattle] = field(default_factory=list)
    ledger: list[Score] = field(default_factory=list)
    log: list[Note] = field(default_factory=list)

    def copy(self) -> "Assault":
        """A copy that steps can be applied to without changing this one."""
        return replace(
            self,
            boxes=dict(self.boxes),
            members=dict(self.members),
            lines=dict(self.lines),
            fought=list(self.fought),
            ledger=list(self.ledger),
            log=list(self.log),
        )

    @property
    def vp(self) -> int:
        return sum(score.vp for score in self.ledger)

    def missing_sides(self) -> list[Side]:
        """The sides that have yet to join."""
        return [side for side in (MARINES, TYRANIDS) if side not in self.forces]

    def side_of(self, counter: str) -> Side:
        return MARINES if self.squads[counter].counter == "squad" else TYRANIDS

    def name_of(self, counter: str) -> str:
        """A counter's name for players: "Squad Harrow (A)" or "Blip C (Genestealers)"."""
        squad = self.squads[counter]
        if squad.counter == "squad":
            return f"{squad.name} ({squad.letter})"
        return f"{squad.label} ({squad.name})"

    def counters(self, side: Side) -> list[str]:
        return [counter for counter in self.squads if self.side_of(counter) == side]

    def in_box(self, box: str) -> list[str]:
        return [counter for counter, place in self.boxes.items() if place == box]

    def on_board(self, counter: str) -> bool:
        return self.boxes[counter] not in (POOL, GONE)

    def pool(self) -> list[str]:
        """The blips in the reinforcement pool."""
        return self.in_box(POOL)

    def marines_on(self, line: LineName) -> list[str]:
        """The counters in a line's Recon and Assault Force boxes."""
        return self.in_box(box_at("recon", line)) + self.in_box(box_at("assault", line))

    def limit_of(self, box: str) -> BoxLimit | None:
        return self.setup.limits.get(rank_of(box))

    def capacity(self, box: str) -> int | None:
        return limit.holds if (limit := self.limit_of(box)) else None

    def has_room(self, box: str) -> bool:
        capacity = self.capacity(box)
        return capacity is None or len(self.in_box(box)) < capacity

    def members_of(self, counter: str) -> list[Member]:
        """The models that a counter stands for now."""
        return [m for m in self.members.values() if m.counter == counter and m.present]

    def roster_of(self, counter: str) -> list[Member]:
        """Every model that goes with a counter, the lost and the absent too."""
        return [m for m in self.members.values() if m.counter == counter]

    def card_profile(self, member: Member) -> Profile:
        """A model's profile as on its force card."""
        if member.stranger:
            return self.setup.strangers[member.stranger]
        return self.squads[member.home].models[member.place]

    def profile(self, member: Member) -> Profile:
        """A model's profile with its lasting effects, and the points that it has left."""
        return affected(self.card_profile(member), member.condition)

    def are_all(self, counter: str, trait: Trait) -> bool:
        """Whether it has models of its own left, all with this trait. Guests do not count."""
        own = [self.card_profile(m) for m in self.members_of(counter) if m.home == counter]
        return bool(own) and all(trait in profile.traits for profile in own)

    def face_up(self, line: LineName) -> ExplorationCard | None:
        """The card that lies face up on a line, if any."""
        return self.setup.cards.get(self.lines[line].face_up)

    def current_battle(self) -> CurrentBattle:
        """The battle that is being set up or fought. Refuses if there is none."""
        if self.battle is None:
            raise Refusal("no battle is being fought")
        return self.battle

    def fallen(self, objective: Objective) -> bool:
        """Whether an objective has been captured or destroyed."""
        return any(f.objective == objective and f.won for f in self.fought)

    def captured(self, objective: Objective) -> bool:
        """Whether an objective has been taken intact."""
        return any(f.objective == objective and f.won and not f.destroyed for f in self.fought)

    def teleports(self, counter: str) -> bool:
        """Whether a counter can use the hive ship's teleporter, which must still stand."""
        return self.squads[counter].teleports and not self.fallen("teleporter-nexus")

    def marines_remain(self) -> bool:
        return any(self.on_board(counter) for counter in self.counters(MARINES))
