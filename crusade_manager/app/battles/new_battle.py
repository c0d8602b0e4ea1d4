"""From a player's choices to a battle's setup."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.battles import store
from crusade_manager.app.battles.boards import redrawn_sections
from crusade_manager.app.battles.store import Battle
from crusade_manager.app.lists.files import samples
from crusade_manager.app.lists.store import saved_lists
from crusade_manager.app.workspace import Workspace
from crusade_manager.battle.picture import ONLOOKER, Picture, as_seen
from crusade_manager.battle.setup import HUMAN, STANDARD, Setup, Side
from crusade_manager.battle.sides import frozen_side
from crusade_manager.battle.table import Players
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import Refusal
from crusade_manager.core.game import Game
from crusade_manager.core.lists import ArmyList
from crusade_manager.games import GAMES, battle_rules, has_battles

_MOST_TRIES = 40


class Entrant(Struct, frozen=True):
    """A list that can be fielded."""

    army: ArmyList
    points: int
    legal: bool
    list_id: str = ""
    """Empty for a sample."""
    faction: str = ""
    """The name of its faction."""


def games_with_battles() -> list[Game]:
    return [game for game in GAMES.values() if has_battles(game.id)]


def entrants(workspace: Workspace, game: str) -> list[Entrant]:
    """The player's lists that have anyone in them, and then the samples."""
    edition = workspace.editions[game]
    armies = [(saved.army, saved.id) for saved in saved_lists(workspace, game) if saved.army.units]
    armies += [(army, "") for army in samples(workspace.editions, game, extra=True)]
    priced = ((army, edition.price(army), list_id) for army, list_id in armies)
    return [
        Entrant(
            army, price.total, price.legal, list_id, edition.catalogue_for(army)[army.faction].name
        )
        for army, price, list_id in priced
    ]


def seated(edition: Edition, armies: Sequence[ArmyList]) -> tuple[tuple[Side, ...], list[int]]:
    """The sides, named apart, in the game's order; and where in `armies` each came from."""
    seen: Counter[str] = Counter()
    sides = []
    for army in armies:
        seen[army.name] += 1
        name = army.name if seen[army.name] == 1 else f"{army.name} ({seen[army.name]})"
        sides.append(frozen_side(edition, army, name))
    seating = battle_rules(edition.game.id).seating
    order = list(seating(sides) if seating else range(len(sides)))
    return tuple(sides[number] for number in order), order


def usual_pair(edition: Edition, offered: Sequence[Entrant], first: int | None = None) -> list[int]:
    """The places in `offered` of two lists that may fight, close in points.

    The player's own are preferred. `first`, if it is given, is one of the two.
    """

    def unfairness(pair: tuple[int, ...]) -> tuple[object, ...]:
        a, b = (offered[number] for number in pair)
        return not a.list_id, round(10 * abs(a.points - b.points) / max(a.points, b.points, 1))

    pairs = sorted(combinations(range(len(offered)), 2), key=unfairness)
    if first is not None:
        pairs = [pair if pair[0] == first else pair[::-1] for pair in pairs if first in pair]
    game = edition.game.id
    for pair in pairs[:_MOST_TRIES]:
        with suppress(Refusal):
            sides, _ = seated(edition, [offered[number].army for number in pair])
            store.engine_for(
                Setup(game=game, scenario=battle_rules(game).scenarios[0].id, sides=sides)
            )
            return list(pair)
    return [first or 0, len(offered) - 1]


def opening_picture(setup: Setup) -> Picture:
    """The board as everyone sees it before the battle. Refuses a setup that cannot be fought."""
    engine = store.engine_for(setup)
    board = None if setup.companion else setup.board or battle_rules(setup.game).lay_out(setup)
    return as_seen(replace(engine.picture(engine.start()), board=board, pieces=()), ONLOOKER)


def add_sample(workspace: Workspace) -> Battle:
    """Store a battle of two samples of the game last used, a person against the bot."""
    games = [game.id for game in games_with_battles()]
    game = last if (last := workspace.setting("game", "")) in games else games[0]
    edition = workspace.editions[game]
    offered = [entrant for entrant in entrants(workspace, game) if not entrant.list_id]
    sides, _ = seated(edition, [offered[number].army for number in usual_pair(edition, offered)])
    scenario = battle_rules(game).scenarios[0].id
    seed, sections = store.fresh_seed(), redrawn_sections(workspace, game)
    setup = Setup(
        game=game, scenario=scenario, sides=sides, seed=seed, shaped=True, sections=sections
    )
    return store.create(workspace, setup, Players((HUMAN, STANDARD)))
