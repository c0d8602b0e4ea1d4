"""An attack in the log: what came of it in plain sentences, and its working on demand."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crusade_manager.battle.companion.cards import DOWN, HIT
from crusade_manager.battle.companion.rules import Attack, Change, Companion
from crusade_manager.battle.table import LogLine
from crusade_manager.core.dice import Rolled
from crusade_manager.core.situations import Resolution

_ROLE = re.compile(r"\b[Tt]he (?:(target|defender)|attacker|shooter|psyker|model)\b(?! square)")


def named(attack: Attack, sentence: str) -> str:
    """A rule's sentence with the figures' names in place of "the target" and its like."""
    if attack.is_test:
        sentence = re.sub(r"^It\b", "The target", sentence)
    return _ROLE.sub(lambda role: (attack.target if role[1] else attack.attacker).name, sentence)


def shown_by_marks(attack: Attack, changes: Iterable[Change]) -> bool:
    """Whether any of the changes hurts a figure or stands it up, which the mark's line tells."""
    figures = {figure.id: figure for figure in (attack.attacker, attack.target)}
    marks = (figures[c.figure].card.mark(c.mark) for c in changes if c.count)
    return any(mark and (mark.harms or mark.key in (DOWN, HIT)) for mark in marks)


def rolled_lines(companion: Companion, attack: Attack, played: Resolution) -> Iterator[LogLine]:
    """The dice, the arithmetic and the result of an attack. It leaves out what marks tell."""
    side, found = attack.attacker.card.side, played.found
    assert found
    assert played.outcome
    for number, step in enumerate(played.steps):
        if isinstance(step, Rolled) and not any(die.labels for die in step.pool):
            drawn = zip(step.faces, step.pool, strict=True)
            yield LogLine(step.purpose, side, tuple((f, len(d.faces), d.colour) for f, d in drawn))
        else:
            working = number in played.working or not isinstance(step, str)
            yield LogLine(named(attack, str(step)), side, working=working)
    changes = list(companion.changes(attack, found))
    own = companion.changes(attack, replace(found, also=()))
    marked = {found.outcome: shown_by_marks(attack, own)}
    for key in found.also:
        without = replace(found, also=tuple(other for other in found.also if other != key))
        marked[key] = list(companion.changes(attack, without)) != changes
    for told in (played.outcome, *played.also):
        if not marked[told.key] or told.key in companion.told_in_full:
            yield LogLine(named(attack, told.sentence), side)
