"""Rules Crusade in the companion: lost hits, stuns and wounds."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crusade_manager.battle.companion.cards import DOWN, HIT, MOVED, Figure, Mark
from crusade_manager.battle.companion.rules import Attack, Change, Reminder, Shortcut, Values
from crusade_manager.core.fields import Value
from crusade_manager.core.situations import Odds, PreparedRule, RuleResult
from crusade_manager.games.crusade.battle.companion import CrusadeCompanion
from crusade_manager.games.crusade.rules.combat import RULES

_WOUND = Mark("wound", "Wound", "is wounded", "is no longer wounded", harms=True)
_STUN = Mark(DOWN, "Stun", "is stunned", "gets up", harms=True)


def _suffered(figure: Figure, prefix: str) -> dict[str, Value]:
    conditions = (("stunned", _STUN), ("wounded", _WOUND))
    return {
        f"{prefix}hits": figure.card.profile.hits - figure.count(HIT),
        f"{prefix}lost": figure.count(HIT),
        f"{prefix}already": tuple(name for name, mark in conditions if figure.has(mark.key)),
    }


class RulesCompanion(CrusadeCompanion):
    """A game of Rules Crusade on a real table."""

    combat = RULES

    def injuries(self, hits: int) -> Iterator[Mark]:
        """A model never loses its last hit: damage that reaches it grazes or kills."""
        if hits > 1:
            lost = Mark(HIT, "Hit", "has lost", noun="spare hit", most=hits - 1, harms=True)
            told = (
                f"Hit counts up to {hits - 1} of its {hits} hits. Harm to the last grazes or kills."
            )
            yield replace(lost, help=told)
        yield from (_STUN, _WOUND)

    def form_values(self, action: str, attacker: Figure, target: Figure) -> Values:
        whose = "" if action == "shoot" else "defender_"
        still = not attacker.has(MOVED.key)
        return {"still": still, **_suffered(attacker, "attacker_"), **_suffered(target, whose)}

    def injured(self, attack: Attack, found: RuleResult) -> Iterator[Change]:
        for figure, injury in zip((attack.target, attack.attacker), found.injuries, strict=False):
            for key, count in zip((HIT, DOWN, _WOUND.key), injury, strict=False):
                yield Change(figure.id, key, count)

    def shortcuts(self, attack: Attack, rule: PreparedRule, odds: Odds | None) -> list[Shortcut]:
        """A stun or a wound is a graze, which costs every spare hit. A second would take it out."""
        figures, found = {each.id: each for each in (attack.attacker, attack.target)}, []
        for shortcut in super().shortcuts(attack, rule, odds):
            grazed = [figures[c.figure] for c in shortcut.changes if c.mark in (DOWN, _WOUND.key)]
            if not any(figure.has(DOWN) or figure.has(_WOUND.key) for figure in grazed):
                lost = (Change(figure.id, HIT, figure.card.profile.hits) for figure in grazed)
                found.append(replace(shortcut, changes=(*lost, *shortcut.changes)))
        return found

    def reminders(self, figures: Sequence[Figure]) -> Iterator[Reminder]:
        for figure in figures:
            if figure.has(DOWN):
                yield Reminder(
                    f"{figure.name} is stunned. It gets up in its turn, with half a move."
                )
