"""One melee attack between models that have met: snap fire, the parry, the roll and the latch."""

from collections.abc import Sequence

from msgspec.structs import replace

from crusade_manager.battle.orders import Order, Preview
from crusade_manager.core.dice import Option
from crusade_manager.games.crusade.battle import aiming, choices, firing, harm, knockback, odds
from crusade_manager.games.crusade.battle.hiding import attack_openly
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.profiles import Combatant, altered
from crusade_manager.games.crusade.battle.ruleset import Fails, FightResult, FireMode, Injury
from crusade_manager.games.crusade.battle.state import Figure
from crusade_manager.games.crusade.designer.fights import PLAIN, FightConditions
from crusade_manager.games.crusade.designer.profiles import BaseWeaponProfile


def fight_odds(
    position: Position, attacker: Figure, defender: Figure, conditions: FightConditions = PLAIN
) -> odds.AttackOdds:
    ours, theirs = position.combatant(attacker), position.combatant(defender)
    return odds.fight(position.rules, ours, theirs, conditions)


def preview(
    position: Position, attacker: Figure, defender: Figure, conditions: FightConditions, *notes: str
) -> Preview:
    """The odds and the working of a melee attack or a mind war."""
    ours, theirs = position.combatant(attacker), position.combatant(defender)
    chances = odds.fight(position.rules, ours, theirs, conditions)
    working = position.rules.fight_working(ours, theirs, conditions)
    return Preview(odds=chances.odds, chance=chances.out, working=(*working, *notes))


def gain(attacker: Figure, defender: Figure, chances: odds.AttackOdds) -> float:
    """What an attack is likely to be worth to the attacker, in points."""
    return chances.harm * defender.worth - chances.risk * attacker.worth


def _snap_fire(position: Position, attacker: Figure, defender: Figure) -> bool:
    """Let the defender fire first. True if it did."""
    profile = position.profile(defender)
    pistols = position.rules.snap_pistols(profile, defender) if profile.pistols else ()
    pistols = tuple(n for n in pistols if not firing.why_not_ready(position, defender, n))
    if not pistols:
        return False
    order = Order("shoot", defender.id, attacker.id)

    def odds_if(fires: bool) -> odds.Odds | None:
        if not fires:
            return ()
        target = firing.shot_of(position, defender, pistols[0], order, snap=True).targets[0]
        mode = FireMode(pistols[0], not position.rules.snaps_singly)
        return odds.shot(position.rules, position.combatant(defender), mode, target).odds or None

    prompt = f"Does {defender.name} snap fire at {attacker.name}?"
    if not choices.confirm(position, defender, prompt, True, "reactions", odds_if):
        return False
    position.say(defender, "snap fires before the blow can land.")
    for number in pistols[: 2 if profile.two_fisted and not position.rules.snaps_singly else 1]:
        if not (attacker.health.out or defender.health.out):
            defender.used += (f"snapped {number}",)
            shot = firing.shot_of(position, defender, number, order, snap=True)
            firing.fire(position, defender, FireMode(number, not position.rules.snaps_singly), shot)
    return True


def with_parry(
    position: Position,
    attacker: Figure,
    defender: Figure,
    conditions: FightConditions,
    theirs: Combatant,
) -> FightConditions:
    """The conditions once the defender, as `theirs`, has chosen. The bot parries if it pays."""
    rules, ours = position.rules, position.combatant(attacker)
    if not (
        rules.parries(ours.profile, theirs.profile)
        if conditions.mind is None
        else theirs.profile.psy
    ):
        return conditions
    plain = FightConditions(mob=conditions.mob, mind=conditions.mind)
    unparried = odds.fight(rules, ours, theirs, plain)
    parried = odds.fight(rules, ours, theirs, replace(plain, parry=True))
    pays = gain(attacker, defender, parried) < gain(attacker, defender, unparried)

    def odds_if(parries: bool) -> odds.Odds | None:
        return odds.fight(rules, ours, theirs, replace(conditions, parry=parries)).odds or None

    prompt = f"Does {defender.name} parry the attack of {attacker.name}?"
    parry = choices.confirm(position, defender, prompt, pays, "parries", odds_if)
    if parry:
        position.say(defender, "parries.")
    return replace(conditions, parry=parry)


def with_obstacles(
    position: Position, attacker: Figure, defender: Figure, conditions: FightConditions
) -> FightConditions:
    """The conditions, with where a knockback or a throw could drive either model."""

    def backed(striker: Figure, struck: Figure) -> bool:
        pushes = "knockback" in position.profile(striker).melee_effects
        return pushes and knockback.is_blocked(position, struck, striker.at)

    if not position.has_board:
        return conditions
    return replace(
        conditions,
        obstacles=(backed(defender, attacker), backed(attacker, defender)),
        throws=(
            knockback.throws(position, defender, attacker),
            knockback.throws(position, attacker, defender),
        ),
    )


