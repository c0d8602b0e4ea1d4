"""The controller of the Resolver: each game's attack, dice, pin and log."""

from collections.abc import Mapping
from contextlib import suppress
from secrets import randbits

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.callbacks import Callbacks
from crusade_manager.app.resolver.attacks import Attack, FigureChoice, PreparedAttack
from crusade_manager.app.resolver.figures import FigureKey, GameFigures
from crusade_manager.app.resolver.log import MOST_LOGGED, LoggedAttack, read_log, write_log
from crusade_manager.app.undo_history import UndoHistory
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.dice import Answer, Roll, Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Value
from crusade_manager.core.series import Comparison, Series
from crusade_manager.core.situations import CellAttack, Odds, PreparedRule, Resolution

_UNDO_STEPS = 500


class Pin(Struct, frozen=True):
    """An attack and its odds, kept to compare others with."""

    attack: Attack
    title: str
    circumstances: tuple[str, ...]
    odds: Odds
    figures: int
    """How many figures' attacks it uses up."""


class _State(Struct, frozen=True):
    attack: Attack
    log: tuple[LoggedAttack, ...]
    answers: tuple[Answer, ...] = ()
    rolling: bool = False
    """The app rolls every die of this attack, and stops only for choices."""
    pin: Pin | None = None
    duel_sides: tuple[int, int] = (0, 1)
    """The attack's sides in the order of the duel, whose first charges."""


class _GameWork:
    """All that the player has done in one game, which is kept while another is on show."""

    def __init__(self, workspace: Workspace, game: str) -> None:
        self.figures = GameFigures(workspace, game)
        self.forms: dict[str, Mapping[str, Value]] = {}
        """The values that each action's form was left with."""
        self.history = UndoHistory[_State](_UNDO_STEPS)
        first = self.figures.rules.situations[0]
        choices = tuple(FigureChoice(FigureKey(source.key)) for source in self.figures.rivals())
        self.prepared = PreparedAttack(self.figures, Attack(first.id, choices, first.start))
        self.state = _State(self.prepared.attack, read_log(workspace, game))


