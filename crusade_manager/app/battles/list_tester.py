"""The controller of the dialog that tests a list against an opponent."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from crusade_manager.app.battles import new_battle, store
from crusade_manager.app.battles.boards import redrawn_sections
from crusade_manager.app.battles.forecasts import plan_forecast
from crusade_manager.app.battles.suggestions import ListMatch, Suggestion
from crusade_manager.app.battles.swap_limits import SwapLimits
from crusade_manager.app.battles.swaps import finished
from crusade_manager.app.lists.store import SavedList, open_list, save_list
from crusade_manager.app.miniatures.game_shelf import game_shelf
from crusade_manager.app.miniatures.store import shelf
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.words import counted, times
from crusade_manager.games import battle_rules

_UNEVEN = 0.6
"""Below this share of the other's points a list is outmatched. Some games are played at 2 to 3."""


class ListTester:
    """A saved list, with the opponents and scenarios to test it in. Refuses an empty list."""

    def __init__(self, workspace: Workspace, saved: SavedList) -> None:
        if not saved.army.units:
            raise Refusal("add someone to the list before testing it")
        self._workspace, self._saved, self._seed = workspace, saved, store.fresh_seed()
        self._searched = saved.army
        self.applied: tuple[Suggestion, ...] = ()
        """The latest search's suggestions that the list now has."""
        self.shelf = game_shelf(
            workspace.editions, shelf(workspace), saved.army.game, saved.army.faction
        )
        self._setting = f"opponent:{saved.army.game}"
        self.opponents = new_battle.entrants(workspace, saved.army.game)
        scenarios = battle_rules(saved.army.game).scenarios
        self.scenarios = [each for each in scenarios if each.sides[0] <= 2 and not each.allied]

    def usual_opponent(self) -> int:
        """The place in `opponents` of the last one, or else of a fair one that is not its twin."""
        offered, saved = self.opponents, self._saved
        last = self._workspace.setting(self._setting, "")
        own = next(n for n, entrant in enumerate(offered) if entrant.list_id == saved.id)
        others = [n for n, entrant in enumerate(offered) if entrant.army.name != saved.army.name]
        remembered = [n for n in others if offered[n].army.name == last]
        scenario = battle_rules(saved.army.game).scenarios[0].id
        for rivals in filter(None, (remembered, others)):
            order = [own, *rivals]
            rival = order[new_battle.usual_pair(saved.edition, [offered[n] for n in order], 0)[1]]
            with suppress(Refusal):
                plan_forecast(self.match(rival, scenario).setup()[0])
                return rival
        return own

    def match(self, opponent: int, scenario: str) -> ListMatch:
        """The list against the one at this place in `opponents`."""
        saved, rival = self._saved, self.opponents[opponent].army
        sections = redrawn_sections(self._workspace, saved.army.game)
        return ListMatch(saved.edition, saved.army, rival, scenario, self._seed, sections)

    def points_warning(self, opponent: int) -> str:
        """A warning if the list and the one at this place are far apart in points, or else ""."""
        own, rival = self._saved.edition.price(self._saved.army).total, self.opponents[opponent]
        if min(own, rival.points) >= _UNEVEN * max(own, rival.points):
            return ""
        return (
            f"This list has {counted(own, 'point')} against {rival.points}."
            " An opponent nearer its size would tell you more."
        )

    def remember_opponent(self, match: ListMatch) -> None:
        self._workspace.set_setting(self._setting, match.opponent.name)

    @property
    def figures(self) -> list[tuple[int, str]]:
        """The key and the name of each of the list's units."""
        army = self._saved.army
        priced = zip(army.units, self._saved.edition.price(army).units, strict=True)
        return [(unit.key, times(unit.count, price.name)) for unit, price in priced]

    def begin_search(
        self, match: ListMatch, others: Iterable[int], limits: SwapLimits
    ) -> ListMatch:
        """The match to search in, with the opponents at these places too."""
        self._searched, self.applied = self._saved.army, ()
        armies = (self.opponents[number].army for number in others)
        more = tuple(army for army in armies if army != match.opponent)
        return replace(match, army=self._searched, others=more, limits=limits)

    def objection(self, suggestion: Suggestion, limits: SwapLimits) -> str:
        """Why a suggestion is outside limits that were set after its search, or ""."""
        return limits.objection(self._searched, suggestion.army)

    def combined(self, suggestion: Suggestion, limits: SwapLimits) -> ArmyList | None:
        """The list with a suggestion as well as those applied, if that is legal and allowed."""
        done = [swap for applied in self.applied for swap in applied.swaps]
        swaps = [*done, *(swap for swap in suggestion.swaps if swap not in done)]
        keys = [swap.changed.key for swap in swaps if swap.changed]
        if len(set(keys)) < len(keys) or len(swaps) in (len(done), len(suggestion.swaps)):
            return None
        army = finished(self._saved.edition, self._searched, swaps, limits)
        legal = army.units and self._saved.edition.price(army).legal
        return army if legal and not limits.objection(self._searched, army) else None

    def apply(self, suggestion: Suggestion, combined: ArmyList | None = None) -> None:
        """Make a suggestion's list this one, or else `combined`, as one step to undo.

        Refuses if something else has changed the list since the search.
        """
        saved = open_list(self._workspace, self._saved.id)
        if saved.army != self._saved.army:
            raise Refusal("the list has changed since the search: search again")
        save_list(self._workspace, saved, combined or suggestion.army, "Apply a suggestion")
        self._saved = open_list(self._workspace, saved.id)
        self.applied = (*self.applied, suggestion) if combined else (suggestion,)
