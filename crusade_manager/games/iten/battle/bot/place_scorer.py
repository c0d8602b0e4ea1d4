"""What the bot makes of a place, by the shot that it gives and the shots that it draws."""

from math import dist, inf

from crusade_manager.battle.board import Point
from crusade_manager.games.iten.battle.bot.scoring import Matchup, matchup, worth_at
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.sight import view_between
from crusade_manager.games.iten.battle.state import Figure

CAUTION = 0.3
"""The share of each enemy's shot that is expected to come this figure's way."""
FOES_WEIGHED = 4


class PlaceScorer:
    """What one figure stands to win and lose by shooting, from any place near it."""

    def __init__(
        self, position: Position, figure: Figure, foes: list[Figure], reach: float
    ) -> None:
        self.position, here = position, position.spot(figure)
        cards, value = position.cards, position.scenario.value
        card, self.own = cards[figure.card], value(position, figure) * CAUTION
        armed = not position.is_carrying(figure)
        self.foes: list[tuple[Point, float, float, Matchup]] = []
        placed = [(dist(here, f.at), f.id, f.at, f) for f in foes if f.at and not f.contacts]
        placed.sort()
        for away, _, at, foe in placed:
            match = matchup(card, cards[foe.card], armed, foe.status == "ready")
            if away - 1.0 - reach <= match.longest:
                self.foes.append((at, foe.height, value(position, foe), match))
                if len(self.foes) == FOES_WEIGHED:
                    break

    def best_shot(self) -> float:
        """The most that any shot could be worth, wherever it stood."""
        best = 0.0
        for _, _, value, match in self.foes:
            if (guns := match.still) and guns[0][1][0] * value > best:
                best = guns[0][1][0] * value
        return best

    def has_range(self, at: Point) -> bool:
        """Whether any of its guns would reach a foe from a place."""
        for there, _, _, match in self.foes:
            for reach, _ in match.still:
                if dist(at, there) - 1.0 <= reach:
                    return True
        return False

    def at_best(self, at: Point, within: float = 0.0) -> tuple[float, float]:
        """The best that `at` could give after a move, there or anywhere `within` so many inches.

        That is if it saw every foe in the open, and none shot back.
        """
        best = danger = 0.0
        for there, _, value, match in self.foes:
            gap = dist(at, there) - 1.0
            if gap + within <= match.charge_reach:
                danger += match.melee_deficit
            for reach, worths in match.moving:
                if gap - within <= reach:
                    if worths[0] * value > best:
                        best = worths[0] * value
                    break
        return best, danger * self.own

    def at(
        self, at: Point, height: float, moved: bool, bearable: float = inf
    ) -> tuple[float, float]:
        """The worth of its best shot there, and of the shots that it would draw.

        It looks at no more foes once the second is more than `bearable`.
        """
        best = danger = 0.0
        for there, level, value, match in self.foes:
            gap = dist(at, there) - 1.0
            if gap <= match.charge_reach:
                danger += match.melee_deficit
            if gap > match.longest:
                continue
            if seen := view_between(self.position, at, height, there, level):
                worth = worth_at(match.moving if moved else match.still, gap, seen.bonus) * value
                if worth > best:
                    best = worth
                if match.theirs:
                    danger += worth_at(match.theirs, gap, seen.own)
                    if danger * self.own > bearable:
                        break
        return best, danger * self.own
