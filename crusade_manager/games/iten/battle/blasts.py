"""Grenades and flames, on a table and in the close quarters of a hulk."""

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry import Grid
from crusade_manager.battle.geometry.facing import ahead, facing_toward, in_arc
from crusade_manager.battle.orders import Order, Preview
from crusade_manager.battle.picture import Zone
from crusade_manager.battle.table import Attack as LoggedAttack
from crusade_manager.battle.table import Table
from crusade_manager.core.dice import D12, Option
from crusade_manager.core.errors import Refusal
from crusade_manager.games.iten.battle import harm
from crusade_manager.games.iten.battle.attack_odds import AttackOdds, attack_odds, circumstances
from crusade_manager.games.iten.battle.cover import OPEN, View
from crusade_manager.games.iten.battle.guns import HULK_FLAME, can_shoot
from crusade_manager.games.iten.battle.places import point_of
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.sight import view, view_between
from crusade_manager.games.iten.battle.state import LIVE, Figure
from crusade_manager.games.iten.combat.attacks import BLAST_RADIUS, felled, scatter
from crusade_manager.games.iten.combat.strikes import COVER
from crusade_manager.games.iten.profiles import Attack

FLAME_LEAP = 3
Hit = tuple[Figure, AttackOdds]


def _on_board(position: Position) -> list[Figure]:
    return [figure for figure in position.figures if figure.at and figure.status in LIVE]


def _floor(position: Position, at: Point) -> float:
    """The level that a grenade lands on: that of the nearest figure, if it has a floor there."""
    ground = position.ground
    near = min(_on_board(position), key=lambda f: ground.gap(at, position.spot(f)), default=None)
    return near.height if near and near.height and near.height in ground.surfaces(at) else 0


def _preview(text: str, hits: list[Hit], zones: tuple[Zone, ...] = ()) -> Preview:
    odds = tuple((f"{victim.name} out", odds.outcomes[0][1]) for victim, odds in hits)
    return Preview(text=text, zones=zones, odds=odds)


