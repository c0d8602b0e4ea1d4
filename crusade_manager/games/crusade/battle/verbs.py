"""What many verbs have in common: their actor, their refusals, an action's cost, their offers."""

from collections.abc import Callable, Iterable

from crusade_manager.battle.offers import if_legal
from crusade_manager.battle.orders import Command, Order, OrderRequest, Preview
from crusade_manager.battle.planning import PlannedOrder, Verb
from crusade_manager.battle.table import Table
from crusade_manager.core.errors import Refusal
from crusade_manager.games.crusade.battle.hiding import spring_ambushes
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.state import Figure

NO_ACTION = "it has no action left"
Verbs = dict[str, Verb[Position, Figure]]
Offers = Callable[[Position, OrderRequest, Figure], Iterable[Command]]


def model_verb(
    kinds: tuple[str, ...],
    plan: Callable[[Position, Figure, Order], PlannedOrder],
    offers: Offers = lambda *_: (),
) -> Verb[Position, Figure]:
    """A verb that is given to one model. `plan` gets that, once it is known that it may act."""

    def plan_for_actor(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
        figure = position.figure(order.actor)
        if figure is None or figure.health.out:
            raise Refusal("the order needs a model that is in the fight")
        refuse_for(position.why_not_now(request, figure, order.verb))
        planned = plan(position, figure, order)

        def do(table: Table) -> None:
            planned.do(table)
            spring_ambushes(position)

        return PlannedOrder(do, planned.preview)

    return Verb(kinds, plan_for_actor, offers)


def refuse_for(reason: str) -> None:
    """Refuse an order, unless the reason is empty."""
    if reason:
        raise Refusal(reason)


def require_action(figure: Figure) -> None:
    """Refuse an order that takes an action, if the figure has none."""
    if not figure.activation.actions:
        raise Refusal(NO_ACTION)


def action(
    figure: Figure, change: Callable[[], object], preview: Callable[[], Preview] = Preview
) -> PlannedOrder:
    """The plan to spend one of a figure's actions on a change. Refuses if it has none."""
    require_action(figure)

    def do(table: Table) -> None:
        figure.activation.spend_action()
        change()

    return PlannedOrder(do, preview)


def plain_offer(verb: str, label: str, help: str = "") -> Offers:
    """The offers of a verb that needs only its actor: one command, whenever that is legal."""
    return lambda position, request, figure: if_legal(
        position, request, Command(label=label, order=Order(verb, figure.id), help=help)
    )
