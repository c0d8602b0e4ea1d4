"""The models that the Marines do not field against an objective."""

from collections.abc import Sequence

from crusade_manager.core.dice import Option, Source
from crusade_manager.games.asc.assault.engagement import Engagement, Party
from crusade_manager.games.asc.assault.state import Member


def may_hold_back(engagement: Engagement) -> list[Party]:
    """The squads that need not field all their models: those that walk up to an objective."""
    return [p for p in engagement.marines if p.arrival == "start" and engagement.kind != "ambush"]


def choose_held_back(
    dice: Source, squad: Sequence[Member], held: tuple[str, ...]
) -> tuple[str, ...]:
    """`held` as the player changes it for a squad: all of it, nobody, or a model more or fewer."""
    ids, now = {member.id for member in squad}, set(held)
    options = [Option("squad", "The whole squad")] if ids - now else []
    if ids & now:
        options.append(Option("nobody", "Nobody"))
    key = options[0].key
    if len(squad) > 1:
        options += (Option(m.id, f"Not {m.name}" if m.id in now else m.name) for m in squad)
        key = dice.choose("Who is held back?", options, key)
    return tuple(sorted({"squad": now | ids, "nobody": now - ids}.get(key, now ^ {key})))
