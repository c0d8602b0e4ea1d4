"""One rule, three kinds of dice: a rule asks a `Source`, which is seeded, recorded or exact."""

from crusade_manager.core.dice.contests import Contest, Reroll, Side, Sweep
from crusade_manager.core.dice.die import D3, D6, D12, MAX_DICE, Die, Pool, described, numbered
from crusade_manager.core.dice.exact import Exact, odds_of
from crusade_manager.core.dice.played import Played, Recorded, Seeded, read_answers
from crusade_manager.core.dice.questions import (
    Answer,
    Chances,
    Choice,
    Chosen,
    Option,
    Pending,
    Question,
    Roll,
    Rolled,
    Step,
    Topic,
)
from crusade_manager.core.dice.readings import (
    FACES,
    HIGHEST,
    LOWEST,
    SUM,
    Reading,
    at_least,
    both,
    highest,
)
from crusade_manager.core.dice.source import KEEP, ROLES, Role, Source

__all__ = [
    "D3",
    "D6",
    "D12",
    "FACES",
    "HIGHEST",
    "KEEP",
    "LOWEST",
    "MAX_DICE",
    "ROLES",
    "SUM",
    "Answer",
    "Chances",
    "Choice",
    "Chosen",
    "Contest",
    "Die",
    "Exact",
    "Option",
    "Pending",
    "Played",
    "Pool",
    "Question",
    "Reading",
    "Recorded",
    "Reroll",
    "Role",
    "Roll",
    "Rolled",
    "Seeded",
    "Side",
    "Source",
    "Step",
    "Sweep",
    "Topic",
    "at_least",
    "both",
    "described",
    "highest",
    "numbered",
    "odds_of",
    "read_answers",
]  # fmt: skip
