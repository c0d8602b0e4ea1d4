"""The one list of games."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition, Editions, find_game
from crusade_manager.core.errors import Refusal
from crusade_manager.core.game import Game
from crusade_manager.core.packs import built_in_catalogue
from crusade_manager.games import asc, dice_crusade, iten, rules_crusade

if TYPE_CHECKING:
    from crusade_manager.battle.engine import BattleRules

GAMES = {game.id: game for game in (iten.GAME, asc.GAME, rules_crusade.GAME, dice_crusade.GAME)}


def game_named(name: str) -> Game:
    """The game with this id or name, however it is spelled."""
    return find_game(GAMES, name)


@cache
def built_in(game: str) -> Catalogue:
    """A game's catalogue as it ships, without the player's packs."""
    return built_in_catalogue(game, GAMES[game].lists().kinds)


@cache
def built_in_editions() -> Editions:
    return Editions(GAMES, lambda game: Edition(game, built_in(game.id)))


def has_battles(game: str) -> bool:
    return find_spec(_battle_package(game)) is not None


def battle_rules(game: str) -> "BattleRules":
    """Not a part of `Game`, because the core knows nothing of battles."""
    if not has_battles(game):
        raise Refusal(f"the app cannot fight battles of {GAMES[game].name}")
    rules: BattleRules = import_module(_battle_package(game)).RULES
    return rules


def _battle_package(game: str) -> str:
    return f"{__name__}.{GAMES[game].id.replace('-', '_')}.battle"
