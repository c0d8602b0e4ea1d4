"""How far a row's miniatures are painted, as people write it: a word, a tick or a number."""

import re
from collections.abc import Mapping

from crusade_manager.core.errors import Refusal
from crusade_manager.core.miniatures import STAGES, Stage
from crusade_manager.core.names import words_of
from crusade_manager.exchange.text.labelled_values import ticked

_WORDS: dict[Stage, tuple[str, ...]] = {
    "unbuilt": (
        *("unassembled", "not built", "not assembled", "on sprue", "on the sprue", "sprue", "nos"),
        *("new on sprue", "in box", "in the box", "new in box", "nib", "boxed", "sealed"),
    ),
    "unpainted": (
        *("built", "assembled", "not painted", "bare", "bare plastic", "bare metal", "grey"),
        *("gray", "stripped", "not started", "not yet", "to do", "todo", "to paint", "none"),
    ),
    "primed": ("primer", "undercoat", "undercoated", "sprayed"),
    "started": (
        *("started", "wip", "in progress", "work in progress", "partly", "partly painted"),
        *("partial", "partially", "partially painted", "half", "half painted", "half done"),
        *(
            "basecoated",
            "base coated",
            "basecoat",
            "painting",
            "some",
            "mostly",
            "nearly",
            "almost",
        ),
    ),
    "painted": (
        *("fully painted", "done", "finished", "complete", "completed", "all", "tabletop"),
        *("table ready", "tabletop ready", "battle ready", "parade ready", "varnished"),
    ),
    "based": ("based", "painted based"),
}
_STAGE_OF = {
    word: stage for stage, words in _WORDS.items() for word in (STAGES[stage].lower(), *words)
}
STAGE_TITLES: dict[str, Stage | str] = {
    **dict.fromkeys(("stage", "status", "state", "progress", "finish", "paint", "painting"), ""),
    **dict.fromkeys(("paint status", "painting status", "paint stage", "painting stage"), ""),
    **dict.fromkeys(("built", "assembled"), "unpainted"),
    **dict.fromkeys(("primed", "undercoated"), "primed"),
    **dict.fromkeys(("wip", "in progress", "started"), "started"),
    **dict.fromkeys(("painted", "done", "finished", "number painted", "qty painted"), "painted"),
    "based": "based",
}
"""The titles of columns about painting, each with the stage that a tick in it means, if any."""
_NUMBER = re.compile(r"(\d{1,4})(?:[.,]0+)?(?:\s*(?:/|of|out of)\s*\d{1,4})?(?: painted| done)?")
_SHARE = re.compile(r"(\d{1,3})(?:[.,]\d+)?\s*%|0[.,]\d*[1-9]\d*")


def stages_of(cells: Mapping[str, str], count: int) -> tuple[dict[Stage, int], list[str]]:
    """How many of `count` miniatures are at each stage, and a sentence on each doubt.

    `cells` has the row's text for each value of `STAGE_TITLES` that has a column. With nothing
    written in them, there are no stages. Numbers that add up to more than `count` are running
    totals, in which a painted miniature is also a primed one.
    """
    reached: dict[Stage, int] = {}
    rest: Stage = "unbuilt" if "unpainted" in cells else "unpainted"
    doubts, is_said = [], False
    for column, text in cells.items():
        ticks: Stage = next((stage for stage in STAGES if stage == column), "painted")
        if named := _stage_named(text, ticks):
            rest, is_said = named, True
        elif (number := _how_many(text, count)) is None:
            doubts.append(f'"{text[:60]}" is no stage of painting, and was not read.')
        else:
            reached[ticks], is_said = min(number, count), is_said or bool(text)
            if number > count:
                doubts.append(f"It says that {number} are done, of only {count}.")
    if not is_said:
        return {}, doubts
    if rest in ("painted", "based"):
        reached[rest] = count
    stages = _shared_out(reached, count, rest)
    if len(stages) > 1:
        parts = ", ".join(f"{n} {STAGES[stage].lower()}" for stage, n in stages.items())
        doubts.append(f"Took the {count} as {parts}.")
    return stages, doubts


def _shared_out(reached: dict[Stage, int], count: int, rest: Stage) -> dict[Stage, int]:
    """How many stand at each stage, the furthest first. Any others are at `rest`."""
    if "painted" in reached and "based" in reached:
        # Some base their miniatures before they paint them.
        reached["based"] = min(reached["based"], reached["painted"])
    based = reached.get("based", 0) if "painted" in reached else 0
    are_totals = sum(reached.values()) - based > count
    stages: dict[Stage, int] = {}
    for stage in reversed(STAGES):
        further, number = sum(stages.values()), reached.get(stage, 0)
        if stage == rest:
            number = count - further
        elif are_totals or (stage == "painted" and based):
            number -= further
        if (number := min(number, count - further)) > 0:
            stages[stage] = number
    return stages


def _stage_named(text: str, ticks: Stage) -> Stage | None:
    """The stage that a word or a percentage gives, in a column whose tick means `ticks`."""
    if share := _SHARE.fullmatch(text):
        percent = int(share[1] or 50)
        return "unpainted" if not percent else ticks if percent >= 100 else "started"
    stage = _STAGE_OF.get(" ".join(words_of(text)))
    return ticks if stage == "painted" else stage


def _how_many(text: str, count: int) -> int | None:
    """The number in a cell, which is `count` for a tick. None if it is neither."""
    if number := _NUMBER.fullmatch(text.lower()):
        return int(number[1])
    try:
        return count if ticked(text) else 0
    except Refusal:
        return None
