"""The companion's verbs. Each changes a position, or refuses its order. They are permanent."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from crusade_manager.battle.companion import attacks, telling
from crusade_manager.battle.companion.cards import MOVED, Figure, Marked
from crusade_manager.battle.companion.rules import Attack, Change, Shortcut
from crusade_manager.battle.companion.state import Position
from crusade_manager.battle.orders import Order
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.setup import Result
from crusade_manager.battle.table import LogLine
from crusade_manager.core.dice import Answer
from crusade_manager.core.errors import Refusal

MARK, UNMARK, ALL_MOVED, COVER, BRING_IN = "mark", "unmark", "all-moved", "cover", "bring-in"
ROLL, OUTCOME, NEXT_TURN, FINISH = "roll", "outcome", "next-turn", "end-the-game"
TAKE_OFF, MARK_UNSEEN, UNMARK_UNSEEN = "take-off", "mark-unseen", "unmark-unseen"
GIVEN, OBJECTIVE = "given", "objective"
"""Keys of `Order.values`: an attack's answers or its outcome, and the ending's tick box."""
OUT_OF_RANGE = Shortcut("out-of-range", "Out of range", "The target is out of range.")
_MARK_IT = "Mark that on the cards yourself."


def attack_in(position: Position, order: Order) -> Attack:
    """The attack that an order names by its actor, target and option, with its circumstances."""
    companion, figures = position.companion, map(position.figure, (order.actor, order.target))
    for attack in attacks.attacks_on(companion, *figures):
        if attack.way.key == order.option:
            return attacks.with_circumstances(companion, attack, order.values or {})
    raise Refusal("the figure has no such attack")


def answers_in(order: Order) -> tuple[Answer, ...]:
    """The faces and the choices that a roll has been given."""
    given = (order.values or {}).get(GIVEN)
    texts = given if isinstance(given, tuple) else ()
    return tuple(int(text) if text.isdecimal() and len(text) < 4 else text for text in texts)


def _mark(position: Position, order: Order) -> None:
    """Put a mark on the target, or take one off. An actor is the enemy who did it."""
    figure, count = position.figure(order.target), 1 if order.verb == MARK else -1
    if (mark := figure.card.mark(order.option)) is None:
        raise Refusal("its card has no such mark", figure.name)
    if not 0 <= figure.count(mark.key) + count <= mark.most:
        full = f"{mark.label} is at its most. A right click takes one off"
        raise Refusal(full if count > 0 else f"it has no {mark.label} mark", figure.name)
    position.apply(Change(figure.id, mark.key, count), order.actor)


def _all_moved(position: Position, order: Order) -> None:
    """Mark the figures in `others` as moved."""
    figures = [position.figure(number) for number in order.others]
    for figure in figures:
        position.put(figure, MOVED.key, 1)
    sides = {figure.card.side for figure in figures}
    side = sides.pop() if len(sides) == 1 else NEUTRAL
    whose = "" if side == NEUTRAL else f" in {position.companion.setup.sides[side].name}"
    position.say(f"Everyone{whose} has moved.", side)


def _cover(position: Position, order: Order) -> None:
    figure, covers = position.figure(order.target), position.companion.covers
    if order.option not in covers:
        raise Refusal("the game has no such cover")
    position.state.marked[figure.id] = replace(figure.marked, cover=order.option)


def _bring_in(position: Position, order: Order) -> None:
    cards = [card for card in position.companion.cards.values() if card.group == order.option]
    if not cards or order.option not in position.waiting_groups(cards[0].side):
        raise Refusal("there is no such group to bring in")
    position.state.groups.append(order.option)
    names = ", ".join(card.name for card in cards)
    position.say(f"Now on the table: {names}.", cards[0].side)


def _take_off(position: Position, order: Order) -> None:
    """Take back the bringing in of a group. Its cards keep their marks."""
    cards = [f.card for f in position.figures if f.card.group and f.card.group == order.option]
    if not cards:
        raise Refusal("there is no such group on the table")
    position.state.groups.remove(order.option)
    position.say(f"Not on the table after all: {', '.join(c.name for c in cards)}.", cards[0].side)


def _mark_unseen(position: Position, order: Order) -> None:
    """Put a mark on a card that is not on show, or take one off, and tell nobody."""
    card = position.companion.cards.get(order.target)
    if card is None or card.mark(order.option) is None:
        raise Refusal("there is no card with that mark")
    figure = Figure(card, position.state.marked.get(card.id, Marked()))
    count = figure.count(order.option) + (1 if order.verb == MARK_UNSEEN else -1)
    position.put(figure, order.option, count)


def _roll(position: Position, order: Order) -> None:
    """Play an attack with all the answers so far. It leaves no mark until it has them all."""
    companion, attack = position.companion, attack_in(position, order)
    so_far = attacks.played(attacks.rule_of(companion, attack), answers_in(order))
    if so_far.found is None:
        position.state.rolling = order
        return
    keys = (so_far.found.outcome, *so_far.found.also)
    changes = tuple(companion.changes(attack, so_far.found))
    _settle(position, attack, telling.rolled_lines(companion, attack, so_far), changes)
    if not companion.unmarked.isdisjoint(keys):
        position.say(_MARK_IT, NEUTRAL)


def _outcome(position: Position, order: Order) -> None:
    companion, attack = position.companion, attack_in(position, order)
    offered = companion.shortcuts(attack, attacks.rule_of(companion, attack), None)
    key = (order.values or {}).get(GIVEN)
    shortcut = next((each for each in (*offered, OUT_OF_RANGE) if each.key == key), None)
    if shortcut is None:
        raise Refusal("the attack has no such outcome")
    shown = telling.shown_by_marks(attack, shortcut.changes) and key not in companion.told_in_full
    told = LogLine(telling.named(attack, shortcut.sentence), attack.attacker.card.side)
    _settle(position, attack, [told] if told.text and not shown else [], shortcut.changes)


def title_of(attacker: Figure, target: Figure) -> str:
    """Who attacks whom, or who is tested."""
    return attacker.name if attacker.id == target.id else f"{attacker.name} attacks {target.name}"


def _settle(
    position: Position, attack: Attack, lines: Iterable[LogLine], changes: Sequence[Change]
) -> None:
    """Tell an attack, and make its marks. Each of the two figures is credited with the other."""
    attacker, target, side = attack.attacker, attack.target, attack.attacker.card.side
    if attack.is_test:
        position.say(f"{attacker.name} takes a test ({attack.way.label}).", side)
    else:
        position.say(f"{title_of(attacker, target)} ({attack.way.label}).", side)
    start = len(position.lines)
    for change in changes:
        other = target if change.figure == attacker.id else attacker
        position.apply(change, 0 if attack.is_test else other.id)
    marked = {line.text for line in position.lines[start:]}
    position.lines[start:start] = [line for line in lines if line.text not in marked]


def _next_turn(position: Position, _: Order) -> None:
    for figure in position.figures:
        if figure.has(MOVED.key):
            position.put(figure, MOVED.key, 0)
    position.say(f"Turn {position.state.turn} is over.", NEUTRAL)
    position.state.turn += 1


def _finish(position: Position, order: Order) -> Result:
    companion = position.companion
    ending = next((each for each in companion.endings() if each.key == order.option), None)
    if ending is None:
        raise Refusal("the game cannot end in that way")
    objective = bool((order.values or {}).get(OBJECTIVE))
    result = companion.result(position.figures, position.state.turn, ending, objective)
    told = result.reason or f"{ending.label}."
    position.say(told, NEUTRAL if result.winner is None else result.winner)
    return result


_VERBS: dict[str, Callable[[Position, Order], Result | None]] = {
    MARK: _mark, UNMARK: _mark, ALL_MOVED: _all_moved, COVER: _cover, BRING_IN: _bring_in,
    ROLL: _roll, OUTCOME: _outcome, NEXT_TURN: _next_turn, FINISH: _finish,
    TAKE_OFF: _take_off, MARK_UNSEEN: _mark_unseen, UNMARK_UNSEEN: _mark_unseen,
}  # fmt: skip


def obey(position: Position, order: Order) -> Result | None:
    """Carry out an order, which drops any attack that is half rolled. The last gives a result."""
    if order.verb not in _VERBS:
        raise Refusal("the companion has no such order")
    position.state.rolling = None
    return _VERBS[order.verb](position, order)
