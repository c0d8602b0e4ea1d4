"""The fields that several of the game's situations share, and the model that a form stands for."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, cast

from crusade_manager.core.fields import About
from crusade_manager.core.situations import Modifier, Outcome
from crusade_manager.games.crusade.designer.situations import ATTACKER, DEFENDER, MODEL, reroll_note
from crusade_manager.games.crusade.rules.catalogue import GRAZE_LABELS, Graze, Size
from crusade_manager.games.crusade.rules.combat.models import Harm, Model, ignores
from crusade_manager.games.crusade.rules.combat.rolls import EITHER, Roller
from crusade_manager.games.crusade.rules.pool import RED_FACES, WHITE_FACES, Pool, parse_pool
from crusade_manager.games.crusade.rules.profiles import Profile, WeaponProfile

HazardAbility = Literal["fly", "ignore-stun", "undead"]
"""The abilities that change how a model stands up to a fall or a collapse."""
Condition = Literal["stunned", "wounded"]
FAILS = {
    "jam": "jams",
    "explode": "explodes, and is lost",
    "malfunction": "malfunctions",
    "break": "breaks",
    "stick": "sticks in its target",
}
NOTES = {
    "force-field": "a red die is taken from the damage",
    "poison": "a tie wounds",
    "kill-ko": "knocks out instead of killing",
    "swarm": "takes one hit at most, except from area weapons and scythes",
    "ignore-stun": "cannot be stunned",
    "undead": "cannot be wounded or knocked out",
}
_NO_ARM = WeaponProfile(name="Unarmed", use="melee", dice=Pool(), graze="stun")
_GRAZED = {"stun": "stunned", "wound": "wounded"}


def dice_pool(label: str, group: str, meaning: str = "") -> About:
    spelling = "Red and white dice and any bonus, as in 1R+2W+1."
    return About(label, f"{spelling} {meaning}".strip(), group=group, parse=parse_pool)


def hits_left(group: str, blank: str = "") -> About:
    return About("Hits left", "With 0, any damage kills.", 0, 30, group=group, blank=blank)


def armour(group: str, meaning: str = "") -> About:
    return About("Armour", meaning, low=0, high=12, group=group)


def graze(group: str) -> About:
    return About("On a graze", labels=GRAZE_LABELS, group=group)


AttackerIs = Annotated[tuple[Condition, ...], About("Already", group=ATTACKER)]
DefenderIs = Annotated[tuple[Condition, ...], About("Already", group=DEFENDER)]
Already = Annotated[tuple[Condition, ...], About("Already", group=MODEL)]
Hits = Annotated[int, hits_left(MODEL)]
Armour = Annotated[int, armour(MODEL)]


def form_model(
    abilities: Iterable[str] = (),
    hits: int | None = None,
    already: tuple[Condition, ...] = (),
    *,
    armour: int = 0,
    size: Size = "normal",
    move: int = 6,
    psy: int = 0,
    arms: tuple[WeaponProfile, ...] = (_NO_ARM,),
    lost: int = 0,
    latched: bool = False,
) -> Model:
    """A model with just what a form gives. Without `hits`, no damage reaches its last."""
    if hits == 0:
        lost = 0
    profile = Profile(
        move=move,
        armour=armour,
        hits=10**6 if hits is None else hits + lost,
        psy=psy,
        size=size,
        unarmed=arms[0],
        held=arms[1:],
        abilities=cast("Any", frozenset(abilities)),
    )
    return Model(profile, lost, "stunned" in already, "wounded" in already, None, latched)


def highest_roll(pool: Pool) -> int:
    return pool.red * RED_FACES[-1] + pool.white * WHITE_FACES[-1] + pool.bonus


def fate(before: Model, harm: Harm) -> str:
    """The key, among `fates`, of what became of a model."""
    after = harm.model
    if after.out or harm.grazed:
        return after.out or "grazed"
    if (after.stunned, after.wounded) != (before.stunned, before.wounded):
        return "stunned" if after.stunned != before.stunned else "wounded"
    return "hurt" if harm.hits else "unharmed"


def injury(before: Model, harm: Harm) -> tuple[int, ...]:
    """The hits that a model has lost, and 1 each if it is newly stunned and newly wounded."""
    after = harm.model
    if after.out:
        return ()
    return after.lost - before.lost, after.stunned - before.stunned, after.wounded - before.wounded


def fates(whom: str, model: Model, grazes: Graze) -> tuple[Outcome, ...]:
    """What can become of a model, mildest first. `grazes` is what a graze would do."""
    effect = _GRAZED.get(grazes, "")
    if ignores(model.profile, grazes) or (grazes == "stun" and model.stunned):
        effect = "unaffected"
    return (
        Outcome("unharmed", "Unharmed", f"The {whom} is unharmed."),
        Outcome("hurt", "Loses hits", f"The {whom} loses hits, but fights on.", 1),
        Outcome("stunned", "Stunned", f"The {whom} is stunned.", 2),
        Outcome("wounded", "Wounded", f"The {whom} is wounded.", 2),
        Outcome("grazed", f"Grazed: {effect}", f"The {whom} is grazed and {effect}.", 2),
        Outcome("knocked-out", "Knocked out", f"The {whom} is knocked out.", 3),
        Outcome("killed", "Killed", f"The {whom} is killed.", 4),
    )


def reroll_notes(*rollers: Roller) -> tuple[Modifier, ...]:
    return tuple(reroll_note(r.name, r.rerolls == EITHER) for r in rollers if r.rerolls)


def reroll_policy(*rollers: Roller) -> tuple[str, ...]:
    """A sentence for each side, on which die the odds take it to reroll."""
    sentences = []
    for roller in rollers:
        wishes = ["an enemy die on its highest face"] if roller.rerolls == EITHER else []
        if roller.rerolls and roller.pool.dice:
            wishes.append("a blank die of its own")
        if wishes:
            which = ", or else ".join(wishes)
            sentences.append(f"The {roller.name.lower()} rerolls {which}, red before white.")
    return tuple(sentences)


def kill_policy(*models: Model) -> tuple[str, ...]:
    """The sentence on how the odds choose between a kill and a knockout, if they may have to."""
    at_risk = any(model.stunned or model.wounded for model in models)
    sentence = "A model that is both stunned and wounded is killed, not knocked out."
    return (sentence,) if at_risk else ()
