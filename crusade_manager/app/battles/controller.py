"""The controller of an open battle: it moves the battle on, stores each step, and undoes them."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from crusade_manager.app.battles import campaign_link, store
from crusade_manager.app.battles.locked_engine import LockedEngine
from crusade_manager.app.battles.lookout import Lookout
from crusade_manager.app.battles.moving import move_group
from crusade_manager.app.battles.order_draft import OrderDraft
from crusade_manager.app.battles.replay import Timeline, recorded_timeline
from crusade_manager.app.battles.store import Battle
from crusade_manager.app.callbacks import Callbacks, NewRunner, Progress, TaskRunner
from crusade_manager.app.campaigns.store import AnyCampaign
from crusade_manager.app.workspace import Workspace
from crusade_manager.battle.orders import Answer, Order
from crusade_manager.battle.record import Record, Step
from crusade_manager.battle.runner import rewound, undone
from crusade_manager.battle.setup import HUMAN, STANDARD
from crusade_manager.battle.table import Players
from crusade_manager.core.dice import Topic
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import counted

_Task = Callable[[], Timeline]
_History = list[tuple[str, Record]]
"""Each step's label, with the record that undoing or redoing it leads to."""


class BattleController:
    """An open battle. `work` moves it on, and `new_runner` makes the runners of its `draft`."""

    def __init__(
        self, workspace: Workspace, battle: Battle, work: TaskRunner, new_runner: NewRunner
    ) -> None:
        self.battle, self._workspace, self._work = battle, workspace, work
        self._engine = LockedEngine(battle.setup)
        self.timeline = recorded_timeline(battle.record)
        self.draft = OrderDraft(self._engine, new_runner, self.answer, self.move_group)
        self.lookout = Lookout(self._engine, self.draft, new_runner)
        self.fault = ""
        """Why the battle cannot go on, though it can be watched."""
        self.moved = Callbacks[bool]()
        """There is a new `timeline`. True if the players should watch how it came about."""
        self.refused = Callbacks[Refusal]()
        """An answer did not fit, or a step could not be stored."""
        self.told = Callbacks[str]()
        self.warned = Callbacks[str]()
        """A step did less than was asked, or lost something."""
        self._opening = False
        self._past: _History = []
        self._future: _History = []

    @property
    def people(self) -> list[int]:
        """The sides that are not played by bots."""
        return [side for side, seat in enumerate(self.battle.players.seats) if seat == HUMAN]

    @property
    def can_go_on(self) -> bool:
        """Whether it is unfinished, and this version's rules can play it."""
        return not self.battle.result and not self.fault

    @property
    def can_branch(self) -> bool:
        """Whether a new battle may start from this one, which would give away a hidden side."""
        return not self.battle.summary.hidden

    @property
    def campaign(self) -> AnyCampaign | None:
        """The campaign that it belongs to, if that is still in the library."""
        return campaign_link.campaign_of(self._workspace, self.battle)

    @property
    def recorded(self) -> bool:
        """Whether a campaign has taken its result, which must then stay as it is."""
        if self.battle.result and (campaign := self.campaign):
            return campaign_link.taken(self._workspace, campaign, self.battle.id)
        return False

    def branch(self, step: Step | None, players: Players) -> Battle:
        """Store a new battle that goes on from `step` or, for None, a rematch on a new seed."""
        if step:
            record = rewound(self.battle.record, step.stage, step.answers)
        else:
            setup = replace(self.battle.setup, seed=store.fresh_seed(), shaped=True)
            record = Record(replace(setup, by_marks=setup.companion))
        return store.branch(self._workspace, self.battle, record, players)

    def rename(self, name: str) -> None:
        if name != self.battle.name:
            store.rename(self._workspace, self.battle.id, name)

    def resume(self) -> None:
        """Play on from where the battle stands until a person is needed."""
        if self.battle.result:
            self._work.drop()
            self.moved.emit(False)
            return
        self._opening = True
        self._run(partial(self._engine.open, self.battle.record, self.battle.players), False)

    def catch_up(self) -> None:
        """Take in a new name, or moves that were made in another window."""
        stored, own = store.open_battle(self._workspace, self.battle.id), self.battle
        self.battle = replace(own, summary=stored.summary)
        if (stored.record.stages, stored.players) != (own.record.stages, own.players):
            self.battle, self.timeline = stored, recorded_timeline(stored.record)
            self._past, self._future = [], []
            self.resume()

    def answer(self, answer: Answer) -> None:
        """Give a person's order, choice or die."""
        self._step(partial(self._engine.play, self.battle.record, self.battle.players, [answer]))

    def move_group(self, lead: Order, others: Sequence[int]) -> None:
        """Move several figures in formation, each by its own order, as one step to undo."""
        moment, players = self.timeline.moment, self.battle.players
        task = partial(move_group, self._engine, moment, players, lead, others)
        self._step(task, "Move a group")

    def roll(self) -> None:
        """Answer what is left of the pending roll with the app's dice."""
        self._step(partial(self._engine.roll, self.timeline.moment, self.battle.players))

    def auto_resolve(self) -> None:
        """Let bots fight the rest of it. The seats stay as they are, for the sake of Undo."""
        bots = with_bots(self.battle.players)
        self._step(
            partial(self._engine.play, self.battle.record, bots), "Auto-resolve", watch=False
        )

    def set_players(self, players: Players) -> None:
        """Change who plays each side, and go on with them."""
        self.battle = replace(self.battle, players=players)
        store.save(self._workspace, self.battle)
        self.resume()

    def set_asked(self, side: int, topic: Topic, asked: bool) -> None:
        """Have a side's person asked about a topic, or give it the standing answer from now on."""
        players = self.battle.players
        standing = [players.standing_of(each) for each in range(len(players.seats))]
        others = tuple(each for each in standing[side] if each != topic)
        standing[side] = others if asked else (*others, topic)
        self.battle = replace(self.battle, players=replace(players, standing=tuple(standing)))
        store.save(self._workspace, self.battle)
        if not (asked or self._work.busy):
            self._run(partial(self._engine.play, self.battle.record, self.battle.players), True)

    def undo_labels(self) -> tuple[str, str]:
        """What Undo and Redo would do. Each is empty if it can do nothing."""
        if self._work.busy or self.fault or not self.people or self.recorded:
            return "", ""
        back = self._past[-1][0] if self._past else _last_label(self.battle.record)
        return back, self._future[-1][0] if self._future else ""

    def undo(self) -> None:
        """Take back a person's last answer, even one from before the battle was opened."""
        if label := self.undo_labels()[0]:
            record = self.battle.record
            if isinstance(order := _last_answer(record), Order) and order.actor:
                self.draft.prefer(order.actor)
            self._restore(self._past or [(label, undone(record))], self._future)

    def redo(self) -> None:
        if self.undo_labels()[1]:
            self._restore(self._future, self._past)

    def _restore(self, source: _History, target: _History) -> None:
        """Go to the last record of `source`, and note the present one in `target`."""
        (label, record), left = source[-1], self.battle.record

        def note(_: Timeline) -> None:
            source.pop()
            target.append((label, left))

        # Answers from before the battle was opened may have been given under other rules.
        known = source is self._past or source is self._future
        go_to = self._engine.play if known else self._engine.open
        self._run(partial(go_to, record, self.battle.players), False, note)

    def _step(self, task: _Task, label: str = "", watch: bool = True) -> None:
        """Run `task` as one step to undo, unless the battle is already moving."""
        before = self.battle.record

        def note(timeline: Timeline) -> None:
            self._past.append((label or _last_label(timeline.moment.record), before))
            self._future.clear()

        if not self._work.busy:
            self._run(task, watch, note)

    def _run(
        self, task: _Task, watch: bool, note: Callable[[Timeline], None] | None = None
    ) -> None:
        """Run `task` in the background. Only if it succeeds does `note` change the history."""

        def work(_: Progress) -> Timeline | Refusal:
            try:
                return task()
            except Refusal as refusal:
                return refusal

        def done(outcome: Timeline | Refusal) -> None:
            if isinstance(outcome, Timeline):
                if note:
                    note(outcome)
                self._store(outcome)
                self.moved.emit(watch)
            elif self._opening:
                self.fault, self._opening = str(outcome), False
                self.moved.emit(False)
            else:
                self.refused.emit(outcome)

        self._work.start(work, done)

    def _store(self, timeline: Timeline) -> None:
        self.timeline, self.fault, self._opening = timeline, "", False
        self.battle = replace(self.battle, record=timeline.moment.record)
        try:
            store.save(self._workspace, self.battle)
        except Refusal as refusal:
            self.refused.emit(refusal)
        if timeline.went_back:
            self.told.emit("A rule has changed, so the battle has gone back a little.")
        if timeline.unmoved:
            left = counted(len(timeline.unmoved), "figure")
            why = (
                "it stopped for what happened on the way"
                if timeline.cut_short
                else "the way is blocked"
            )
            self.warned.emit(f"The group left {left} unmoved: {why}.")


def with_bots(players: Players) -> Players:
    """The players, with the standard bot in each person's seat."""
    return Players(tuple(STANDARD if seat == HUMAN else seat for seat in players.seats))


def _last_answer(record: Record) -> Answer | None:
    """The last answer that a person gave."""
    stage = next((stage for stage in reversed(record.stages) if stage.by_people), None)
    return stage.answers[stage.by_people[-1]] if stage else None


def _last_label(record: Record) -> str:
    """What to call a person's last answer, as a step to undo. Empty if there is none."""
    match answer := _last_answer(record):
        case Order():
            return answer.verb.replace("-", " ").replace("_", " ").capitalize()
        case None:
            return ""
    return "A die" if isinstance(answer, int) else "A choice"
