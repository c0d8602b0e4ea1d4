"""A proposal, and each kind of choice that it can hold. Their formats are permanent.

A choice is what was chosen and rolled, and never what followed. Its figures have the keys that they
had in the sender's copy, which `Proposal.names` explains.
"""

from typing import Annotated

from msgspec import Meta, Struct, field

from crusade_manager.core.lists import MAX_LIMIT, MAX_UNITS, Unit
from crusade_manager.core.packs import Tables
from crusade_manager.league.facts import GameResult, Muster
from crusade_manager.league.growth_facts import Stored
from crusade_manager.league.scenarios import MOST_SIDES

MAX_TEXT = 100_000
Id = Annotated[str, Meta(pattern=r"^[0-9a-f]{8,64}\Z")]
_Name = Annotated[str, Meta(max_length=1_000)]
_Text = Annotated[str, Meta(max_length=MAX_TEXT)]
_Count = Annotated[int, Meta(ge=0, le=2**31)]


class Named(Struct, frozen=True, array_like=True):
    """A figure or, with key 0, a side, as the sender knew it."""

    side: int
    key: int
    name: _Name
    origin: _Name = ""
    """Where it came from, which is the same in every copy. Without it, the name must match."""


class Header(Stored, frozen=True, kw_only=True):
    """What a side's list says of the whole side."""

    faction: str
    options: tuple[str, ...] = ()
    notes: _Text = ""


class ChangeRoster(Stored, frozen=True, kw_only=True, tag="roster"):
    """Recruit, re-equip, rename or dismiss figures."""

    recruits: Annotated[tuple[Unit, ...], Meta(max_length=MAX_UNITS)] = ()
    edits: tuple[tuple[Unit, Unit], ...] = ()
    """Each figure as it was, and as it is to be."""
    dismissed: tuple[int, ...] = ()
    order: tuple[int, ...] = ()
    leader: int = 0
    header: tuple[Header, Header] | None = None
    carried: Tables = field(default_factory=dict)
    """The home-made entries that the side did not have before."""


class TakeAdvance(Stored, frozen=True, kw_only=True, tag="advance"):
    """Roll for an advance, and perhaps keep one of the results."""

    figure: int
    earlier: int = 0
    """How many advances the figure had."""
    dice: tuple[int, ...] = ()
    kept: _Name = ""
    """The name of the result that is kept."""


class Mend(Stored, frozen=True, kw_only=True, tag="bionics"):
    """Buy Bionics for the scar with this name."""

    figure: int
    scar: _Name


class RollOnTable(Stored, frozen=True, kw_only=True, tag="table"):
    """Roll on one of the organiser's tables, for a figure or, with 0, for the side."""

    table: _Name
    figure: int = 0
    dice: tuple[int, ...] = ()


class Free(Stored, frozen=True, kw_only=True, tag="free"):
    """Ransom or release one captive, or swap two. Each is given as its side and its key."""

    captives: Annotated[tuple[tuple[int, int], ...], Meta(min_length=1, max_length=2)]
    ransom: Annotated[int, Meta(ge=0, le=MAX_LIMIT)] = 0


class WriteStory(Stored, frozen=True, kw_only=True, tag="story"):
    """Write a figure's story."""

    figure: int
    text: _Text = ""


class WriteNote(Stored, frozen=True, kw_only=True, tag="note"):
    """Add a note to the chronicle."""

    text: _Text


class Rename(Stored, frozen=True, kw_only=True, tag="rename"):
    """Change the name of the side or of its player."""

    name: _Name
    player: _Name = ""


class GivePhoto(Stored, frozen=True, kw_only=True, tag="photo"):
    """Give a figure's miniature the photo with this digest, which travels beside the proposal."""

    figure: int
    miniature: _Name
    photo: Id


class AboutGame(Stored, frozen=True, kw_only=True):
    """The base of the choices about one game."""

    sides: Annotated[tuple[int, ...], Meta(min_length=2, max_length=MOST_SIDES)]
    fixture: int = 0
    """Its id, if the organiser planned it."""
    follows: tuple[Id, ...] = ()
    """The sender's earlier reports of other games between these sides."""


class PlanGame(AboutGame, frozen=True, kw_only=True, tag="plan"):
    """Plan a game outside any round."""


class ChooseScenario(AboutGame, frozen=True, kw_only=True, tag="scenario"):
    """Choose a game's scenario and its defender, in place of the scenario that it `had`."""

    scenario: _Name
    defender: int = 0
    had: _Name = ""


class ChooseStake(AboutGame, frozen=True, kw_only=True, tag="stake"):
    """Choose the attacker and the target on the map, in place of those that the game `had`."""

    attacker: int
    territory: int = 0
    territory_name: _Name = ""
    had: tuple[int, int] = (0, 0)


class ChooseMuster(AboutGame, frozen=True, kw_only=True, tag="muster"):
    """Choose who takes the field, and who is hired."""

    muster: Muster


class ReportGame(AboutGame, frozen=True, kw_only=True, tag="game"):
    """A game that was played, as a draft. Dice that it lacks are rolled on accepting."""

    game: GameResult


class ResultFile(Stored, frozen=True, kw_only=True, tag="result-file"):
    """The text of a result file, which is read against the league when it is accepted."""

    text: _Text


Choice = (
    ChangeRoster | TakeAdvance | Mend | RollOnTable | Free | WriteStory | WriteNote | Rename
    | GivePhoto | PlanGame | ChooseScenario | ChooseStake | ChooseMuster | ReportGame | ResultFile
)  # fmt: skip


class Proposal(Stored, frozen=True, kw_only=True):
    """One change that waits for the organiser."""

    id: Id
    side: _Count = 0
    """The sender's side. 0 for a result from a file or from the page for a phone."""
    title: _Name
    based_on: _Count
    """How many of the organiser's lines its sender had."""
    season: _Count = 0
    choice: Choice
    names: tuple[Named, ...] = ()

    @property
    def is_game(self) -> bool:
        return isinstance(self.choice, ReportGame | ResultFile)

    @property
    def stands_alone(self) -> bool:
        """Whether it is the same before a game as after it."""
        return isinstance(self.choice, WriteStory | WriteNote | Rename | GivePhoto)
