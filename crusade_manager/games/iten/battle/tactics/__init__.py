"""The standard bot. It weighs each choice in points, from the exact odds of the attacks."""

from crusade_manager.battle.geometry.shapes import nearest_in
from crusade_manager.battle.luck import Luck
from crusade_manager.battle.orders import Ask, Order
from crusade_manager.games.iten.battle.deployment import Area, to_place
from crusade_manager.games.iten.battle.offers import tried
from crusade_manager.games.iten.battle.scene import Scene
from crusade_manager.games.iten.battle.tactics import fighting, firing, moving

_CHOICES = {
    "move": moving.move,
    "dash": moving.dash,
    "shoot": firing.shoot,
    "kata": firing.second_shot,
    "melee": fighting.strike,
    "advance": fighting.advance,
}


def decide(scene: Scene, ask: Ask, luck: Luck) -> Order | None:
    """None ends the side's go."""
    if ask.kind == "deploy":
        return _deploy(scene, ask, ask.data, luck)
    if ask.kind not in _CHOICES:
        return None
    if ask.actor:
        return _CHOICES[ask.kind](scene, ask, scene.figure(ask.actor))
    waiting = [figure for figure in scene.figures if not figure.done]
    if scene.vehicles and ask.kind == "move":
        waiting.sort(key=lambda figure: not figure.aboard)
    return _CHOICES[ask.kind](scene, ask, waiting[0]) if waiting else None


def _deploy(scene: Scene, ask: Ask, area: Area, luck: Luck) -> Order | None:
    """It picks the Leader's place, well forward, and the rest gather round."""
    first = to_place(scene, area)[0]
    if not area.leashed or first.id != area.figures[0]:
        return None
    left, top, right, bottom = area.box
    slide = luck.between(-8, 8)
    across, down = (slide, 0.0) if right - left > bottom - top else (0.0, slide)
    at = nearest_in(area.box, (area.anchor[0] + across, area.anchor[1] + down), 0.5)
    order = Order("deploy", first.id, at=scene.ground.snap(at))
    return order if tried(scene, ask, order) else None
