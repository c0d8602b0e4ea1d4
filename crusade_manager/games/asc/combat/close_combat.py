"""Close combat: facing, parries, psi and Fate points, and the Grabber-Slasher's leap."""

from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.dice import D12, ROLES, Option, Source, highest
from crusade_manager.games.asc.hit_roll import SIDES, HitRoll

Aspect = Literal["front", "side", "rear"]
"""The side of the defender that an attack comes from."""
Verdict = Literal["attacker-wins", "draw", "defender-wins"]

REAR_BONUS = 2
PRONE_BONUS = 4
MOST_DICE: dict[Aspect, int] = {"side": 2, "rear": 1}
LEAP_RANGE = 6
USUAL_PSI = 5
"""What a Librarian puts into a fight when no player decides."""

_ATTACKER, _DEFENDER = 0, 1
_REROLL = 0
BestDice = tuple[int, ...]
"""A side's best die and, while it may yet be parried, its second best."""
BothDice = tuple[BestDice, BestDice]


class Fighter(Struct, frozen=True):
    """One side of a close combat, with the policy by which the odds make its choices."""

    roll: HitRoll
    parry: bool = False
    psi: int = 0
    """The psi points that it puts into this fight."""
    fate: int = 0
    """The Fate points that it has left."""
    parries_draws: bool = False
    """The policy: it parries when level as well as when behind."""
    fate_to_kill: bool = False
    """The policy: it spends Fate to win, and not only to live."""
    leaps: bool = False
    """It attacks with a Grabber-Slasher's leap, in place of its own roll."""


LEAPER = Fighter(HitRoll(1, 0), leaps=True)
Pair = tuple[Fighter, Fighter]
"""The attacker and the defender."""


class FightResult(Struct, frozen=True):
    """Who won a close combat, and what that cost."""

    verdict: Verdict
    attacker_fate: int = 0
    defender_fate: int = 0
    """The Fate points that each spent."""


def attack_bonus(aspect: Aspect, prone: bool) -> int:
    return PRONE_BONUS if prone else REAR_BONUS if aspect == "rear" else 0


def can_guard(aspect: Aspect, prone: bool) -> bool:
    """Whether the defender can parry and use a force sword."""
    return aspect == "front" and not prone


def with_modifiers(attacker: Fighter, defender: Fighter, aspect: Aspect, prone: bool) -> Pair:
    """The two fighters with the rolls that they really make, psi points included."""
    ready = can_guard(aspect, prone)
    defence = HitRoll(
        min(defender.roll.dice, MOST_DICE.get(aspect, defender.roll.dice)),
        defender.roll.modifier + (defender.psi if ready else 0),
    )
    attack = attacker.roll.plus(attacker.psi + attack_bonus(aspect, prone))
    return (
        replace(attacker, roll=attack, psi=0),
        replace(defender, roll=defence, psi=0, parry=defender.parry and ready),
    )


def close_combat(
    dice: Source, attacker: Fighter, defender: Fighter, aspect: Aspect, prone: bool = False
) -> FightResult:
    """Resolve one attack: both roll, the defender may parry, then the attacker, then Fate."""
    if attacker.leaps:
        return _leap(dice, replace(defender, parry=False), aspect, prone)
    pair = with_modifiers(attacker, defender, aspect, prone)
    stages = [partial(_opening_rolls, pair)]
    if pair[_DEFENDER].parry:
        stages.append(partial(_reroll, _ATTACKER))
    if pair[_ATTACKER].parry:
        stages += partial(_parry, pair, _ATTACKER), partial(_reroll, _DEFENDER)
    best: BothDice = ((), ())
    attack, defence = dice.stages(best, *stages)
    return _settle(dice, pair, [attack[0], defence[0]])


# A parry is decided in one stage and rolled in the next, so that the odds can forget the die
# that it takes away before they branch on the new one.
def _opening_rolls(pair: Pair, dice: Source, _: BothDice) -> BothDice:
    best = _roll(dice, pair, _ATTACKER), _roll(dice, pair, _DEFENDER)
    return _parry(pair, _DEFENDER, dice, best) if pair[_DEFENDER].parry else best


def _roll(dice: Source, pair: Pair, side: int) -> BestDice:
    kept = highest(2 if pair[1 - side].parry else 1)
    return dice.by(ROLES[side]).roll(D12 * pair[side].roll.dice, _who(dice, side, "The"), kept)


