"""The log's notes of steps that were undone after they had revealed a secret.

They are read from the journal's history and are not facts, so they cannot be undone themselves.
"""

from crusade_manager.core.journal import Journal
from crusade_manager.core.words import listed
from crusade_manager.games.asc.assault.facts import Fact, Founded, Secret, Step
from crusade_manager.games.asc.assault.state import Assault, Note

_SECRETS: dict[Secret, str] = {
    "card": "a card",
    "trap": "the trap",
    "stranger": "the stranger",
    "ambush": "whether anything lay in ambush",
    "artifact": "what the artifact is",
    "roll": "a roll of the dice",
    "draw": "the Tyranids' draw of blips",
    "set-up": "the hidden set-up to the Tyranids",
    "blip": "a blip's models",
    "battle": "how the battle went",
    "network": "the Hive Network",
}


def log_with_undos(journal: Journal[Fact, Assault]) -> list[Note]:
    """The log, with a line for both players in the place of each such step. Redo removes it."""
    undone: dict[int, str] = {}
    for step in journal.taken_back:
        shown = (e.fact.reveals for e in step if isinstance(e.fact, Step))
        if secrets := dict.fromkeys(_SECRETS[secret] for secret in shown if secret):
            text = f"Undo took back “{step[0].label}”, which had revealed {listed(secrets)}."
            undone[step[0].number] = text
    if not undone:
        return journal.state.log
    facts = {entry.number: entry.fact for entry in journal.entries}
    log, turn = list[Note](), 0
    for number in sorted((*facts, *undone)):
        fact = facts.get(number)
        if fact is None:
            log.append(Note(turn, undone[number]))
        elif not isinstance(fact, Founded):
            log += fact.notes
        if isinstance(fact, Step) and fact.clock:
            turn = fact.clock.turn
    return log
