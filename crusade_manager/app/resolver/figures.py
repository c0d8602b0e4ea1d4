"""The figures that a player can pick in one game: from lists, leagues, samples and its types."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from typing import NamedTuple

from msgspec import Struct

from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.store import CAMPAIGN
from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import LIST, saved_lists
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.catalogue import EXTRA, Catalogue, Entry
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.situations import Figure, Role, joined
from crusade_manager.league import rosters

_NOT_IN_PLAY = frozenset({"cost", "percent", "reminder", "usual"})


class FigureKey(NamedTuple):
    """Finds a figure again after its list has changed."""

    source: str
    unit: int = -1
    name: str = ""
    number: int = 0
    """Its place among the figures that share all three."""


def estimated(entries: Iterable[Entry | None]) -> tuple[str, ...]:
    """The names of the entries that bring a value of ours, not a rulebook's, into play."""
    return tuple(dict.fromkeys(e.name for e in entries if e and set(e.estimate) - _NOT_IN_PLAY))


class FigureOption(Struct, frozen=True):
    """A figure that can be picked, with the catalogue that its gear is in."""

    key: FigureKey
    figure: Figure
    catalogue: Catalogue
    estimates: tuple[str, ...]
    """The names of its type and gear, where their values are estimates."""
    miniature: str = ""
    """The id of the miniature that stands for it."""

    @property
    def name(self) -> str:
        return self.figure.name + (" ≈" if self.estimates else "")


@lru_cache(maxsize=8)
def _types_by_army(edition: Edition) -> Mapping[str, list[Figure]]:
    """A figure of each type, under its faction's id if that is an extra one, and else under ""."""
    found: defaultdict[str, list[Figure]] = defaultdict(list)
    for figure in edition.game.combat().types(edition.catalogue):
        troop = edition.catalogue.find(figure.name, "type")
        homes = edition.rules.factions_of(troop) if troop else ()
        found[next((home for home in homes if home.startswith(EXTRA)), "")].append(figure)
    return found


class FigureSource:
    """The figures of one list or, without a list, the types of an extra `faction` or all others."""

    def __init__(
        self, key: str, name: str, edition: Edition, army: ArmyList | None, faction: str = ""
    ) -> None:
        self.key, self.name, self.army = key, name, army
        self._edition, self._faction = edition, faction
        self.catalogue = edition.catalogue_for(army) if army else edition.catalogue
        self._rules = edition.game.combat()

    @cached_property
    def options(self) -> tuple[FigureOption, ...]:
        """The figures on offer: those of the list, or else one of each of the game's types."""
        rules, catalogue = self._rules, self.catalogue
        figures: Sequence[Figure] = (
            rules.figures(catalogue, self.army)
            if self.army
            else _types_by_army(self._edition)[self._faction]
        )
        seen: Counter[tuple[int, str]] = Counter()
        found = []
        miniatures = {unit.key: unit.miniature for unit in self.army.units} if self.army else {}
        for figure in figures:
            seen[figure.unit, figure.name] += 1
            key = FigureKey(self.key, figure.unit, figure.name, seen[figure.unit, figure.name])
            estimates, miniature = estimated(self._entries(figure)), miniatures.get(figure.unit, "")
            found.append(FigureOption(key, figure, catalogue, estimates, miniature))
        return tuple(found)

    def _entries(self, figure: Figure) -> Iterator[Entry | None]:
        if self.army is None:
            yield self.catalogue.find(figure.name, "type")
            return
        for unit in self.army.units:
            if unit.key == figure.unit:
                yield from (self.catalogue[name] for name in (unit.type, *unit.gear))


class GameFigures:
    """Every source of figures in one game. Samples stand in until the player has two lists."""

    def __init__(self, workspace: Workspace, game: str) -> None:
        self.workspace, edition = workspace, workspace.editions[game]
        self._read_from = self._stored(workspace, game)
        self.game, self.rules = edition.game, edition.game.combat()
        saved = [found for found in saved_lists(workspace, game) if found.army.units]
        sources = [FigureSource(found.id, found.army.name, edition, found.army) for found in saved]
        for campaign in recording.leagues(workspace, game):
            context = recording.context_of(workspace, campaign)
            for side in (side for side in campaign.state.active if side.living):
                key, name = f"{campaign.id} {side.id}", f"{side.name} ({campaign.name})"
                sources.append(FigureSource(key, name, edition, rosters.roster(context, side)))
        if len(sources) < 2:
            sources += (
                FigureSource(f"sample {army.name}", f"{army.name} (sample)", edition, army)
                for army in samples(workspace.editions, game, extra=True)
            )
        sources.append(FigureSource("catalogue", "The catalogue's types", edition, None))
        sources += (
            FigureSource(faction.id, f"{faction.name} (types)", edition, None, faction.id)
            for faction in edition.catalogue.in_slot("faction")
            if faction.is_extra
        )
        self.sources = {source.key: source for source in sources}
        carried = (source.catalogue for source in sources if source.army and source.army.carried)
        self.catalogue = reduce(joined, carried, edition.catalogue)

    def is_current(self, workspace: Workspace) -> bool:
        """Whether the lists, the campaigns and the packs are as they were when it was made."""
        return self._read_from == self._stored(workspace, self.game.id)

    @staticmethod
    def _stored(workspace: Workspace, game: str) -> object:
        campaigns = [(d, len(workspace.journal(d.id))) for d in workspace.documents(CAMPAIGN)]
        return workspace.editions[game], workspace.documents(LIST), campaigns

    def rivals(self) -> tuple[FigureSource, FigureSource]:
        """Two sources to start from, of different factions if there are any."""
        mine, *others = self.sources.values()
        faction = mine.army and mine.army.faction
        foes = (other for other in others if other.army and other.army.faction != faction)
        return mine, next(foes, others[0] if others else mine)

    def find(self, key: FigureKey, role: Role | None = None) -> FigureOption | None:
        """The figure with this key. If it is gone or cannot take `role`, the nearest that can."""
        for source in sorted(self.sources.values(), key=lambda source: source.key != key.source):
            nearest = sorted(source.options, key=lambda e: (e.key != key, e.key.unit != key.unit))
            for option in nearest:
                if role is None or role.presets(option.figure.profile):
                    return option
        return None