def fight(
    position: Position,
    attacker: Figure,
    defender: Figure,
    conditions: FightConditions,
    mob: Sequence[Figure] = (),
    spare: float = 0,
) -> FightResult | None:
    """Resolve a melee attack, or return None if snap fire stops it.

    `spare` is what is left of the attacker's charge.
    """
    position.say_attack(attacker, defender, "attacks {} in melee.", defender.name)
    for figure in (attacker, *mob):
        attack_openly(position, figure)
    place, before = (attacker.at, attacker.height), attacker.health
    snapped = _snap_fire(position, attacker, defender)
    if attacker.health.out or defender.health.out:
        return None
    if attacker.health.down and not before.down and not position.rules.recovers(position, attacker):
        return None
    if (attacker.at, attacker.height) != place:
        if spare < 1 or attacker.height != place[1]:
            position.say(attacker, "has been driven back out of reach.")
            return None
        position.put(attacker, *place)
    ours, theirs = position.combatant(attacker), position.combatant(defender)
    if attacker.health.wounded and not before.wounded:  # A wound from snap fire counts at once.
        ours = replace(ours, fresh_wound=False)
    if snapped and position.rules.snaps_singly:
        blades = tuple(n for n, arm in enumerate(theirs.profile.weapons) if arm.use == "melee")
        theirs = replace(theirs, profile=altered(theirs.profile, (*blades, *defender.faults)))
    mob = [figure for figure in mob if not figure.health.out]
    joined = tuple(map(position.combatant, mob))
    conditions = replace(conditions, mob=joined, pulls=position.context.pulls)
    conditions = with_obstacles(position, attacker, defender, conditions)
    conditions = with_parry(position, attacker, defender, conditions, theirs)
    dice = position.attack_dice(attacker, defender)
    fought = choices.roll_fight(position, dice, (attacker, defender), (ours, theirs), conditions)
    if conditions.aimed:
        aiming.pay(attacker, dice.rerolls["attacker"])
    if mob and fought.on_attacker.hits:
        _share_hits(position, [attacker, *mob], fought.on_attacker.hits, defender, theirs)
        if fought.knocks_down_attacker and not (attacker.health.out or attacker.health.down):
            harm.suffer(position, attacker, Injury(replace(attacker.health, down=True)), defender)
    elif fought.on_attacker != Injury(attacker.health):
        harm.suffer(position, attacker, fought.on_attacker, defender)
    if defender.health == theirs.health:
        harm.suffer(position, defender, fought.on_defender, attacker)
    _aftermath(position, (attacker, defender), mob, fought)
    return fought


def _share_hits(
    position: Position, mob: list[Figure], hits: int, winner: Figure, theirs: Combatant
) -> None:
    """Have a mob that lost give out its hits one at a time. The bot picks the cheapest."""
    shares = dict.fromkeys((figure.id for figure in mob), 0)
    for _ in range(hits):
        room = [f for f in mob if shares[f.id] < position.rules.hits_to_kill(position.combatant(f))]
        if room:
            options = [Option(str(figure.id), figure.name) for figure in room]
            policy = str(min(room, key=lambda f: (f.worth, shares[f.id])).id)
            prompt = "The mob loses. Who takes a hit?"
            shares[int(position.dice(mob[0]).choose(prompt, options, policy))] += 1
    for figure in mob:
        if shares[figure.id] and not figure.health.out:
            dice, loser = position.dice(winner), position.combatant(figure)
            injury = position.rules.mob_injury(dice, loser, shares[figure.id], theirs)
            harm.suffer(position, figure, injury, winner)


def _bearer(
    position: Position, figures: Sequence[Figure], weapon: BaseWeaponProfile
) -> tuple[Figure, int] | None:
    """Whose weapon has failed, and its number. Among several models that hold one, it is drawn."""
    held = {
        figure.name: (figure, number)
        for figure in figures
        for number, own in reversed([*enumerate(position.profile(figure).weapons)])
        if own == weapon and number not in figure.faults
    }
    if len(held) < 2:
        return next(iter(held.values()), None)
    return held[position.dice(figures[0]).draw([*held], f"Whose {weapon.name} fails", "model")]


def fail_weapons(
    position: Position, fails: Fails, bearers: Sequence[Figure], foe: Figure | None
) -> None:
    """Apply one side's fails in a melee. Against a structure there is no `foe`."""
    for _, weapon, result in fails:
        if bearer := _bearer(position, bearers, weapon):
            figure, number = bearer
            harm.fail_weapon(position, figure, number, result, foe)
            if foe and result == "malfunction":
                harm.backfire(position, figure, weapon, foe)


def _aftermath(
    position: Position, pair: tuple[Figure, Figure], mob: Sequence[Figure], fought: FightResult
) -> None:
    """Apply the weapons' fails, and let either model latch on."""
    for side in (0, 1):
        sharing = mob if position.rules.mobs_share_fails and not side else ()
        fails = tuple(fail for fail in fought.fails if fail[0] == side)
        fail_weapons(position, fails, (pair[side], *sharing), pair[1 - side])
    for side in (0, 1):
        figure, foe = pair[side], pair[1 - side]
        if fought.latches[side] and position.has(figure, "latch-on"):
            free = not (figure.host or foe.latcher or figure.health.down or foe.health.out)
            able = free and not figure.health.out and position.touching(figure, foe)
            if able and position.dice(figure).confirm(f"Does {figure.name} latch on?", True):
                figure.host, foe.latcher = foe.id, figure.id
                position.say(figure, "latches on to {}.", foe.name)
