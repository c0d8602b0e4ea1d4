"""What has just happened that is too large for a line of the log. None of it is secret."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from crusade_manager.core.words import counted, listed, points, signed
from crusade_manager.games.asc.assault import wording
from crusade_manager.games.asc.assault.boxes import GONE
from crusade_manager.games.asc.assault.facts import Fact, Step
from crusade_manager.games.asc.assault.state import Assault, PastBattle
from crusade_manager.games.asc.assault.victory import Verdict, verdict_of
from crusade_manager.games.asc.entries import MARINES

NewsKind = Literal["trap", "battle", "squad-lost", "end"]


class News(Struct, frozen=True):
    """A trap, a battle's result, the loss of a whole squad or the end of the assault."""

    kind: NewsKind
    title: str
    lines: tuple[str, ...]
    working: tuple[str, ...] = ()
    """The rolls and choices behind it."""
    battle: PastBattle | None = None


def news_of(state: Assault, facts: Sequence[Fact]) -> list[News]:
    """The news in the facts that have just led to `state`. The end of the assault comes first."""
    steps = [fact for fact in facts if isinstance(fact, Step)]
    if verdict := verdict_of(state):
        return [_end(state, verdict), *(n for step in steps[-1:] for n in _news(state, step))]
    return [news for step in steps for news in _news(state, step)]


def _news(state: Assault, step: Step) -> Iterator[News]:
    notes = [note for note in step.notes if not note.secret]
    told = tuple(note.text for note in notes)
    if step.reveals == "trap" and told:
        working = tuple(line for note in notes for line in note.working)
        yield News("trap", told[0].rstrip("."), told[1:], working)
    for fought in step.fought:
        title = f"{fought.title}, {fought.line} line"
        if fought.won:
            title += f": {wording.outcome_text(fought).lower()}"
        costs = (f"{s.reason} ({signed(s.vp)} VP)." for s in step.scores if s.vp < 0)
        lines = (line.removeprefix(f"{fought.title}: ") for line in told)
        yield News("battle", title, (*lines, *costs), battle=fought)
    for counter, box in step.boxes.items():
        if box == GONE and state.side_of(counter) == MARINES:
            yield _squad_lost(state, counter)


def _squad_lost(state: Assault, counter: str) -> News:
    roll = state.roster_of(counter)
    fates = [
        f"{member.name}: {wording.status_text(state, member)}." for member in roll if member.away
    ]
    what = "Nobody left" if fates else "Wiped out"
    if dead := [member.name for member in roll if member.condition.lost]:
        fates.insert(0, f"Lost: {listed(dead)}.")
    left = counted(sum(map(state.on_board, state.counters(MARINES))), "counter")
    after = f"Its counter leaves the Strategic Display, where the Marines have {left} left."
    return News("squad-lost", f"{what}: {state.name_of(counter)}", (*fates, after))


def _end(state: Assault, verdict: Verdict) -> News:
    marines = [m for m in state.members.values() if state.side_of(m.counter) == MARINES]
    lost, won = sum(m.condition.lost for m in marines), sum(f.won for f in state.fought)
    killed = counted(sum(fought.tyranids_lost for fought in state.fought), "Tyranid")
    lines = [
        verdict.reason,
        f"It ends on turn {state.clock.turn}, at {points(state.vp)} of"
        f" {state.setup.size.victory_level} Victory Points.",
        f"The Marines won {won} of {counted(len(state.fought), 'battle')}, killed {killed}"
        f" and lost {lost} of their {counted(len(marines), 'model')}.",
    ]
    taken = (f for f in state.fought if f.objective and f.won)
    lines += (f"{f.title}: {wording.outcome_text(f).lower()} on turn {f.turn}." for f in taken)
    return News("end", wording.victory(state, verdict), tuple(lines))
