"""An attack as the player has set it up: an action, its figures and the values of its form."""

from collections.abc import Mapping
from functools import cached_property, partial, reduce
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.resolver.figures import FigureKey, FigureOption, GameFigures, estimated
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Field, Value
from crusade_manager.core.series import Series
from crusade_manager.core.situations import PreparedRule, Preset, Role, Situation, joined
from crusade_manager.core.words import capital


class FigureChoice(Struct, frozen=True):
    """The figure that the player wants as attacker or as target, and its weapon or stance."""

    wanted: FigureKey
    preset: str = ""
    typed: bool = False
    applied: Preset | None = None
    """What was last copied into the form. The player's edits stand until it changes."""


class Attack(Struct, frozen=True):
    """What the player has chosen: an action, a figure for each role, and the form's values."""

    action: str
    choices: tuple[FigureChoice, ...]
    values: Mapping[str, Value]
    times: int = 1
    """How many such attacks are made in a row."""

    def with_choice(self, side: int, choice: FigureChoice) -> "Attack":
        choices = tuple(choice if n == side else old for n, old in enumerate(self.choices))
        return replace(self, choices=choices)


class FilledRole(Struct, frozen=True):
    """A role of the action, and the figure that fills it, if any can."""

    role: Role
    option: FigureOption | None
    presets: tuple[Preset, ...]
    preset: Preset | None
    typed: bool

    @property
    def values(self) -> Mapping[str, Value]:
        """What the figure puts into the form. A typed profile puts nothing."""
        return self.preset.values if self.preset and not self.typed else {}

    @property
    def keys(self) -> frozenset[str]:
        """The fields that make up its profile."""
        return frozenset(key for preset in self.presets for key in preset.values)


class Duellist(Struct, frozen=True):
    """A figure in a duel, with the profile that the attack's form gives it."""

    option: FigureOption
    profile: Any
    edits: tuple[str, ...] = ()
    """Each edit that the profile has, in words."""
    left_out: tuple[str, ...] = ()
    """The labels of the edited fields that it does not have."""

    @property
    def name(self) -> str:
        return self.option.figure.name + (" (edited)" if self.edits else "")


class PreparedAttack:
    """An attack with its figures found, and their values copied into its form."""

    def __init__(self, figures: GameFigures, attack: Attack) -> None:
        self.figures = figures
        self.situation: Situation[Any] = figures.rules.situation(attack.action)
        self.roles: dict[int, FilledRole] = {}
        for side, role in enumerate((self.situation.attacker, self.situation.target)):
            if role is None:
                continue
            choice = attack.choices[side]
            filled = self.roles[side] = _filled(figures, role, choice)
            if filled.preset and not filled.typed and filled.preset != choice.applied:
                attack = replace(attack, values={**attack.values, **filled.preset.values})
                attack = attack.with_choice(side, replace(choice, applied=filled.preset))
        self.attack = attack
        own = (filled.option.catalogue for filled in self.roles.values() if filled.option)
        self._catalogue = reduce(joined, dict.fromkeys([*own, figures.catalogue]))

    @property
    def repeats(self) -> bool:
        """Whether the action can be made several times on one target."""
        return self.situation.id in self.figures.rules.carry_over

    @cached_property
    def series(self) -> Series | Refusal:
        """The attacks as the rules take them, or why they refuse the form."""
        rules, attack = self.figures.rules, self.attack
        try:
            return Series(rules, self.situation, self._catalogue, attack.values, attack.times)
        except Refusal as refusal:
            return refusal

    @property
    def setup(self) -> PreparedRule | Refusal:
        return self.series.prepared if isinstance(self.series, Series) else self.series

    def duellist(self, side: int) -> Duellist | None:
        """The figure that is wanted for a side, with what the form has changed of its profile."""
        option = self.figures.find(self.attack.choices[side].wanted)
        filled, series = self.roles.get(side), self.series
        if option is None or filled is None or not (filled.typed or filled.option == option):
            return Duellist(option, option.figure.profile) if option else None
        own = option.figure.profile
        usual = filled.preset.values if filled.preset and filled.option == option else {}
        fields = [
            field
            for field in self.situation.offered
            if field.key in filled.keys and self.attack.values[field.key] != usual.get(field.key)
        ]
        if isinstance(series, Refusal):
            return Duellist(option, own, (), tuple(map(self._label, fields)))
        edited = partial(self.figures.rules.edited, self._catalogue, own, series.form)
        kept = [field for field in fields if edited({field.key}) != own]
        return Duellist(
            option,
            edited({field.key for field in kept}),
            tuple(map(self._told, kept)),
            tuple(self._label(field) for field in fields if field not in kept),
        )

    def explain(self, refusal: Refusal) -> str:
        """The refusal with the form's labels in place of its keys."""
        labels = {field.key: self._label(field) for field in self.situation.fields}
        places = (labels.get(place.replace("-", "_"), place) for place in refusal.places)
        return capital(": ".join((*places, refusal.cause)))

    def is_edited(self, filled: FilledRole) -> bool:
        """Whether the player has changed a value that the role's figure put into the form."""
        return any(self.attack.values[key] != value for key, value in filled.values.items())

    @property
    def title(self) -> str:
        """The attack in a line, such as "Shoot: Vell (Bolt Pistol) against Orm"."""
        who = " against ".join(self._who(filled) for filled in self.roles.values())
        return f"{self.situation.name}: {who}" if who else self.situation.name

    @property
    def circumstances(self) -> tuple[str, ...]:
        """Each value that is neither the figures' own nor what the form starts from."""
        usual: dict[str, Value] = self.situation.start
        for filled in self.roles.values():
            usual.update(filled.values)
        changed = (f for f in self.situation.offered if self.attack.values[f.key] != usual[f.key])
        times = [f"{self.attack.times} attacks"] if self.attack.times > 1 else []
        return (*times, *(self._told(field) for field in changed))

    @property
    def estimates(self) -> tuple[str, ...]:
        """The names of the entries in use whose values are estimates."""
        options = (filled.option for filled in self.roles.values() if not filled.typed)
        names = [name for option in options if option for name in option.estimates]
        for field in self.situation.fields:
            if field.about.refers:
                ids = _items(self.attack.values[field.key])
                names += estimated(self._catalogue[i] for i in ids if i in self._catalogue)
        return tuple(dict.fromkeys(names))

    def _who(self, filled: FilledRole) -> str:
        if filled.typed or filled.option is None:
            return f"a typed {filled.role.label.lower()}"
        how = filled.preset.label if filled.preset else ""
        return filled.option.name + (f" ({how})" if how else "")

    def _label(self, field: Field) -> str:
        twins = sum(other.about.label == field.about.label for other in self.situation.fields)
        return f"{field.about.label} ({field.about.group})" if twins > 1 else field.about.label

    def _told(self, field: Field) -> str:
        value = self.attack.values[field.key]
        if isinstance(value, bool):
            return self._label(field) + ("" if value else ": no")
        labels = dict(self._catalogue.choices(field))
        shown = ", ".join(labels.get(item, item) for item in _items(value))
        return f"{self._label(field)}: {shown or 'none'}"


def _items(value: Value) -> tuple[str, ...]:
    return value if isinstance(value, tuple) else () if value is None else (str(value),)


def _filled(figures: GameFigures, role: Role, choice: FigureChoice) -> FilledRole:
    option = figures.find(choice.wanted, role)
    presets = role.presets(option.figure.profile) if option else ()
    preset = next((p for p in presets if p.label == choice.preset), presets[0] if presets else None)
    return FilledRole(role, option, presets, preset, choice.typed or option is None)
