"""The benchmark's attacks, written from the rulebooks with icepool and none of our code.

Each function gives ({outcome: chance}, {side event: chance}).
"""

import icepool
from icepool import Die, MultisetEvaluator, Order, UnsupportedOrder, Vector, d6, d12

RED, WHITE = (0, 0, 0, 1, 2, 3), (0, 0, 0, 0, 1, 2)


def chances(die):
    return {str(outcome): die.probability(outcome) for outcome in die}


def with_events(die, *events):
    """For a die of (outcome, whether each event happens...)."""
    also = {name: die.marginals[n].probability(True) for n, name in enumerate(events, 1)}
    return chances(die.marginals[0]), {name: chance for name, chance in also.items() if chance}


def _harm(bonus, armour, grit, penalty):
    save = (d6 + penalty).map(
        lambda roll: "unharmed" if roll > grit else "knocked-down" if roll == grit else "out"
    )
    return (d6 >= max(armour - bonus, 2)).if_else(save, "miss")


def iten_attack(bonus, armour, grit, penalty=0):
    return chances(_harm(bonus, armour, grit, penalty)), {}


def iten_survival(grit):
    fate = d6.map(lambda n: "ready" if n > grit else "misses-next-game" if n == grit else "dead")
    return chances(fate.reroll(["dead"], depth=1)), {}


def iten_flame(bonus, armour, grit, penalty, targets):
    """How many of a row of targets are taken out."""
    harm = _harm(bonus, armour, grit, penalty)
    out = Die([0])
    for _ in range(targets):
        out = harm.map({"miss": 0, "unharmed": out, "knocked-down": out, "out": out + 1})
    return chances(out), {}


def asc_shot(dice, bonus, armour, ammo):
    def shot(low, high):
        return "killed" if high + bonus >= armour else "survives", low <= ammo

    return with_events(d12.pool(dice)[1, ..., 1].expand().map(shot, star=True), "out-of-ammo")


def _verdict(lead):
    return chances(lead.sign().map({1: "attacker-wins", 0: "draw", -1: "defender-wins"})), {}


def asc_fight(attack, defence, edge):
    return _verdict(d12.highest(attack) + edge - d12.highest(defence))


def asc_parries(attack, defence, edge):
    """Whoever is behind has the other's best die rerolled, the defender first."""
    rerolled = {kept: icepool.highest(d12, kept) for kept in d12}

    def defender_parries(ours, theirs):
        return ours[0] if ours[1] + edge > theirs[1] else -ours[1], theirs

    def attacker_parries(best, theirs):
        behind = best + edge < theirs[1]
        return best, theirs[0] if behind else -theirs[1]

    def best_of(kept):
        """A positive number is the die kept beside a reroll, a negative one the best as it is."""
        return rerolled[kept] if kept > 0 else -kept

    hands = (d12.pool(n).highest(2).expand() for n in (attack, defence))
    state = icepool.map(defender_parries, *hands, star=False)
    state = state.map(lambda ours, theirs: icepool.tupleize(best_of(ours), theirs), star=True)
    state = state.map(attacker_parries, star=True)
    return _verdict(state.map(lambda best, theirs: best + edge - best_of(theirs), star=True))


def _total(red, white):
    return red @ Die(RED) + white @ Die(WHITE)


def rules_shot(red, white, bonus, armour, force_field=False):
    def marked(faces):
        return Die([Vector((face, int(face == faces[-1]))) for face in faces])

    def harm(damage):
        return "unharmed" if damage <= 0 else "grazed" if damage == 1 else "killed"

    roll = red @ marked(RED) + white @ marked(WHITE)
    damage = roll.marginals[0] + bonus - armour - (Die(RED) if force_field else 0)
    return chances(damage.map(harm)), {"fail": roll.marginals[1].probability(">=", 2)}


def rules_melee(attacker, defender):
    return chances((_total(*attacker) - _total(*defender)).clip(-1, None)), {}


def rules_rerolls(attacker, defender):
    """Each side rerolls its best blank die, and the defender has a force field."""
    reroll = (Die([0]), Die(WHITE), Die(RED))

    def side(red, white):
        def add(hand, die):
            return hand[0] + die[0], max(hand[1], die[1])

        reds, whites = (
            Die([(face, rank * (face == 0)) for face in faces])
            for rank, faces in ((2, RED), (1, WHITE))
        )
        hand = icepool.reduce(add, [reds] * red + [whites] * white)
        return hand.map(lambda total, blank: total + reroll[blank], star=True)

    margin, field = side(*attacker) - side(*defender), Die(RED)
    return chances(margin.map(lambda n: (n - field).clip(0, None) if n > 0 else max(n, -1))), {}


class _Contest(MultisetEvaluator):
    """The state is (settled, hits, tie, doubles). Hits are negative for the defender."""

    def __init__(self, melee):
        self.melee = melee

    def initial_state(self, order, outcomes, *sizes):
        if order != Order.Descending:
            raise UnsupportedOrder
        return False, 0, False, False

    def next_state(self, state, order, outcome, ours, theirs):
        settled, hits, tie, doubles = state
        doubles = doubles or (ours > 1 and not self.melee)
        if settled or not (ours or theirs):
            return settled, hits, tie, doubles
        if tie or (not hits and ours and theirs):
            tie, settled, hits = True, ours != theirs, (ours > theirs) - (ours < theirs)
        elif (hits > 0 and theirs) or (hits < 0 and ours):
            settled = True
        else:
            hits += ours - theirs
        if hits < 0 and not self.melee:
            return True, 0, tie, doubles
        return settled, hits, tie, doubles

    def final_outcome(self, state, order, outcomes, *sizes):
        return state[1:]


def dice_contest(attack, defence, melee=False):
    return with_events(_Contest(melee).evaluate(d6.pool(attack), d6.pool(defence)), "tie", "fail")
