"""The fields that several of the game's situations share, and the model that a form stands for."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, cast

from crusade_manager.core.dice import MAX_DICE, Reroll
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import About
from crusade_manager.core.situations import Modifier, Outcome
from crusade_manager.games.crusade.designer.situations import MODEL, reroll_note
from crusade_manager.games.crusade.dice.combat.models import Model
from crusade_manager.games.crusade.dice.profiles import Profile, WeaponProfile

HazardAbility = Literal["armoured", "fly", "frenzy", "heavy", "mount", "tough"]
"""The abilities that change how a model stands up to an attack that nobody aims."""
TIE = Outcome("tie", "High dice tie", "The high dice tied.")
TIE_NOTES = {
    "knockdown": "a tie knocks down, unless the enemy is Heavy",
    "penetrate": "a tie scores at least one hit, or cancels Armoured",
    "armoured": "takes no hits on a tie, or cancels Penetrate",
    "plus-one": "+1 to the highest die",
    "tough": "loses no dice for hits",
}
_NO_ARM = WeaponProfile(name="Unarmed", use="melee", dice=0)


def dice_count(label: str, group: str, meaning: str = "") -> About:
    return About(label, meaning, low=1, high=MAX_DICE, group=group)


def hits_taken(group: str) -> About:
    return About("Hits taken", "Each costs a die.", low=0, high=20, group=group)


def hits_to_kill(group: str) -> About:
    return About("Hits to kill", "In all.", low=1, high=20, group=group, blank="Not given")


Defence = Annotated[int, dice_count("Defence dice", MODEL, "Without a mount's.")]
Taken = Annotated[int, hits_taken(MODEL)]
Hits = Annotated[int | None, hits_to_kill(MODEL)]


def form_model(
    abilities: Iterable[str] = (),
    hits: int | None = None,
    taken: int = 0,
    down: bool = False,
    *,
    defence: int = 1,
    psy: int = 0,
    melee: WeaponProfile = _NO_ARM,
    latched: bool = False,
) -> Model:
    """A model with just what a form gives. Without `hits`, nothing kills it."""
    if hits and taken >= hits:
        raise Refusal(f"a model that has taken {taken} of its {hits} hits is already dead")
    rules = frozenset(abilities)
    profile = Profile(
        defence=defence,
        hits=hits or 10**6,
        psy=psy,
        size="big" if "big" in rules else "normal",
        unarmed=melee,
        abilities=cast("Any", rules | {"heavy"} if "big" in rules else rules),
    )
    return Model(profile, taken, down, latched)


def fate_events(whom: str, prefix: str = "") -> tuple[Outcome, ...]:
    """The side events of being knocked down and killed."""
    name = whom.capitalize()
    down = Outcome(f"{prefix}knocked-down", f"{name} knocked down", f"The {whom} is knocked down.")
    killed = Outcome(f"{prefix}killed", f"{name} killed", f"The {whom} is killed.")
    return down, killed


def raise_policy(effects: Iterable[str]) -> tuple[str, ...]:
    """A sentence on which die the odds add 1 to, if an effect gives the choice."""
    return ("A +1 goes on the highest die.",) if "plus-one" in effects else ()


def reroll_notes(rerolls: Iterable[Reroll], *names: str) -> tuple[Modifier, ...]:
    return tuple(reroll_note(names[r.side], bool(r.enemy_from)) for r in rerolls)


def reroll_policy(rerolls: Iterable[Reroll], *names: str) -> tuple[str, ...]:
    """A sentence for each reroll, on which die the odds take it to be. `names` are the sides'."""

    def sentence(reroll: Reroll) -> str:
        first = f"the enemy's highest die if it shows {reroll.enemy_from} or more, and otherwise "
        return (
            f"The {names[reroll.side].lower()} rerolls {first if reroll.enemy_from else ''}"
            f"its own lowest die if that shows {reroll.up_to} or less."
        )

    return tuple(dict.fromkeys(map(sentence, rerolls)))
