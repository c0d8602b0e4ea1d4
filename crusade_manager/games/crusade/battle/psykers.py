"""Hands of psy cards, incursions and the Warp Spawn."""

from collections.abc import Iterable

from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.games.crusade.battle import choices, harm
from crusade_manager.games.crusade.battle.context import SPAWN
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.state import Figure

ENEMY_CARDS = 2
"""The cards that a psyker of the horde draws for each level. It discards each after use."""


def deal(position: Position, figures: Iterable[Figure]) -> None:
    """Draw the psy cards of those figures that have yet to. A side holds one hand."""
    hands = position.state.hands
    for figure in figures:
        profile = position.profile(figure)
        if not profile.psy or figure.dealt or figure.health.out:
            continue
        figure.dealt = True
        each = ENEMY_CARDS if figure.side == NEUTRAL else position.rules.cards_a_level
        hand = [*hands.get(figure.side, ()), *profile.cards[: profile.psy]]
        table = position.dice(figure)
        table.secret = True
        for _ in range(max(profile.psy - len(profile.cards), 0) * each):
            if deck := [card for card in position.context.cards if card not in hand]:
                hand.append(table.draw(deck, f"{figure.name} draws a psy card"))
                table.say("{} holds the psy card {}.", figure.name, hand[-1])
        table.secret = False
        hands[figure.side] = tuple(hand)


def incursion(position: Position, psyker: Figure) -> None:
    """Roll an incursion from the warp. A psyker that it kills becomes a Warp Spawn."""
    if psyker.health.out:
        return
    position.say(psyker, "draws an incursion from the warp.")
    injury = choices.roll_incursion(position, psyker)
    harm.suffer(position, psyker, injury)
    if injury.health.out == "killed":
        psyker.rising, psyker.tags = False, (*psyker.tags, SPAWN)
        of_type, extra = position.context.types[SPAWN], position.rules.spawn_hits
        spawn = position.add_neutral(SPAWN, of_type.profile.name, of_type.price)
        spawn.at, spawn.height = psyker.at, psyker.height
        spawn.hits = 0 if extra is None else position.profile(psyker).hits + extra
        position.say(spawn, "takes the place of {}.", psyker.name)
