"""The orders to play a psy card, and to attack in mind war or with a Mind Blast."""

from collections.abc import Iterator

from msgspec.structs import replace

from crusade_manager.battle.geometry.templates import Template, cone
from crusade_manager.battle.offers import if_legal, with_legal_targets
from crusade_manager.battle.order_fields import amount
from crusade_manager.battle.orders import Command, Order, OrderRequest, Preview
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.planning import PlannedOrder
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import listed
from crusade_manager.games.crusade.battle import (
    aiming,
    choices,
    fields,
    fighting,
    firing,
    harm,
    hiding,
    verbs,
)
from crusade_manager.games.crusade.battle.position import MOVE_VERBS, Position
from crusade_manager.games.crusade.battle.profiles import FLAMES
from crusade_manager.games.crusade.battle.psykers import incursion
from crusade_manager.games.crusade.battle.requests import (
    ACTIVATIONS,
    AMBUSH,
    CONTROL,
    FULL_ACTIVATIONS,
    REACT,
)
from crusade_manager.games.crusade.battle.ruleset import Injury
from crusade_manager.games.crusade.battle.state import DAZED, Figure
from crusade_manager.games.crusade.designer.fights import FightConditions
from crusade_manager.games.crusade.designer.profiles import FLAMER_LENGTHS
from crusade_manager.games.crusade.designer.sight import RANGE_STEP

BLAST = "blast"
BLAST_LENGTH = FLAMER_LENGTHS["flamer"]
FREE_CARDS = ("Phase", "Teleport")


def _unplayed(position: Position, side: int) -> list[str]:
    """The cards in a side's hand that it has not played this turn."""
    hand = dict.fromkeys(position.state.hands.get(side, ()))
    return [card for card in hand if (side, card) not in position.state.played]


