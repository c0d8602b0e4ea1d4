"""The one list of games."""

from functools import cache

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import Refusal
from crusade_manager.core.game import Game
from crusade_manager.core.names import keys_of, unknown
from crusade_manager.core.packs import built_in_catalogue
from crusade_manager.games import asc, dice_crusade, iten, rules_crusade

GAMES = {game.id: game for game in (iten.GAME, asc.GAME, rules_crusade.GAME, dice_crusade.GAME)}


def game_named(name: str) -> Game:
    """The game with this id or name, however it is spelled."""
    spellings = {spelling: game.id for game in GAMES.values() for spelling in (game.id, game.name)}
    for spelling, game in spellings.items():
        if set(keys_of(spelling)) & set(keys_of(name)):
            return GAMES[game]
    raise Refusal(unknown("game", name, spellings))


@cache
def built_in(game: str) -> Catalogue:
    """A game's catalogue as it ships, without the player's packs."""
    return built_in_catalogue(game, GAMES[game].lists().kinds)
