"""Turning the cards, and the way between Perimeter and Core."""

from crusade_manager.core.errors import Refusal
from crusade_manager.games.asc.assault.boxes import LineName
from crusade_manager.games.asc.assault.moves import Move
from crusade_manager.games.asc.assault.play import Play
from crusade_manager.games.asc.assault.state import Assault


def deck_name(in_core: bool) -> str:
    return "Core" if in_core else "Perimeter"


def explore(play: Play, move: Move) -> None:
    now, name = play.now, move.line
    line = now.lines[name]
    card, first = now.terms.cards[line.deck[0]], line.turned != play.turn
    _set_deck(play, name, line.in_core, line.deck[1:])
    play.set_line(name, face_up=card.id, finder=move.counter, turned=play.turn, explored=play.turn)
    text = f"{play.name(move.counter)} explores the {name} {deck_name(line.in_core)}: {card.name}."
    if card.sort == "passage":
        play.discard(name)
        if first and now.are_all(move.counter, "scout") and now.lines[name].deck:
            play.set_line(name, explored=line.explored)
            text += " The Scouts may turn another card."
    elif card.sort == "duct":
        play.discard(name)
        play.set_line(name, duct=True, duct_found=play.turn, in_core=bool(line.core))
        text += " From next turn the line explores the Core."
    play.tell(text)


def clear(play: Play, move: Move) -> None:
    play.discard(move.line)
    play.set_line(move.line, explored=play.turn)
    play.tell(f"The {move.line} line finds a way round the blockage.")


def switch(play: Play, move: Move) -> None:
    in_core = not play.now.lines[move.line].in_core
    play.set_line(move.line, in_core=in_core, explored=play.turn, duct_found=0)
    play.tell(f"From next turn the {move.line} line explores the {deck_name(in_core)}.")


def possible_cards(state: Assault, name: LineName) -> tuple[str, ...]:
    """What a real deck could turn up on a line. It tells nothing of how the app dealt."""
    cards, deck = state.terms.cards, state.lines[name].deck
    possible = {card for card in deck if cards[card].sort == "duct"}
    if any(cards[card].primary for card in deck):
        possible |= {c for line in state.lines.values() for c in line.core if cards[c].primary}
    if any(cards[card].ordinary for card in deck):
        seen = {c for line in state.lines.values() for c in (*line.discards, line.face_up)}
        unseen = {c for line in state.lines.values() for c in (*line.perimeter, *line.core)}
        spent = {c for c in seen - unseen if c and cards[c].sort == "objective"}
        possible |= {key for key, card in cards.items() if card.ordinary} - spent
    return tuple(key for key in cards if key in possible)


def bring_to_top(play: Play, name: LineName, card: str) -> None:
    """Make the app's decks agree with the real card that was turned, by an exchange.

    If the app's mix has no such card left, it takes the place of another.
    """
    now, cards = play.now, play.now.terms.cards
    if card not in possible_cards(now, name):
        raise Refusal("that card cannot be in this deck")
    line = now.lines[name]
    deck = list(line.deck)
    if card not in deck:
        alike = [c for c in deck if cards[c].ordinary == cards[card].ordinary]
        # An objective must not be the card that drops out of the mix.
        given = min(alike, key=lambda c: cards[c].sort == "objective")
        deck[deck.index(given)] = card
        if not _exchange(play, card, given):
            _drop_in_favour_of(play, given)
    deck.remove(card)
    _set_deck(play, name, line.in_core, (card, *deck))


def _exchange(play: Play, wanted: str, given: str) -> bool:
    """Put `given` where some deck has `wanted`."""
    for name, line in play.now.lines.items():
        for in_core, deck in ((False, line.perimeter), (True, line.core)):
            if wanted in deck:
                place = deck.index(wanted)
                _set_deck(play, name, in_core, (*deck[:place], given, *deck[place + 1 :]))
                return True
    return False


def _drop_in_favour_of(play: Play, given: str) -> None:
    cards = play.now.terms.cards
    if cards[given].sort == "objective":
        spare = (key for key, card in cards.items() if card.ordinary and card.sort != "objective")
        any(_exchange(play, key, given) for key in spare)


def _set_deck(play: Play, name: LineName, in_core: bool, deck: tuple[str, ...]) -> None:
    play.set_line(name, **{"core" if in_core else "perimeter": deck})