class ResolverController:
    """The Resolver, for the present `game`. Each command is one named undo step."""

    def __init__(self, workspace: Workspace, game: str) -> None:
        self._workspace, self.game = workspace, game
        self._games: dict[str, _GameWork] = {}
        self.changed = Callbacks[[]]()
        self.refused = Callbacks[Refusal]()
        """Dice did not fit, or the log could not be stored."""

    @property
    def _work(self) -> _GameWork:
        if self.game not in self._games:
            self._games[self.game] = _GameWork(self._workspace, self.game)
        return self._games[self.game]

    @property
    def figures(self) -> GameFigures:
        return self._work.figures

    @property
    def prepared(self) -> PreparedAttack:
        return self._work.prepared

    @property
    def attack(self) -> Attack:
        return self._work.state.attack

    @property
    def pin(self) -> Pin | None:
        return self._work.state.pin

    @property
    def duel_sides(self) -> tuple[int, int]:
        return self._work.state.duel_sides

    @property
    def log(self) -> tuple[LoggedAttack, ...]:
        return self._work.state.log

    @property
    def resolution(self) -> Resolution | None:
        """The attack as far as its dice go. None while the form is refused."""
        setup = self.prepared.setup
        return setup.resolve(self._work.state.answers) if isinstance(setup, PreparedRule) else None

    def reload(self) -> None:
        """Take the lists and packs as they are now."""
        if not self.figures.is_current(self._workspace):
            self._work.figures = GameFigures(self._workspace, self.game)
        self._enter(self._work.state)

    def choose_action(self, action: str) -> None:
        """Go to an action's form, as it was last left but for the figures' own values."""
        situation = self.figures.rules.situation(action)
        if situation.id != self.attack.action:
            self._work.forms[self.attack.action] = self.attack.values
            choices = tuple(replace(choice, applied=None) for choice in self.attack.choices)
            values = self._work.forms.get(situation.id, situation.start)
            self._set_up(f"Choose {situation.name}", Attack(situation.id, choices, values))

    def pick(self, side: int, key: FigureKey | None) -> None:
        """Choose the attacker (0) or the target (1).

        With None, the profile is the player's to type, starting from what the form holds.
        """
        choice = FigureChoice(key) if key else replace(self.attack.choices[side], typed=True)
        label = f"Pick {key.name if key else 'a typed profile'}"
        self._set_up(label, self.attack.with_choice(side, choice))

    def pick_both(self, first: FigureKey, second: FigureKey, cell: CellAttack | None) -> None:
        """Set up a match-up's attack on a clean form or, with None, its duel."""
        situation = self.figures.rules.situation(cell.action if cell else self.attack.action)
        choices = FigureChoice(first, cell.preset if cell else ""), FigureChoice(second)
        attack = PreparedAttack(self.figures, Attack(situation.id, choices, situation.start)).attack
        if cell:
            attack = replace(attack, values={**attack.values, **cell.values})
        self._work.forms[self.attack.action] = self.attack.values
        label = f"Pick {first.name} and {second.name}"
        self._do(label, attack=attack, answers=(), rolling=False, duel_sides=(0, 1))

    def choose_preset(self, side: int, label: str) -> None:
        choice = FigureChoice(self.attack.choices[side].wanted, label)
        self._set_up(f"Choose {label}", self.attack.with_choice(side, choice))

    def swap(self) -> None:
        choices = tuple(FigureChoice(choice.wanted) for choice in reversed(self.attack.choices))
        self._set_up("Swap the figures", replace(self.attack, choices=choices))

    def swap_duellists(self) -> None:
        """Let the other figure charge. The form, and so any edit, stays as it is."""
        self._do("Swap the figures", duel_sides=self.duel_sides[::-1])

    def set_times(self, times: int) -> None:
        self._set_up("Change the number of attacks", replace(self.attack, times=times), "times")

    def set_value(self, key: str, value: Value) -> None:
        name = next(f.about.label for f in self.prepared.situation.fields if f.key == key)
        attack = replace(self.attack, values={**self.attack.values, key: value})
        self._set_up(f"Change {name}", attack, key)

    def reset(self) -> None:
        """Clear the circumstances and any edits to the figures. A typed profile stays."""
        typed = (
            key for filled in self.prepared.roles.values() if filled.typed for key in filled.keys
        )
        values = self.prepared.situation.start | {key: self.attack.values[key] for key in typed}
        choices = tuple(replace(choice, applied=None) for choice in self.attack.choices)
        self._set_up("Reset the form", Attack(self.attack.action, choices, values))

    def pin_odds(self, odds: Odds) -> None:
        self._do("Pin the set-up", pin=self._pinned(odds))

    def separate(self, odds: Odds, comparison: Comparison) -> None:
        """Pin a joint attack with its `odds`, and set up its figures' separate attacks."""
        attack = replace(self.attack, values=comparison.values, times=comparison.times)
        pin = self._pinned(odds)
        self._do("Attack separately", attack=attack, answers=(), rolling=False, pin=pin)

    def _pinned(self, odds: Odds) -> Pin:
        prepared = self.prepared
        figures = prepared.series.figures if isinstance(prepared.series, Series) else 1
        return Pin(self.attack, prepared.title, prepared.circumstances, odds, figures)

    def unpin(self) -> None:
        self._do("Unpin the set-up", pin=None)

    def return_to_pin(self) -> None:
        if self.pin:
            self._set_up("Go back to the pinned set-up", self.pin.attack)

    def answer(self, answer: Answer) -> None:
        """Give the next die or choice."""
        label = f"Enter a {answer}" if isinstance(answer, int) else "Make a choice"
        self._play(label, (*self._work.state.answers, answer), self._work.state.rolling)

    def roll_next(self) -> None:
        """Roll what is left of the roll that is being asked for."""
        if (so_far := self.resolution) and isinstance(so_far.question, Roll):
            faces = Seeded(randbits(64)).throw(so_far.question.waiting)
            self._play("Roll the dice", (*so_far.answers, *faces), False)

    def roll_all(self) -> None:
        """Roll the rest of the attack or, if it is over, a new one."""
        if so_far := self.resolution:
            self._play("Roll the dice", so_far.answers if so_far.question else (), True)

    def undo_answer(self) -> None:
        """Undo, but only a step that gave this attack dice or a choice."""
        answers, previous = self._work.state.answers, self._work.history.previous
        if answers and previous and previous.answers != answers:
            self.undo()

    def clear_dice(self) -> None:
        self._do("Take new dice", answers=(), rolling=False)

    def clear_log(self) -> None:
        self._do("Clear the log", log=())

    def undo_labels(self) -> tuple[str, str]:
        return self._work.history.labels if self.game in self._games else ("", "")

    def undo(self) -> None:
        if state := self._work.history.undo(self._work.state):
            self._enter(state)

    def redo(self) -> None:
        if state := self._work.history.redo(self._work.state):
            self._enter(state)

    def _play(self, label: str, answers: tuple[Answer, ...], rolling: bool) -> None:
        setup, log = self.prepared.setup, self.log
        try:
            if isinstance(setup, Refusal):
                raise setup
            played = setup.resolve(answers, then=Seeded(randbits(64)) if rolling else None)
        except Refusal as refusal:
            self.refused.emit(refusal)
            return
        if played.outcome:
            steps = tuple(map(str, played.steps))
            entry = LoggedAttack(
                self.prepared.title, self.prepared.circumstances, steps, played.sentence
            )
            log = (entry, *log)[:MOST_LOGGED]
        self._do(label, answers=played.answers, rolling=rolling, log=log)

    def _set_up(self, label: str, attack: Attack, merge: str = "") -> None:
        """Take another attack, which starts without dice."""
        self._do(label, merge, attack=attack, answers=(), rolling=False)

    def _do(self, label: str, merge: str = "", **changes: object) -> None:
        """Change the state, as one step. Steps in a row with one `merge` key undo as one."""
        before = self._work.state
        if (state := replace(before, **changes)) != before:
            self._work.history.record(label, before, merge)
            self._enter(state)

    def _enter(self, state: _State) -> None:
        """Make this the present state, without its dice if they no longer fit."""
        work = self._work
        if state.attack != work.prepared.attack or work.prepared.figures is not work.figures:
            work.prepared = PreparedAttack(work.figures, state.attack)
        if work.prepared.attack.values != state.attack.values or not self._fits(state.answers):
            state = replace(state, answers=(), rolling=False)
        before, work.state = work.state, replace(state, attack=work.prepared.attack)
        self.changed.emit()
        if state.log != before.log:
            try:
                write_log(self._workspace, self.game, state.log)
            except Refusal as refusal:
                self.refused.emit(refusal)

    def _fits(self, answers: tuple[Answer, ...]) -> bool:
        """Whether the dice still answer the attack.

        A change to a pack can leave them answering another rule.
        """
        with suppress(Refusal):
            setup = self.prepared.setup
            return isinstance(setup, PreparedRule) and bool(setup.resolve(answers))
        return False
