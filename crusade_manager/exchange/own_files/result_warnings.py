"""What a result file says that is possible, but is more likely to be a slip."""

from collections.abc import Iterator, Mapping
from typing import cast

from crusade_manager.league import results
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import GameResult, Loss


def warnings_about(
    table: Mapping[str, object], draft: GameResult, context: LeagueContext
) -> Iterator[str]:
    """The warnings about a file's tables and the draft read from them, in the league before it."""
    for game in reversed(context.league.played):
        if _repeats(draft, game.result, _has(table, "scenario")):
            number = game.number
            yield f"this is the same result as game {number}. If it is that game, undo this one"
            break
    scenario = context.scenario(draft.scenario)
    rows = cast(list[Mapping[str, object]], _value(table, "side"))
    for row, result in zip(rows, draft.sides, strict=True):
        goals = results.goals_of(context, scenario, result.side == draft.defender)
        unscored = goals and result.override is None and not _has(row, "goals")
        if unscored and draft.won_by(result.side):
            name, example = context.league.side(result.side).name, f"{{ {goals[0].id} = 1 }}"
            yield (
                f"{name} won but has no goals, and so scores no VP for any. "
                f"If it met one, undo this game and add a line such as goals = {example}"
            )
    scored = any(result.goals for result in draft.sides)
    if scored and not _has(table, "winner") and results.likely_winner(context, draft):
        outcome = "a defeat" if scenario.allied else "a draw"
        yield f"it has goals but names no winner, and so counts as {outcome}"


def _value(table: Mapping[str, object], key: str) -> object:
    return next((value for name, value in table.items() if name.strip().lower() == key), None)


def _has(table: Mapping[str, object], key: str) -> bool:
    return _value(table, key) is not None


def _repeats(draft: GameResult, game: GameResult, names_scenario: bool) -> bool:
    """Whether a game has all that a draft says. Dice that the app is to roll say nothing."""
    if _outline(draft) != _outline(game) or (names_scenario and draft.scenario != game.scenario):
        return False
    settled = _losses(game)
    return all(loss.dice in ((), settled[key].dice) for key, loss in _losses(draft).items())


def _outline(game: GameResult) -> object:
    scores = {result.side: (result.goals, result.override, result.notes) for result in game.sides}
    return game.winner, game.notes, scores, _losses(game).keys()


def _losses(game: GameResult) -> dict[tuple[int, int], Loss]:
    return {(result.side, loss.figure): loss for result in game.sides for loss in result.losses}
