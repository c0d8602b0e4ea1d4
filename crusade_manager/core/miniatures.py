"""A miniature: one record of a physical model, with what it counts as in each game."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import Unit
from crusade_manager.core.packs import Tables, read_entries, write_entries

Stage = Literal["unbuilt", "unpainted", "primed", "started", "painted", "based"]
STAGES: dict[Stage, str] = {
    "unbuilt": "Unbuilt",
    "unpainted": "Unpainted",
    "primed": "Primed",
    "started": "Part painted",
    "painted": "Painted",
    "based": "Painted and based",
}
"""The stages of painting in their order, with their names."""
PAINTED: tuple[Stage, ...] = ("painted", "based")
Crop = tuple[float, float, float, float]
"""The left, top, right and bottom of a part of a photo, each from 0 to 1."""
WHOLE: Crop = (0, 0, 1, 1)


class CountsAs(Struct, frozen=True):
    """What a miniature is in one game."""

    model: Unit
    """Its type and gear."""
    own: Tables = field(default_factory=dict)
    """The home-made entries that `model` needs, for when their pack is gone."""

    def catalogue(self, edition: Edition) -> Catalogue:
        """The game's catalogue, with those of `own` that no pack has any more."""
        kept = read_entries(edition.rules.kinds, self.own)
        return edition.catalogue.extended(e for e in kept if e.id not in edition.catalogue)


class Miniature(Struct, frozen=True, kw_only=True):
    """One model, or several alike. Where its first game buys whole squads, one squad.

    Read what it is from `counts_as` and its painting from `stage`, and change them with
    `with_counts_as` and `with_stage`: each of the two is stored in more than one field.
    """

    format: int = 1
    name: str
    count: int = 1
    painted: bool = False
    """Its stage is one of `PAINTED`."""
    chosen_stage: Stage | None = None
    """None if all that is known is `painted`."""
    photo: str = ""
    """The digest of a JPEG among the library's blobs."""
    uncropped: str = ""
    """The digest of the JPEG from which `photo` was cropped, if it was."""
    crop: Crop = WHOLE
    notes: str = ""
    game: str = ""
    """The first game in which it was given a type. `model` and `own` are its `CountsAs` there."""
    model: Unit | None = None
    own: Tables = field(default_factory=dict)
    other_games: dict[str, CountsAs] = field(default_factory=dict)
    modelled: tuple[str, ...] = ()
    """The keys of the changes from leagues, such as Bionics, that have been added to it."""
    in_roster: str = ""
    """How the roster that it came from worded it, by which it is known if that comes in again."""
    roster_faction: str = ""
    """The id of that roster's faction, which tells whose a vehicle is."""

    @property
    def counts_as(self) -> dict[str, CountsAs]:
        """What it is in each game in which it has a type, by the game's id, the first one first."""
        first = {self.game: CountsAs(self.model, self.own)} if self.model else {}
        return first | self.other_games

    @property
    def stage(self) -> Stage:
        return self.chosen_stage or ("painted" if self.painted else "unpainted")


def with_stage(miniature: Miniature, stage: Stage) -> Miniature:
    """The miniature at a stage of painting."""
    if stage == miniature.stage:
        return miniature
    return replace(miniature, chosen_stage=stage, painted=stage in PAINTED)


def with_counts_as(miniature: Miniature, game: str, counts_as: CountsAs | None) -> Miniature:
    """The miniature with this type in one game, or with none. Other games are left as they are."""
    if game == miniature.game or (counts_as and not miniature.counts_as):
        model, own = (counts_as.model, counts_as.own) if counts_as else (None, {})
        return replace(miniature, game=game, model=model, own=own)
    others = {**miniature.other_games, game: counts_as}
    return replace(miniature, other_games={key: each for key, each in others.items() if each})


def counts_as_unit(edition: Edition, catalogue: Catalogue, unit: Unit) -> CountsAs:
    """The type and gear of `unit`, whose entries are in `catalogue`."""
    needed = catalogue.closure(edition.unit_ids(catalogue, unit))
    own = (entry for entry in needed if entry.id not in edition.built_in)
    return CountsAs(unit.kit, write_entries(edition.rules.kinds, own))


def with_model(
    miniature: Miniature, edition: Edition, catalogue: Catalogue, unit: Unit
) -> Miniature:
    """The miniature with the type and gear of `unit` in that edition's game."""
    return with_counts_as(miniature, edition.game.id, counts_as_unit(edition, catalogue, unit))
