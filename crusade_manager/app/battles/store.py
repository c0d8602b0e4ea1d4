"""Battles in the library.

A battle is several documents, so that a move writes little and the list reads little: its summary
(name and bin, on the workspace's undo stack), its progress, and its parts (the setup, each stage
and the result). The parts have a kind of their own for each battle, which is read only on opening.
"""

import secrets
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app import document_json
from crusade_manager.app.naming import MAX_NAME, tidy_name
from crusade_manager.app.workspace import Document, Workspace, new_id
from crusade_manager.battle.companion.engine import CompanionEngine
from crusade_manager.battle.engine import Engine, Scenario
from crusade_manager.battle.record import Record, Stage
from crusade_manager.battle.setup import HUMAN, RANDOM, STANDARD, Result, Setup
from crusade_manager.battle.table import Players
from crusade_manager.core.dice import Topic
from crusade_manager.core.errors import DAMAGED, Refusal, at
from crusade_manager.games import battle_rules, game_named
from crusade_manager.library import kinds

BATTLE = "battle"
PROGRESS = "battle-progress"
SEEDS = 1_000_000_000


class Origin(Struct, frozen=True, omit_defaults=True):
    """Where in a campaign a battle belongs."""

    campaign: str
    fixture: str
    """Whatever tells this game from the campaign's others, such as a fixture's id."""
    hidden: tuple[int, ...] = ()
    """The sides whose secrets outlast the battle, so that not even its replay may show them."""
    stake: str = ""
    """What it is fought for, in sentences."""
    holds_marks: bool = False
    """Its cards hold the marks of its campaign's page. Without this the page may have more."""


class BattleSummary(Struct, frozen=True, kw_only=True):
    """What the list of battles shows of one, and where it came from."""

    format: int = 1
    name: str
    game: str
    scenario: str
    """Its name."""
    sides: tuple[str, ...]
    companion: bool = False
    origin: Origin | None = None
    sealed: tuple[int, ...] = ()
    """`Origin.hidden`, for a battle that has come from a file without its campaign."""

    @property
    def hidden(self) -> tuple[int, ...]:
        """The sides whose secrets outlast the battle."""
        return self.origin.hidden if self.origin else self.sealed


class BattleProgress(Struct, frozen=True, kw_only=True):
    """Who plays a battle, and how far it has got."""

    format: int = 1
    players: Players
    standing: str = ""
    """The turn and phase, or the outcome."""
    finished: bool = False
    entry: int = 0
    """The number of the entry by which its campaign last took its result, or 0."""


class _Part(Struct, frozen=True, kw_only=True):
    format: int = 1
    setup: Setup | None = None
    stage: Stage | None = None
    result: Result | None = None


class Battle(Struct, frozen=True):
    """A battle of the library, with its whole record."""

    id: str
    summary: BattleSummary
    players: Players
    record: Record

    @property
    def name(self) -> str:
        return self.summary.name

    @property
    def setup(self) -> Setup:
        return self.record.setup

    @property
    def result(self) -> Result | None:
        return self.record.result


def fresh_seed() -> int:
    return secrets.randbelow(SEEDS)


def engine_for(setup: Setup) -> Engine[Any]:
    """A new engine for the setup. Refuses a setup that cannot be fought."""
    rules = battle_rules(game_named(setup.game).id)
    own = rules.engine(setup)
    return CompanionEngine(rules.companion(setup)) if setup.on_cards else own


def scenario_of(setup: Setup) -> Scenario | None:
    scenarios = battle_rules(game_named(setup.game).id).scenarios
    return next((scenario for scenario in scenarios if scenario.id == setup.scenario), None)


def standing_answers(setup: Setup) -> tuple[tuple[Topic, str], ...]:
    """The questions that a person may leave to the app, each with what the app then does."""
    return () if setup.companion else battle_rules(game_named(setup.game).id).standing_answers


def outcome(setup: Setup, result: Result) -> str:
    """Who won, in a few words."""
    if result.winner is None:
        return "A draw"
    if 0 <= result.winner < len(setup.sides):
        return f"Victory for {setup.sides[result.winner].name}"
    return "Defeat for all"


def create(
    workspace: Workspace,
    setup: Setup,
    players: Players,
    name: str = "",
    origin: Origin | None = None,
) -> Battle:
    """Store a battle that has yet to begin. Refuses a setup that cannot be fought.

    On a drawn board, players who have chosen no standing answers start with all of the game's.
    """
    if setup.board:
        setup = replace(setup, board=replace(setup.board, photo=None))
    engine_for(setup)
    if not players.standing and (topics := tuple(topic for topic, _ in standing_answers(setup))):
        players = replace(players, standing=(topics,) * len(setup.sides))
    scenario = scenario_of(setup)
    summary = summary_for(setup, name, scenario.name if scenario else setup.scenario)
    return add(workspace, replace(summary, origin=origin), players, Record(setup))


def usual_name(setup: Setup) -> str:
    return " v ".join(side.name for side in setup.sides)[:MAX_NAME].strip() or "Battle"


def summary_for(setup: Setup, name: str, scenario: str) -> BattleSummary:
    """The summary of a new battle. With no name, it takes the usual one for its sides."""
    return BattleSummary(
        name=checked_name(name or usual_name(setup)),
        game=setup.game,
        scenario=scenario,
        sides=tuple(side.name for side in setup.sides),
        companion=setup.companion,
    )


def branch(workspace: Workspace, battle: Battle, record: Record, players: Players) -> Battle:
    """A new battle that goes on from `record`, outside any campaign."""
    name = f"{battle.name[: MAX_NAME - 8].removesuffix(', again')}, again"
    return add(workspace, replace(battle.summary, name=name, origin=None), players, record)