def _parry(pair: Pair, side: int, dice: Source, best: BothDice) -> BothDice:
    """Let `side` take away its opponent's best die. It is not asked once it has safely won."""
    own, other, faces = best[side], best[1 - side], [best[0][0], best[1][0]]
    lead, parries = _lead(pair, faces, side), False
    if lead <= 0 or (side == _DEFENDER and pair[_ATTACKER].parry):
        _tell_scores(dice, pair, faces)
        policy = lead < 0 or (lead == 0 and pair[side].parries_draws)
        prompt = f"Does {_who(dice, side)} parry the other's best die?"
        parries = dice.by(ROLES[side]).confirm(prompt, policy, "parries")
        if parries and dice.narrating:
            dice.say("{} parries.", _who(dice, side, "The"))
    other = (_REROLL, *other[1:]) if parries else other[:1]
    return (own, other) if side == _ATTACKER else (other, own)


def _who(dice: Source, side: int, article: str = "the") -> str:
    return dice.name_of(ROLES[side], f"{article} {ROLES[side]}")


def _reroll(side: int, dice: Source, best: BothDice) -> BothDice:
    if best[side][0] != _REROLL:
        return best
    new = dice.step(_best_after_reroll, side, max(best[side]))
    return (new, best[1]) if side == _ATTACKER else (best[0], new)


def _best_after_reroll(dice: Source, side: int, kept: int) -> BestDice:
    purpose = f"{_who(dice, side, 'The')} rerolls the parried die"
    return (max(kept, dice.by(ROLES[side]).die(D12, purpose)),)


def _tell_scores(dice: Source, pair: Pair, faces: list[int]) -> None:
    if dice.narrating:
        attack, defence = (face + f.roll.modifier for face, f in zip(faces, pair, strict=True))
        attacker, defender = _who(dice, _ATTACKER, "The"), _who(dice, _DEFENDER)
        dice.scores = attack, defence
        dice.explain("{} scores {}, and {} scores {}.", attacker, attack, defender, defence)


def _lead(pair: Pair, faces: list[int], side: int) -> int:
    return faces[side] + pair[side].roll.modifier - faces[1 - side] - pair[1 - side].roll.modifier


def _settle(dice: Source, pair: Pair, faces: list[int]) -> FightResult:
    """Let heroes spend Fate, and say who wins. A point sets a roll that was not yet changed."""
    _tell_scores(dice, pair, faces)
    spent, open_rolls = [0, 0], [_ATTACKER, _DEFENDER]
    passed = 0 if pair[0].fate or pair[1].fate else len(pair)
    side = _DEFENDER
    while passed < len(pair):
        points = pair[side].fate - spent[side]
        changed = _roll_to_change(dice, pair, faces, side, points, open_rolls)
        if changed is None:
            passed, side = passed + 1, 1 - side
            continue
        faces[changed] = SIDES if changed == side else 1
        open_rolls.remove(changed)
        spent[side] += 1
        passed = 0
        if dice.narrating:
            dice.say("{} spends a Fate point.", _who(dice, side, "The"))
        _tell_scores(dice, pair, faces)
    lead = _lead(pair, faces, _ATTACKER)
    return FightResult("attacker-wins" if lead > 0 else "defender-wins" if lead else "draw", *spent)


def _roll_to_change(
    dice: Source, pair: Pair, faces: list[int], side: int, points: int, open_rolls: list[int]
) -> int | None:
    """The side whose roll a hero changes, if any. He is asked only when it could help."""
    lead = _lead(pair, faces, side)
    gains = {roll: SIDES - faces[roll] if roll == side else faces[roll] - 1 for roll in open_rolls}
    useful = sorted((roll for roll in gains if gains[roll]), key=lambda roll: -gains[roll])
    reach = lead + sum(gains[roll] for roll in useful[:points])
    if lead > 0 or reach < 0 or reach == lead:
        return None
    keys = {"own" if roll == side else "other": roll for roll in useful}
    labels = {"own": f"Make his own roll {SIDES}", "other": "Make the other's roll 1"}
    options = (*(Option(key, labels[key]) for key in keys), Option("no", "Keep it"))
    policy = options[0].key if lead < 0 or pair[side].fate_to_kill else "no"
    prompt = f"Does {_who(dice, side)} spend a Fate point?"
    return keys.get(dice.by(ROLES[side]).choose(prompt, options, policy))


def _leap(dice: Source, defender: Fighter, aspect: Aspect, prone: bool) -> FightResult:
    """Resolve a Grabber-Slasher's attack, which cannot be parried and ends only in a death."""
    clash = dice.until(_leap_round, defender, aspect, prone)
    if clash.verdict != "draw":
        return clash
    weakened = replace(defender, fate=defender.fate - clash.defender_fate)
    rest = dice.step(_leap, weakened, aspect, prone)
    return replace(rest, defender_fate=rest.defender_fate + clash.defender_fate)


def _leap_round(dice: Source, defender: Fighter, aspect: Aspect, prone: bool) -> FightResult | None:
    clash = close_combat(dice, Fighter(LEAPER.roll), defender, aspect, prone)
    if clash.verdict == "draw":
        dice.say("A draw, so they fight again at once.")
    return None if clash == FightResult("draw") else clash