def _plan_card(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    """Plan to play a card, which takes an action: in an enemy's turn, one of the next turn's."""
    card, state = order.option, position.state
    activation, level = figure.activation, position.profile(figure).psy
    if activation.kind == CONTROL:
        raise Refusal("a model under an enemy's control plays no cards")
    if card not in _unplayed(position, figure.side):
        raise Refusal("that card is not in the hand, or has been played this turn")
    if (played := figure.used.count("card")) >= level:
        raise Refusal("it may play one card a turn for each psy level")
    pays_now = not activation.over and (activation.actions or activation.cards)
    borrows = figure.side != state.side and (played or not figure.debt)
    dazed = figure.health.down or DAZED in figure.used
    if not pays_now and (dazed or not (borrows or card in FREE_CARDS)):
        raise Refusal(verbs.NO_ACTION)

    def do(table: Table) -> None:
        if card in FREE_CARDS:
            pass
        elif not pays_now:
            figure.debt = 1
        elif activation.cards:
            activation.cards -= 1
        else:
            activation.spend_action()
            activation.cards = level - 1 - played
        figure.used += ("card",)
        state.played += ((figure.side, card),)
        if figure.side == NEUTRAL:
            state.hands[NEUTRAL] = tuple(kept for kept in state.hands[NEUTRAL] if kept != card)
        resolve = "Resolve it from the card, with the umpire's override."
        position.say(figure, "plays {}. {}", card, resolve)

    return PlannedOrder(do)


def _offer_cards(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    for card in _unplayed(position, figure.side) if position.profile(figure).psy else ():
        help = f"{position.context.cards.get(card, '')} The app does not apply it.".strip()
        order = Order("card", figure.id, option=card)
        command = Command(label=f"Play {card}", order=order, help=help)
        yield from if_legal(position, request, command)


def may_answer(position: Position, side: int, enemy: Figure, order: Order) -> bool:
    """Whether to offer a side its cards after an enemy's order.

    One must be playable, and the order a card, or an attack with either end in its psyker's sight.
    """
    if not position.state.hands.get(side):
        return False
    always = order.verb == "card" or position.context.option(fields.EAGER_PSYKERS)
    # An attack is whatever an ambush allows, apart from moving.
    attack = AMBUSH in position.context.verbs[order.verb].kinds and order.verb not in MOVE_VERBS
    if not (always or attack):
        return False
    request = OrderRequest(side, REACT)
    able = (f for f in position.live_of(side) if any(_offer_cards(position, request, f)))
    if always or not position.has_board:
        return any(able)
    ends = (enemy, position.figure(order.target) or enemy)
    return any(f is end or position.sees(f, end) for f in able for end in ends)


def _is_open(position: Position, figure: Figure, target: Figure, blast: bool) -> bool:
    """Whether a psyker can get at a target's mind."""
    theirs = position.profile(target)
    if target.hidden or "soulless" in theirs.abilities:
        return False
    if not (blast or position.rules.may_attack_mind(position.profile(figure), theirs)):
        return False
    return not position.has_board or position.sees(figure, target)


def check_mind_attack(position: Position, figure: Figure, order: Order) -> None:
    """Refuse a mind war or a Mind Blast that the figure cannot make."""
    profile, blast = position.profile(figure), order.option == BLAST
    if not profile.psy or (order.option and not (blast and "mind-blast" in profile.abilities)):
        raise Refusal("it has no such power")
    verbs.require_action(figure)
    target = position.foe(figure, order.target)
    if not _is_open(position, figure, target, blast):
        raise Refusal("it cannot attack that mind")
    if blast and not position.flame_reaches(figure, target, BLAST_LENGTH):
        raise Refusal("the target is out of range")
    may_name = blast and not position.has_board
    if order.others and not (may_name and all(map(position.figure, order.others))):
        raise Refusal("those models cannot be named here")
    verbs.refuse_for(firing.why_not_target(position, figure, target))


def _blast_area(figure: Figure, target: Figure) -> Template:
    return cone(figure.at, target.at, BLAST_LENGTH, FLAMES["flamer"][0])


def minds_attacked(position: Position, figure: Figure, order: Order) -> list[Figure]:
    """The target of a legal order, and then the others that a Mind Blast catches."""
    target = position[order.target]
    if order.option != BLAST:
        return [target]
    area = _blast_area(figure, target)
    others = (f for f in position.live() if f is not figure and f is not target)
    named = set(order.others)
    caught = (f for f in others if (area.touches(f.at) if position.has_board else f.id in named))
    near = (f for f in caught if position.flame_reaches(figure, f, BLAST_LENGTH))
    return [target, *(f for f in near if _is_open(position, figure, f, blast=True))]


def conditions_of(
    position: Position, figure: Figure, target: Figure, order: Order, cost: int = 1
) -> FightConditions:
    """The conditions of a mind war, with its range rounded down to what the dice can tell.

    `cost` is the actions that are still due for it.
    """
    inches = position.gap(figure, target) if position.has_board else amount(order, fields.RANGE)
    aimed = aiming.is_aimed(position, figure, order, cost)
    return FightConditions(mind=inches // RANGE_STEP * RANGE_STEP, aimed=aimed)


def _plan_mind(position: Position, figure: Figure, order: Order) -> PlannedOrder:
    check_mind_attack(position, figure, order)

    def attack() -> None:
        hiding.attack_openly(position, figure)
        for target in minds_attacked(position, figure, order):
            if not (figure.health.out or figure.activation.over or target.health.out):
                conditions = conditions_of(position, figure, target, order, cost=0)
                _mind_war(position, figure, target, conditions)

    def preview() -> Preview:
        minds = minds_attacked(position, figure, order)
        conditions = conditions_of(position, figure, minds[0], order)
        drawn = order.option and position.has_board
        return replace(
            fighting.preview(position, figure, minds[0], conditions),
            text=f"It attacks {listed(mind.name for mind in minds)}.",
            zones=(_blast_area(figure, minds[0]).zone("Mind Blast"),) if drawn else (),
        )

    return verbs.action(figure, attack, preview)


def _mind_war(
    position: Position, figure: Figure, target: Figure, conditions: FightConditions
) -> None:
    position.say_attack(figure, target, "attacks the mind of {}.", target.name)
    ours, theirs = position.combatant(figure), position.combatant(target)
    conditions = fighting.with_parry(position, figure, target, conditions, theirs)
    dice = position.attack_dice(figure, target)
    fought = choices.roll_fight(position, dice, (figure, target), (ours, theirs), conditions)
    if conditions.aimed:
        aiming.pay(figure, dice.rerolls["attacker"])
    if fought.on_attacker != Injury(figure.health):
        harm.suffer(position, figure, fought.on_attacker, target)
    harm.suffer(position, target, fought.on_defender, figure)
    if fought.incursion:
        incursion(position, figure)


def _offer_mind(position: Position, request: OrderRequest, figure: Figure) -> Iterator[Command]:
    if not position.profile(figure).psy:
        return
    form = () if position.has_board else (fields.RANGE,)
    for option, label in (("", "Mind war"), (BLAST, "Mind Blast")):
        named = position.live() if option and not position.has_board else ()
        command = Command(
            label=label,
            order=Order("mind", figure.id, option=option),
            helpers=tuple(f.id for f in named if f is not figure),
            risky=True,
            fields=(*form, *aiming.form(position, figure, 1)),
        )
        yield from with_legal_targets(position, request, command, position.foe_ids(figure))


VERBS = {
    "mind": verbs.model_verb(ACTIVATIONS, _plan_mind, _offer_mind),
    "card": verbs.model_verb((*FULL_ACTIVATIONS, REACT), _plan_card, _offer_cards),
}
