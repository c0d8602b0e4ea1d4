"""Whose secrets the screen may show, and when it must be handed over."""

from collections.abc import Sequence

from crusade_manager.app.battles.controller import BattleController
from crusade_manager.app.battles.replay import declared_shots, log_of, marked_orders
from crusade_manager.battle.orders import Order
from crusade_manager.battle.picture import ONLOOKER, UMPIRE
from crusade_manager.battle.record import Step
from crusade_manager.battle.table import LogLine
from crusade_manager.core.dice import Roll


class Viewpoint:
    """Decides as whom a battle is seen: one side, an onlooker, or the umpire, who sees all."""

    def __init__(self, controller: BattleController) -> None:
        self.controller = controller
        self.holder = ONLOOKER
        """The side whose player has the screen."""
        self.keeps_secrets = True
        """Whether people who share the screen keep their secrets from each other."""
        self.chosen = 0
        """A place in `choices`."""

    @property
    def choices(self) -> list[int | None]:
        """The viewers to choose from. Empty while anyone is playing."""
        controller, battle = self.controller, self.controller.battle
        if controller.people and not battle.result:
            return []
        hidden = battle.summary.hidden
        sides = [side for side in range(len(battle.setup.sides)) if side not in hidden]
        return [*sides, ONLOOKER] if hidden else [UMPIRE, *sides]

    @property
    def has_rival_secrets(self) -> bool:
        """Whether several people play, and any of them has secrets."""
        people = self.controller.people
        return len(people) > 1 and not self.controller.timeline.secret_sides.isdisjoint(people)

    @property
    def handing_over(self) -> bool:
        """Whether the screen must pass to another person before the question is shown."""
        question = self.controller.timeline.moment.question
        return self._holder_not_asked and question is not None and not isinstance(question, Roll)

    def viewer(self, holder_watching: bool = False) -> int | None:
        """The side whose secrets may be shown now, or `ONLOOKER` or `UMPIRE`.

        `holder_watching` is for the steps that follow the holder's own answer.
        """
        if choices := self.choices:
            return choices[min(self.chosen, len(choices) - 1)]
        people, asked = self.controller.people, self.controller.timeline.moment.side
        if len(people) == 1:
            return people[0]
        if self._guarded:
            return self.holder if holder_watching or not self._holder_not_asked else ONLOOKER
        return asked if asked in people else ONLOOKER

    def show(self, holder_watching: bool = False) -> int | None:
        """The viewer to draw the screen for. If that is not the holder, his view is put away."""
        viewer = self.viewer(holder_watching)
        if viewer != self.holder:
            self.put_away()
        return viewer

    def put_away(self) -> None:
        """Take the screen from its holder, whose secrets then need a hand-over to be seen again."""
        self.holder = ONLOOKER

    def story(self, step: Step, holder_watching: bool) -> tuple[list[LogLine], Sequence[Order]]:
        """The lines of a step that the viewer may read and the orders to mark with them."""
        viewer = self.viewer(holder_watching)
        lines = [line for line in log_of([step], viewer) if isinstance(line, LogLine)]
        if not any(line.attack for line in lines):
            lines += declared_shots(step, viewer)
        return lines, marked_orders(step, lines)

    def take_over(self) -> None:
        """Give the screen to the side that is being asked."""
        self.holder = self.controller.timeline.moment.side

    @property
    def _holder_not_asked(self) -> bool:
        return self._guarded and self.controller.timeline.moment.side != self.holder

    @property
    def _guarded(self) -> bool:
        return self.has_rival_secrets and self.keeps_secrets