class AreaAttack(Struct, frozen=True):
    """One figure's use of a weapon that can catch several pieces: a grenade or a flamer."""

    position: Position
    figure: Figure
    attack: Attack

    def _hit(self, victim: Figure, seen: View = OPEN, sure_hits: int = 0) -> Hit:
        how = circumstances(self.position, self.figure, self.attack, victim, seen)
        how = replace(how, warpstare=False)
        attacker, target = self.position.card(self.figure), self.position.card(victim)
        return victim, attack_odds(attacker, self.attack, target, how, sure_hits=sure_hits)

    def _land(self, table: Table, hits: list[Hit]) -> bool:
        """Roll some attacks, and say whether they fell an enemy."""
        if not hits:
            table.say("It catches nobody.")
        fells = False
        for victim, odds in hits:
            if victim.status in LIVE:
                table.side = self.figure.side
                table.say("It catches {}.", victim.name)
                result = harm.attack(table, self.position, self.figure, victim, odds)
                fells |= felled(result) and victim.side != self.figure.side
        return fells

    def aiming_point(self, order: Order) -> Point:
        """The point that an order throws a grenade at. Refuses one out of range or sight."""
        position = self.position
        at, piece = point_of(position, order), position.piece_of(self.figure)
        start = position.spot(piece)
        if position.ground.gap(start, at, position.card(piece).radius) > self.attack.range:
            raise Refusal("that point is out of range")
        if not view_between(position, start, piece.height, at, _floor(position, at)):
            raise Refusal("that point is out of sight")
        return at

    def blast_hits(self, at: Point) -> list[Hit]:
        """The attack on each piece that a grenade would catch there."""
        position, ground = self.position, self.position.ground
        if isinstance(ground, Grid):
            squares, sure = ground.around(at, BLAST_RADIUS), 2 if ground.narrow(at) else 1
            return [self._hit(f, OPEN, sure) for f in _on_board(position) if f.at in squares]
        height, hits = _floor(position, at), []
        for victim in _on_board(position):
            spot, radius = position.spot(victim), position.card(victim).radius
            near = ground.gap(at, spot, radius, victim.height - height) <= BLAST_RADIUS
            if near and ground.sight(at, spot, height, victim.height):
                seen = view_between(position, at, height, spot, victim.height) or View("soft")
                hits.append(self._hit(victim, seen))
        return hits

    def blast_preview(self, at: Point | None) -> Preview:
        if at is None:
            return Preview(text="Roll for scatter, then say who is caught.")
        text = "The odds are those of a grenade that lands on its mark, as one in three does."
        return _preview(text, self.blast_hits(at), (Zone("Blast", at, BLAST_RADIUS),))

    def throw(self, table: Table, at: Point | None) -> bool:
        """Scatter a grenade, attack all whom it catches, and say whether it fells an enemy.

        On a real table it has no point.
        """
        verb = "throws" if "grenade" in self.attack.traits else "fires"
        table.tell(LoggedAttack(self.figure.id, at=at), "{} {} a grenade.", self.figure.name, verb)
        inches = scatter(table)
        hour = table.die(D12, "Direction, as on a clock") if inches else 0
        text = "It scatters {}\" toward {} o'clock." if inches else "It is on target."
        table.say(text, inches, hour)
        if at is None:
            return self._land(table, self._named_victims(table))
        ground, state, mark = self.position.ground, self.position.state, at
        for step in range(1, inches + 1):
            onward = ground.snap(ahead(mark, hour * 30, step))
            if self.position.on_grid and not (ground.inside(onward) and ground.sight(mark, onward)):
                break
            at = onward
        state.blast = at
        fells = self._land(table, self.blast_hits(at) if ground.inside(at) else [])
        table.beat()
        state.blast = None
        return fells

    def _named_victims(self, table: Table) -> list[Hit]:
        """The attack on each piece that the players say is in a blast on a real table."""
        victims = self.position.pick_all(table, 'Who is within 3" of where it lands?')
        if self.position.on_grid:
            narrow = victims and table.confirm("Is it two squares across there, or less?", False)
            return [self._hit(victim, OPEN, 2 if narrow else 1) for victim in victims]
        hits, levels = [], tuple(COVER)[:3]
        for victim in victims:
            options = [Option(level, level.capitalize()) for level in levels]
            key = table.choose(f"What cover has {victim.name}?", options, "none")
            hits.append(self._hit(victim, View(next(level for level in levels if level == key))))
        return hits

    def flame_hits(self, target: Figure) -> list[Hit]:
        """The attack of a flamer on a hulk, which hits all within four squares to its front."""
        position, figure, caught = self.position, self.figure, [target]
        if position.has_board:
            start = position.spot(figure)
            facing = facing_toward(start, position.spot(target))
            caught += [
                other
                for other in _on_board(position)
                if other not in (position.piece_of(figure), target)
                and position.gap(figure, other) <= HULK_FLAME
                and in_arc(start, facing, position.spot(other))
                and view(position, figure, other)
            ]
        return [self._hit(victim, OPEN, 1) for victim in caught]

    def flame_preview(self, target: Figure) -> Preview:
        text = "The flames hit everyone within four squares to the front, with no roll."
        return _preview(text, self.flame_hits(target))

    def sweep_flames(self, table: Table, target: Figure) -> bool:
        """Fire a flamer on a hulk, and say whether it fells an enemy."""
        hits = self.flame_hits(target)
        if not self.position.has_board:
            others = self.position.pick_all(table, "Who else is within four squares to the front?")
            hits += [self._hit(other, OPEN, 1) for other in others if other is not target]
        return self._land(table, hits)

    def spread_flames(self, table: Table, first: Figure, result: str, at: Point) -> bool:
        """Let a flamer try another foe within 3" after each hit, and say whether it fells any.

        The first hit was `at`.
        """
        position, figure, burnt, fells = self.position, self.figure, [first], False
        while result != "miss" and not position.state.verdict:
            hits = dict(
                self._hit(foe)
                for foe in position.foes(figure.side)
                if foe not in burnt
                and (not foe.at or position.ground.gap(at, foe.at) <= FLAME_LEAP)
                and can_shoot(position, figure, self.attack, foe)
            )
            best = max(hits, key=lambda f: hits[f].worth * position.points(f), default=None)
            table.side = position.player_for(figure.side)
            target = position.pick(table, 'The flames may go on to a foe within 3":', [*hits], best)
            if target is None:
                break
            burnt.append(target)
            at = position.spot(target)
            told = "{} turns the flames on {}."
            harm.announce(table, position, figure, target, told, figure.name, target.name)
            result = harm.attack(table, position, figure, target, hits[target])
            fells |= felled(result)
        return fells
