"""Why a suggested list goes without each of the miniatures that it leaves on the shelf."""

from collections.abc import Mapping

from crusade_manager.app.miniatures.game_shelf import figures_in, in_faction, in_game
from crusade_manager.app.miniatures.list_suggestions import Suggestion, Suggestions
from crusade_manager.app.miniatures.miniature_links import add_miniature, in_use
from crusade_manager.core.editions import Editions
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.miniatures import STAGES, Miniature
from crusade_manager.core.words import counted


class LeftOut:
    """The miniatures that one suggestion does not use, or that a fruitless search had.

    A reason may price a list, so it is worked out only when it is asked for.
    """

    def __init__(
        self,
        editions: Editions,
        shelf: Mapping[str, Miniature],
        blank: ArmyList,
        found: Suggestions,
        chosen: Suggestion | None,
        painted_only: bool = False,
    ) -> None:
        self._editions, self._edition = editions, editions[blank.game]
        self._shelf = {
            key: in_faction(self._edition, in_game(editions, m, blank.game), blank.faction)
            for key, m in shelf.items()
        }
        self._barred, self._painted_only = found.left_out, painted_only
        self._models = found.models
        self._army, self._has_list = chosen.army if chosen else blank, chosen is not None
        self._priced = chosen.priced if chosen else self._edition.price(blank)
        used = in_use(self._army)
        left = {
            key: miniature.count - used[key] if miniature.count else shelf[key].count
            for key, miniature in self._shelf.items()
        }
        order = sorted(left, key=lambda key: (not self._shelf[key].model, key in self._barred))
        self.counts = {key: left[key] for key in order if left[key]}
        """How many of each stay on the shelf, by its id. Those that the list could have lead."""

    def reason(self, key: str) -> str:
        """Why the list does not have this miniature, or has no more of it."""
        miniature, game = self._shelf[key], self._edition.game
        if miniature.model is None:
            return f"It has no type in {game.name}. Choose one on the shelf."
        if self._painted_only and not miniature.painted:
            return f"Only painted ones were asked for, and it is {STAGES[miniature.stage].lower()}."
        if not miniature.count:
            needed = figures_in(self._edition, miniature.counts_as[game.id])
            return f"It counts as a squad of {needed}, and you own too few for one."
        if key in self._barred:
            return self._barred[key]
        army = add_miniature(self._edition, self._army, key, miniature, 1, self._models.get(key))
        priced = self._edition.price(army)
        cost, spare = priced.total - self._priced.total, army.limit - self._priced.total
        if cost > army.limit:
            return f"It costs {cost} points, which is more than the limit of {army.limit}."
        if not self._has_list:
            return "No legal list could be made with it."
        if cost > spare:
            return f"It costs {counted(cost, 'point')}, and this list has {spare} to spare."
        if priced.problems:
            return f"It would break a rule. {priced.problems[0].message}"
        return "It fits too. Add it in the builder."