def add(workspace: Workspace, summary: BattleSummary, players: Players, record: Record) -> Battle:
    """Store a battle as it stands, under a new id."""
    check_players(record.setup, players)
    battle = Battle(new_id(), summary, players, record)
    workspace.record(BATTLE, written=documents_of(battle))
    return battle


def documents_of(battle: Battle, entry: int = 0) -> list[Document]:
    """All the documents of a new battle. `entry` is as in `BattleProgress`."""
    own = Document(battle.id, BATTLE, document_json.encode(battle.summary))
    progress = _progress_after(BattleProgress(players=battle.players, entry=entry), battle)
    return [own, progress_document(battle.id, progress), *_parts(battle)]


def check_players(setup: Setup, players: Players) -> None:
    """Refuse players who do not fit the setup's sides."""
    if len(players.seats) != len(setup.sides) or {*players.seats} - {HUMAN, STANDARD, RANDOM}:
        raise Refusal("each side needs a player or a bot")
    if setup.companion and {*players.seats} != {HUMAN}:
        raise Refusal("a bot cannot play on a real table")


def open_battle(workspace: Workspace, battle_id: str) -> Battle:
    """Read a whole battle. It runs no rule, so a battle opens whatever has become of its game."""
    summary = summary_of(workspace.existing(BATTLE, battle_id))
    with at(summary.name):
        stored = {d.id: d.body for d in workspace.documents(_parts_kind(battle_id))}
        names = (f"{battle_id}:{number}" for number in range(len(stored)))
        parts = [document_json.decode(stored.get(name, ""), _Part) for name in names]
        if not parts or parts[0].setup is None:
            raise Refusal(DAMAGED)
        stages = tuple(part.stage for part in parts if part.stage)
        record = Record(parts[0].setup, stages, parts[-1].result)
        return Battle(battle_id, summary, progress_of(workspace, battle_id).players, record)


def save(workspace: Workspace, battle: Battle) -> None:
    """Store its record and its players as they now stand. Only what differs is written."""
    check_players(battle.setup, battle.players)
    progress = _progress_after(progress_of(workspace, battle.id), battle)
    parts = list(_parts(battle))
    kept = {part.id for part in parts}
    dropped = [d for d in workspace.documents(_parts_kind(battle.id)) if d.id not in kept]
    written = [progress_document(battle.id, progress), *parts]
    workspace.record(PROGRESS, written=written, removed=dropped)


def summary_of(document: Document) -> BattleSummary:
    return document_json.decode(document.body, BattleSummary)


def progress_of(workspace: Workspace, battle_id: str) -> BattleProgress:
    document = _progress(workspace, battle_id)
    if document is None:
        raise Refusal("that battle is no longer in the library")
    return document_json.decode(document.body, BattleProgress)


def progress_document(battle_id: str, progress: BattleProgress) -> Document:
    return Document(f"{battle_id}:progress", PROGRESS, document_json.encode(progress))


def latest_first(workspace: Workspace, binned: bool = False) -> list[Document]:
    """The summaries, in the order in which their battles were last played."""
    return sorted(workspace.documents(BATTLE, binned), key=lambda d: -last_played(workspace, d.id))


def last_played(workspace: Workspace, battle_id: str) -> float:
    """When a battle was last played, in seconds since 1970."""
    document = _progress(workspace, battle_id)
    return document.updated if document else 0


def started(workspace: Workspace, battle_id: str) -> float:
    """When a battle's setup was stored, in seconds since 1970."""
    setup = workspace.document(_parts_kind(battle_id), f"{battle_id}:0")
    return setup.updated if setup else 0


def checked_name(name: str) -> str:
    """The name, tidied. Refuses one that a battle cannot have."""
    return tidy_name(name, "battle")


def rename(workspace: Workspace, battle_id: str, name: str) -> None:
    document = workspace.existing(BATTLE, battle_id)
    summary = summary_of(document)
    body = document_json.encode(replace(summary, name=checked_name(name)))
    workspace.commit(f"Rename {summary.name}", [replace(document, body=body)])


def set_binned(workspace: Workspace, battle_id: str, binned: bool) -> None:
    label = "Bin a battle" if binned else "Restore a battle"
    workspace.set_binned(label, [workspace.existing(BATTLE, battle_id)], binned)


def parts_of(workspace: Workspace, battle_id: str) -> list[Document]:
    """All of a battle's documents but its summary."""
    progress = _progress(workspace, battle_id)
    return [*filter(None, [progress]), *workspace.documents(_parts_kind(battle_id))]


def _progress_after(progress: BattleProgress, battle: Battle) -> BattleProgress:
    frames = (frame for stage in reversed(battle.record.stages) for frame in stage.frames[-1:])
    if battle.result:
        standing = outcome(battle.setup, battle.result)
    elif last := next(frames, None):
        standing = last.change.when
    else:
        standing = "Not begun"
    finished = battle.result is not None
    return replace(progress, players=battle.players, standing=standing, finished=finished)


def _parts(battle: Battle) -> Iterator[Document]:
    parts = [_Part(setup=battle.setup), *(_Part(stage=stage) for stage in battle.record.stages)]
    if battle.result:
        parts.append(_Part(result=battle.result))
    for number, part in enumerate(parts):
        yield Document(f"{battle.id}:{number}", _parts_kind(battle.id), document_json.encode(part))


def _progress(workspace: Workspace, battle_id: str) -> Document | None:
    return workspace.document(PROGRESS, f"{battle_id}:progress")


def _parts_kind(battle_id: str) -> str:
    return f"{kinds.BATTLE_PART}{battle_id}"
