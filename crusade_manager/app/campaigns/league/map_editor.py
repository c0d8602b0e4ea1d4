"""The organiser's commands on a league's map, each one step to undo, and the map's printout."""

from io import BytesIO
from pathlib import Path

from crusade_manager.app import printing
from crusade_manager.app.campaigns.league import printouts, recording
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.store import CAMPAIGN
from crusade_manager.app.miniatures.photos import read_photo
from crusade_manager.app.naming import tidy_name
from crusade_manager.app.workspace import digest_of
from crusade_manager.core.errors import at
from crusade_manager.core.sheets import Paper, Printed
from crusade_manager.core.words import capital, listed
from crusade_manager.league import map_edits, map_story, maps
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.map_facts import Granted, Map, MapEdited, Territory
from crusade_manager.league.map_mesh import Point, in_spacings, squared_distance
from crusade_manager.league.map_story import Moment
from crusade_manager.league.standings import territory_decides
from crusade_manager.league.state import League

LONGEST_NAME = 40
PRINTOUTS = {"map": "Map", "table": "Map and a table of its territories"}
_LONGEST_SIDE = 2400
"""The longest side of a stored picture, in pixels. That is over 200 to the inch on a page."""


class MapEditor:
    """Changes the map of an open league. A territory is named by its id.

    A command stores its fact or raises a `Refusal`.
    """

    def __init__(self, controller: LeagueController) -> None:
        self.controller = controller

    @property
    def _map(self) -> Map:
        assert self.controller.league.map
        return self.controller.league.map

    def _name(self, territory: int) -> str:
        return self.controller.league.territories[territory].name

    def _store(self, label: str, new: Map, merge: str = "") -> None:
        """Store a changed map. Changes in a row with one `merge` key are one step."""
        if new != self._map:
            self.controller.add_merged(merge, label, lambda _: MapEdited(map=new))

    # A new map

    def draw(self, seed: int) -> None:
        self.controller.add("Draw a new map", maps.new_map(self.controller.context, seed))

    def preview(self, seed: int) -> League:
        """The league as it would be on the map that this seed gives."""
        controller = self.controller
        drawn = maps.new_map(controller.context, seed)
        return recording.context_after(controller.workspace, controller.campaign, drawn).league

    def lost_with_a_new_map(self) -> str:
        """What a new map would do away with, as sentences. Empty if nothing would be missed."""
        league, lost = self.controller.league, []
        if league.map and league.games > league.games_before_map:
            lost += ["the territories that have been won", "the map's history"]
        if league.map_is_edited:
            lost.append("your changes to the map")
        if any(fixture.attacker for fixture in league.fixtures.values()):
            lost.append("the targets of the coming games")
        if not lost:
            return ""
        kept = "Results, league points and treasuries stay. " if league.games else ""
        if league.games and territory_decides(league):
            kept += "The table is ranked by territories, so its order may change. "
        return f"{capital(listed(lost))} will be lost. {kept}Undo brings the old map back."

    # Territories

    def rename(self, territory: int, name: str) -> None:
        name = tidy_name(name, "territory", LONGEST_NAME)
        label = f"Rename {self._name(territory)} to {name}"
        self._store(label, map_edits.changed(self._map, territory, name=name))

    def change(self, territory: int, field: str, value: str) -> None:
        """Set a territory's boon, ground or scenario."""
        label = f"Change the {field} of {self._name(territory)}"
        self._store(label, map_edits.changed(self._map, territory, **{field: value}))

    def give(self, territory: int, side: int) -> None:
        """Give a territory to a side or, with 0, to nobody."""
        owner = self.controller.league.side(side).name if side else "nobody"
        fact = Granted(territory=territory, side=side)

        def grant(before: LeagueContext) -> Granted | None:
            return fact if before.league.owners.get(territory, 0) != side else None

        label = f"Give {self._name(territory)} to {owner}"
        self.controller.add_merged(f"Give {territory}", label, grant)

    def make_home(self, territory: int) -> None:
        """Make a territory the home of its owner."""
        side = self.controller.league.side(self.controller.league.owners.get(territory, 0))
        label = f"Make {self._name(territory)} the home of {side.name}"
        self.controller.add(label, Granted(territory=territory, side=side.id, home=True))

    def nearest_first(self, territory: int) -> list[Territory]:
        """The other territories, in order of their distance from this one."""
        places = {t.id: in_spacings(self._map, (t.x, t.y)) for t in self._map.territories}
        others = (each for each in self._map.territories if each.id != territory)
        return sorted(others, key=lambda t: squared_distance(places[territory], places[t.id]))

    def switch_border(self, territory: int, other: int) -> None:
        shared = other not in self.controller.league.territories[territory].borders
        between = f"{self._name(territory)} and {self._name(other)}"
        label = f"{'Open' if shared else 'Close'} the border between {between}"
        self._store(label, map_edits.with_border(self._map, territory, other, shared))

    def move(self, territory: int, by: Point) -> None:
        label = f"Move {self._name(territory)}"
        self._store(label, map_edits.moved(self._map, territory, by), label)

    def add(self, beside: int = 0) -> int:
        """Add an unowned territory near this one, and return it."""
        larger = map_edits.added(self.controller.league, beside)
        self._store(f"Add {larger.territories[-1].name} to the map", larger)
        return larger.territories[-1].id

    def remove(self, territory: int) -> None:
        label = f"Remove {self._name(territory)} from the map"
        self._store(label, map_edits.removed(self._map, territory))

    # The players' own picture

    def use_picture(self, path: Path) -> None:
        """Show the territories on a picture, of which the library keeps a copy."""
        from PIL import Image

        picture = read_photo(path, _LONGEST_SIDE)
        with at(path.name):
            size = Image.open(BytesIO(picture)).size
            new = map_edits.on_picture(self._map, digest_of(picture), *size)
        self.controller.workspace.record(CAMPAIGN, blobs=[picture])
        self._store("Put the map on a picture", new)

    def remove_picture(self) -> None:
        self._store("Remove the map's picture", map_edits.without_picture(self._map))

    def print_map(self, moment: Moment | None, printout: str, paper: Paper) -> Printed:
        """One of `PRINTOUTS`, of the map at a past moment or else now."""
        context, name = self.controller.context, self.controller.campaign.name
        picture = printouts.map_picture(self.controller.workspace, context.league)
        sheets = [map_story.map_sheet(context.league, name, moment, picture)]
        if printout == "table":
            sheets.append(map_story.territories_sheet(context, name, moment))
        return printing.print_sheets(sheets, paper)
