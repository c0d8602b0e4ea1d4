"""The working copy on which the rules make one step."""

from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from crusade_manager.core.dice import D12, Option, Played, Seeded
from crusade_manager.games.asc.assault.artifacts import exchanged
from crusade_manager.games.asc.assault.boxes import GONE, POOL, LineName
from crusade_manager.games.asc.assault.engagement import Artifact, Condition, Mark, Stranger
from crusade_manager.games.asc.assault.facts import Step
from crusade_manager.games.asc.assault.marks import MARKS, OfferFate, dice_penalty, marked, unmarked
from crusade_manager.games.asc.assault.state import Assault, Member, Note, Score
from crusade_manager.games.asc.entries import TYRANIDS


def stranger_vp(stranger: Stranger) -> int:
    return 5 if stranger == "inquisitor" else 1


class StepDraft:
    """A copy of the state for rules to change. `step` then gives what differs."""

    def __init__(self, state: Assault, dice: Played | None = None) -> None:
        """A step that rolls nothing needs no `dice`."""
        self.dice = dice or Seeded(0)
        self._before = state
        self.state = replace(state, ledger=[], log=[]).copy()
        self._logged = len(self.dice.steps)

    @property
    def turn(self) -> int:
        return self.state.clock.turn

    def step(self) -> Step:
        """The fact to store: only what has changed since the draft began."""
        before, state = self._before, self.state
        changed = (m for key, m in state.members.items() if m is not before.members.get(key))
        return Step(
            clock=None if state.clock == before.clock else state.clock,
            battle=UNSET if state.battle == before.battle else state.battle,
            boxes={c: box for c, box in state.boxes.items() if box != before.boxes[c]},
            members=tuple(changed),
            lines={key: line for key, line in state.lines.items() if line != before.lines[key]},
            fought=tuple(state.fought[len(before.fought) :]),
            scores=tuple(state.ledger),
            notes=tuple(state.log),
        )

    def log(self, text: str, secret: bool = False) -> None:
        """Log a line, with the rolls made since the last one as its working."""
        working = tuple(map(str, self.dice.steps[self._logged :]))
        self._logged = len(self.dice.steps)
        self.state.log.append(Note(self.turn, text, working, secret))

    def log_about(self, counter: str, text: str) -> None:
        """Log a line about a counter or its models, which is a secret if it is the Tyranids'."""
        self.log(text, secret=self.state.side_of(counter) == TYRANIDS)

    def mark_and_log(self, member: Member, mark: Mark) -> None:
        """Give a model a lasting effect, and log what it does."""
        self.mark(member.id, mark)
        name, effect = MARKS[mark]
        self.log(f"{member.name}: {name.lower()}. {effect}")

    def score(self, reason: str, vp: int) -> None:
        self.state.ledger.append(Score(self.turn, reason, vp))

    def set_clock(self, **changes: Any) -> None:
        self.state.clock = replace(self.state.clock, **changes)

    def set_battle(self, **changes: Any) -> None:
        self.state.battle = replace(self.state.current_battle(), **changes)

    def release(self, counter: str) -> None:
        """End a squad's imprisonment, if it is imprisoned."""
        self.set_clock(imprisoned=tuple(c for c in self.state.clock.imprisoned if c != counter))

    def set_line(self, line: LineName, **changes: Any) -> None:
        self.state.lines[line] = replace(self.state.lines[line], **changes)

    def discard(self, line: LineName) -> None:
        """Put away the card that lies face up."""
        was = self.state.lines[line]
        discards = (*was.discards, was.face_up)
        self.set_line(line, face_up="", discards=discards, flooded=False, doomed=False)

    def set_member(self, model: str, **changes: Any) -> None:
        self.state.members[model] = replace(self.state.members[model], **changes)

    def set_condition(self, model: str, **changes: Any) -> None:
        self.set_member(model, condition=replace(self.state.members[model].condition, **changes))

    def mark(self, model: str, mark: Mark) -> None:
        self.set_member(model, condition=marked(self.state.members[model].condition, mark))

    def unmark(self, model: str, *marks: Mark) -> None:
        self.set_member(model, condition=unmarked(self.state.members[model].condition, *marks))

    def swap_artifact(self, model: str, old: Artifact, *new: Artifact) -> None:
        """Have a model carry `new`, or nothing, in place of one `old`."""
        self.set_member(model, condition=exchanged(self.state.members[model].condition, old, *new))

    def spend(self, model: str, fate: int = 0, psi: int = 0) -> None:
        was = self.state.members[model].condition
        self.set_condition(model, fate_spent=was.fate_spent + fate, psi_spent=was.psi_spent + psi)

    def spends_fate(self, model: str, to: str) -> bool:
        """Whether a hero spends a Fate point to change a roll that has gone against him."""
        member = self.state.members[model]
        prompt = f"Does {member.name} spend a Fate point to {to}?"
        spent = self.state.profile(member).fate > 0 and self.dice.confirm(prompt, policy=True)
        self.spend(model, fate=int(spent))
        return spent

    def fate_offer(self, model: str) -> OfferFate:
        """The offer of Fate to a hero, for a rule that the battle engine shares."""
        return lambda to, _: self.spends_fate(model, to)

    def choose_psi(self, member: Member, prompt: str, least: int, usual: int) -> int:
        """Ask how many of his psi points a model spends."""
        amounts = {f"psi-{n}": n for n in range(least, self.state.profile(member).psi + 1)}
        options = [Option(key, str(n)) for key, n in amounts.items()]
        return amounts[self.dice.choose(prompt, options, f"psi-{usual}")]

    def reacts(self, member: Member) -> bool:
        """Whether a model passes a reaction roll, with a Fate point if need be."""
        reaction = self.state.profile(member).reaction - dice_penalty(member.condition)
        passed = self.dice.die(D12, f"{member.name} reacts, on {reaction} or less") <= reaction
        return passed or (reaction > 0 and self.spends_fate(member.id, "react in time"))

    def pick(self, members: list[Member], purpose: str) -> Member:
        """One of `members`, drawn at random."""
        named = {f"{number}. {member.name}": member for number, member in enumerate(members, 1)}
        return named[self.dice.draw([*named], purpose, "model")] if members[1:] else members[0]

    def lose(self, model: str) -> None:
        """Cross a model off. Its effects and artifacts go with it."""
        member = self.state.members[model]
        self.set_condition(model, lost=True, marks=(), artifacts=())
        if member.stranger:
            self.score(f"{member.name} lost", -stranger_vp(member.stranger))

    def kill(self, model: str, text: str) -> None:
        """Cross a model off, log `text`, and remove its counter if that was the last."""
        self.lose(model)
        self.log(text)
        self.remove_if_empty(self.state.members[model].counter)

    def remove_if_empty(self, counter: str) -> None:
        """Take a counter off its board if it has no model left."""
        state = self.state
        if state.members_of(counter) or state.boxes[counter] == GONE:
            return
        name = state.name_of(counter)
        if state.squads[counter].counter == "blip":
            state.boxes[counter] = POOL
            for member in state.roster_of(counter):
                self.set_member(member.id, condition=Condition())
            self.log_about(counter, f"{name} is destroyed, and returns to the pool.")
        else:
            state.boxes[counter] = GONE
            self.release(counter)
            self.log_about(counter, f"{name} has no models left, and leaves the assault.")
