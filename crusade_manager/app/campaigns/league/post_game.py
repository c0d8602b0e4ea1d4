"""One game's result while a player enters it."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from crusade_manager.app.callbacks import Callbacks
from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.drafts import Draft
from crusade_manager.app.campaigns.league.recording import LeagueCampaign, LeagueJournal
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.dice import Seeded
from crusade_manager.core.lists import ArmyList
from crusade_manager.league import fixtures, results, rosters
from crusade_manager.league.facts import FIRST_HIRED, GameResult, Loss, SideResult
from crusade_manager.league.options import FigureTraits
from crusade_manager.league.results import OBJECTIVE
from crusade_manager.league.scenarios import Goal
from crusade_manager.league.state import Figure

_EDIT = "Change the result"


Killer = tuple[int | None, int]
"""A loss's `by_side` and `by_figure`."""


class Losable(NamedTuple):
    """A figure that can be lost, with the choices for who took it out, the usual one first."""

    key: int
    name: str
    traits: FigureTraits
    killers: list[tuple[Killer, str]]


class PostGameController:
    """Holds a draft result, and keeps it consistent as it is edited. It stores nothing.

    Making one refuses a draft whose sides are no longer in the league.
    """

    def __init__(self, workspace: Workspace, campaign: LeagueCampaign, draft: Draft) -> None:
        self.campaign, self.correcting = campaign, draft.correcting
        self.edited = Callbacks[bool]()
        """After each edit, with whether it is a step to undo: a letter typed in a note is not."""
        self.context = context = recording.context_of(workspace, campaign, draft.correcting)
        """The league as it stood before this game."""
        game = results.reopened(context, draft.game)
        self.armies = {
            result.side: fixtures.mustered_army(context, replace(result.muster, benched=()))
            for result in game.sides
        }
        """Who can be lost, by side. The benched can: a real table may depart from the muster."""
        self._benched = {result.side: result.muster.benched for result in game.sides}
        self._start_from(game)
        self._steps = [self.game]
        self._undone: list[GameResult] = []

    def _start_from(self, game: GameResult) -> None:
        self.game = game
        self._scored = {result.side: dict(result.goals) for result in game.sides}
        """Every goal that was entered, so that it comes back with its scenario."""
        past = bool(game.source) or self.correcting is not None
        self.rolled: set[tuple[int, int]] = set()
        """The (side, figure) of each test that the app rolled: too late for a Medic to help."""
        self._winner_named = past or game.winner != results.likely_winner(self.context, game)
        """Until the player names the winner, it follows from the objectives."""
        self._make_consistent()

    @property
    def draft(self) -> Draft:
        return Draft(self.game, self.correcting)

    def result(self, side: int) -> SideResult:
        return next(result for result in self.game.sides if result.side == side)

    def loss(self, side: int, figure: int) -> Loss | None:
        return next((loss for loss in self.result(side).losses if loss.figure == figure), None)

    def figures(self, side: int) -> Iterator[Losable]:
        """Each of a side's figures that can be lost."""
        army, benched = self.armies[side], self.result(side).muster.benched
        traits, killers = self.context.traits(army), self._killers(side)
        for key, name in self._names(army).items():
            own = replace(traits[key], test="Not mustered") if key in benched else traits[key]
            yield Losable(key, name, own, killers)

    def goals(self, side: int) -> list[Goal]:
        """The goals that a side can score in the chosen scenario."""
        scenario = self.context.scenario(self.game.scenario)
        return results.goals_of(self.context, scenario, side == self.game.defender)

    def test(self, side: int, loss: Loss, roller: Seeded | None = None) -> results.SurvivalTest:
        """A lost figure's survival test, as far as its dice go."""
        return results.survival_test(self.context, self.armies[side], loss, roller)

    def untested(self) -> list[tuple[int, Loss]]:
        """Each loss whose survival test still needs a die, with its side."""
        losses = ((result.side, loss) for result in self.game.sides for loss in result.losses)
        return [(side, loss) for side, loss in losses if self.test(side, loss).fate is None]

    def deputies(self, side_id: int, losses: Iterable[Loss]) -> list[Figure]:
        """Who could lead a side's next game in place of its Leader. Nobody, if the Leader can."""
        side = self.context.league.side(side_id)
        own = (loss for loss in losses if loss.figure < FIRST_HIRED)
        out = {loss.figure for loss in own if self.test(side_id, loss).fate not in (None, "ready")}
        able = [f for f in side.living.values() if f.key not in out and not f.enlisted.vehicle]
        return able if side.leader and all(f.key != side.leader for f in able) else []

    def journal(self) -> LeagueJournal:
        """The league's journal with this game in it. Refuses an unfinished or impossible game."""
        game = results.settle(self.context, self.game)
        return recording.with_game(self.campaign, game, self.correcting)

    def choose_scenario(self, scenario_id: str, defender: int) -> None:
        scenario = self.context.scenario(scenario_id)
        if scenario_id != self.game.scenario:
            sides = [result.side for result in self.game.sides]
            defender = fixtures.usual_defender(self.context.league, scenario, sides, defender)
        defender = defender if scenario.defender else 0
        self._edit(scenario=scenario_id, defender=defender, allied=scenario.allied)

    def name_winner(self, winner: int) -> None:
        """Name the winner, or 0. The objective goes to it, unless the player put that elsewhere."""
        game = self.game
        holders = [result.side for result in game.sides if result.goals.get(OBJECTIVE)]
        allied = self.context.scenario(game.scenario).allied
        if allied or holders == [game.winner] or not (holders or game.winner):
            for side, scored in self._scored.items():
                if any(goal.id == OBJECTIVE and goal.most == 1 for goal in self.goals(side)):
                    scored[OBJECTIVE] = int(bool(winner) if allied else side == winner)
        self._winner_named = True
        self._edit(winner=winner)

    def score(self, side: int, goal: str, times: int) -> None:
        self._scored[side][goal] = int(times)
        self._edit()

    def edit_side(self, side: int, **changes: Any) -> None:
        """Change fields of one side's `SideResult`."""
        self._edit(sides=self._sides_with(side, **changes))

    def set_loss(self, side: int, figure: int, loss: Loss | None) -> None:
        """Say how a figure was lost or, with None, that it was not."""
        if loss is None:
            self.rolled.discard((side, figure))
        others = [other for other in self.result(side).losses if other.figure != figure]
        self.edit_side(side, losses=(*others, loss) if loss else tuple(others))

    def enter_dice(self, side: int, loss: Loss, dice: tuple[int, ...]) -> None:
        """Give a survival test the dice that a player rolled."""
        self.rolled.discard((side, loss.figure))
        self.set_loss(side, loss.figure, replace(loss, dice=dice))

    def roll(self, side: int, loss: Loss) -> None:
        """Let the app roll whatever a survival test still needs."""
        if self.test(side, loss).fate is None:
            self.rolled.add((side, loss.figure))
            dice = self.test(side, loss, recording.roller()).dice
            self.set_loss(side, loss.figure, replace(loss, dice=dice))

    def write_notes(self, notes: str, side: int = 0) -> None:
        """Replace a side's notes or, without a side, the game's."""
        if side:
            self.game = replace(self.game, sides=self._sides_with(side, notes=notes))
        else:
            self.game = replace(self.game, notes=notes)
        self.edited.emit(False)

    def undo_labels(self) -> tuple[str, str]:
        return _EDIT if len(self._steps) > 1 else "", _EDIT if self._undone else ""

    def undo(self) -> None:
        self._note_step()  # Notes that were typed since the last step become one.
        self._undone.append(self._steps.pop())
        self._start_from(self._steps[-1])
        self.edited.emit(True)

    def redo(self) -> None:
        self._steps.append(self._undone.pop())
        self._start_from(self._steps[-1])
        self.edited.emit(True)

    def _names(self, army: ArmyList) -> dict[int, str]:
        return {u.key: rosters.name_of(self.context.catalogue(army), u) for u in army.units}

    def _killers(self, side: int) -> list[tuple[Killer, str]]:
        others = [result for result in self.game.sides if result.side != side]
        found: list[tuple[Killer, str]] = []
        for other in others:
            army = fixtures.mustered_army(self.context, other.muster)
            of = f" of {army.name}" if len(others) > 1 else ""
            found.append(((other.side, 0), f"To {army.name}"))
            found += (((other.side, k), f"To {name}{of}") for k, name in self._names(army).items())
        nobody: tuple[Killer, str] = ((0, 0), "To nobody (no VP)")
        return [*found, nobody] if len(others) == 1 else [nobody, *found]

    def _note_step(self) -> None:
        if self.game != self._steps[-1]:
            self._steps.append(self.game)
            self._undone.clear()

    def _sides_with(self, side: int, **changes: Any) -> tuple[SideResult, ...]:
        return tuple(replace(r, **changes) if r.side == side else r for r in self.game.sides)

    def _edit(self, **changes: Any) -> None:
        self.game = replace(self.game, **changes)
        self._make_consistent()
        self._note_step()
        self.edited.emit(True)

    def _make_consistent(self) -> None:
        """Bring the defender, each side's result and the winner into line with the rest."""
        scenario, first = self.context.scenario(self.game.scenario), self.game.sides[0].side
        if scenario.defender and not self.game.defender:
            self.game = replace(self.game, defender=first)
        game = replace(self.game, sides=tuple(map(self._consistent, self.game.sides)))
        winner = game.winner if self._winner_named else results.likely_winner(self.context, game)
        self.game = replace(game, winner=first if scenario.allied and winner else winner)

    def _consistent(self, result: SideResult) -> SideResult:
        """The result with its losses in list order, and no die, goal or deputy that is spare."""
        side, scored = result.side, self._scored[result.side]
        entered = {loss.figure: loss for loss in result.losses}
        in_order = (entered[unit.key] for unit in self.armies[side].units if unit.key in entered)
        losses = tuple(replace(loss, dice=self.test(side, loss).dice) for loss in in_order)
        benched = tuple(key for key in self._benched[side] if key not in entered)
        deputies = [figure.key for figure in self.deputies(side, losses)]
        return replace(
            result,
            muster=replace(result.muster, benched=benched),
            losses=losses,
            goals={goal.id: scored[goal.id] for goal in self.goals(side) if scored.get(goal.id)},
            deputy=result.deputy if result.deputy in deputies else 0,
        )
