"""One game's result while a player enters it."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from msgspec.structs import replace

from crusade_manager.app.callbacks import Callbacks
from crusade_manager.app.campaigns.league import bot_turns, casualties, recording, rewards
from crusade_manager.app.campaigns.league.casualties import Losable, LossRolls
from crusade_manager.app.campaigns.league.drafts import AdvanceDraft, Draft
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.campaigns.league.rewards import EarnedAdvance
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.dice import D6, Seeded
from crusade_manager.league import boons, conquest, fixtures, honours, lineups, results, underdog
from crusade_manager.league.bots.casualties import with_medics
from crusade_manager.league.facts import FIRST_HIRED, GameResult, Loss, SideResult
from crusade_manager.league.participants import fixture_of
from crusade_manager.league.results import OBJECTIVE
from crusade_manager.league.scenarios import Goal
from crusade_manager.league.state import Figure, LeagueJournal

_EDIT = "Change the result"


class PostGameController:
    """Holds a draft result, and keeps it consistent as it is edited. It stores nothing.

    Making one refuses a draft whose sides are no longer in the league.
    """

    def __init__(self, workspace: Workspace, campaign: LeagueCampaign, draft: Draft) -> None:
        self.workspace, self.campaign, self.correcting = workspace, campaign, draft.correcting
        self.edited = Callbacks[bool]()
        """After each edit, with whether it is a step to undo: a letter typed in a note is not."""
        self.context = context = recording.context_of(workspace, campaign, draft.correcting)
        """The league as it stood before this game."""
        game = results.reopened(context, draft.game)
        self.armies = {
            result.side: lineups.mustered_army(context, replace(result.muster, benched=()))
            for result in game.sides
        }
        """Who can be lost, by side. The benched can: a real table may depart from the muster."""
        self._benched = {result.side: result.muster.benched for result in game.sides}
        if not game.day and draft.correcting is None:
            planned = context.league.terms.date_of(
                context.league.round_of(fixture_of(context.league, game))
            )
            game = replace(game, day=planned or date.today().isoformat())
        self._start_from(replace(draft, game=game))
        self._first_stake = self.stake
        """It stays on offer, though another game may have moved the borders since it was chosen."""
        self._steps = [self.draft]
        self._undone: list[Draft] = []

    def _start_from(self, draft: Draft) -> None:
        self.game = game = draft.game
        self._honours_chosen, self._advances = draft.honours_chosen, draft.advances
        self._scored = {result.side: dict(result.goals) for result in game.sides}
        """Every goal that was entered, so that it comes back with its scenario."""
        past = bool(game.source) or self.correcting is not None
        self.rolled: set[tuple[int, int]] = set()
        """The (side, figure) of each test that the app rolled: too late for a Medic to help."""
        self._winner_named = past or game.winner != results.likely_winner(self.context, game)
        """Until the player names the winner, it follows from the objectives."""
        self._make_consistent()

    @property
    def draft(self) -> Draft:
        return Draft(self.game, self.correcting, self._honours_chosen, self._advances)

    def result(self, side: int) -> SideResult:
        return next(result for result in self.game.sides if result.side == side)

    def loss(self, side: int, figure: int) -> Loss | None:
        return next((loss for loss in self.result(side).losses if loss.figure == figure), None)

    def figures(self, side: int) -> Iterator[Losable]:
        """Each of a side's figures that can be lost."""
        return casualties.losable(self.context, self.game, self.result(side), self.armies[side])

    def goals(self, side: int) -> list[Goal]:
        """The goals that a side can score in the chosen scenario."""
        scenario = self.context.scenario(self.game.scenario)
        return results.goals_of(self.context, scenario, side == self.game.defender)

    def rolls(self, side: int, loss: Loss, roller: Seeded | None = None) -> LossRolls:
        """A lost figure's survival test and scar, as far as their dice go."""
        result, army = self.result(side), self.armies[side]
        return casualties.rolls_for(self.context, self.game, result, army, loss, roller)

    def untested(self) -> list[tuple[int, Loss]]:
        """Each loss whose survival test or scar still needs a die, with its side."""
        losses = ((result.side, loss) for result in self.game.sides for loss in result.losses)
        return [(side, loss) for side, loss in losses if self.rolls(side, loss).next_die]

    def deputies(self, side: int) -> list[Figure]:
        """Who could lead a side's next game in place of its Leader. Nobody, if the Leader can.

        A bot chooses when it musters.
        """
        if self.context.league.side(side).bot:
            return []
        own = (loss for loss in self.result(side).losses if loss.figure < FIRST_HIRED)
        fates = {
            x.figure: results.survival_test(self.context, self.armies[side], x).fate for x in own
        }
        out = {key for key, fate in fates.items() if fate not in (None, "ready")}
        return casualties.deputies(self.game, self.context.league.side(side), out)

    def balances(self) -> dict[int, underdog.Balance]:
        """How evenly the sides were matched, by side."""
        musters = [result.muster for result in self.game.sides]
        return underdog.balances(self.context, fixture_of(self.context.league, self.game), musters)

    def settled(self) -> GameResult:
        """The game as it would be recorded. Refuses an unfinished or impossible one."""
        return results.settle(self.context, self.game)

    def advances(self, settled: GameResult) -> Iterator[EarnedAdvance]:
        """The advances that the game earns. A correction offers none, and a bot takes its own."""
        league = self.context.league
        figures = [f for f in rewards.advancing(league, settled) if not league.side(f[0]).bot]
        figures = [(side, key) for side, key in figures if self.campaign.acts_for(side)]
        if self.correcting is None and figures:
            after = recording.context_after(self.workspace, self.campaign, settled)
            yield from rewards.earned_advances(after, figures, self._advances)

    def journal(self) -> LeagueJournal:
        """The league's journal with this game in it. Refuses an unfinished or impossible game."""
        game = self.settled()
        return self.journal_with(game, [*self.advances(game)])

    def journal_with(self, game: GameResult, advances: Sequence[EarnedAdvance]) -> LeagueJournal:
        """`journal`, for a caller that has the `settled` game and its `advances` already."""
        facts = [advance.fact for advance in advances if advance.fact]
        return recording.with_game(self.campaign, game, self.correcting, facts)

    def choose_scenario(self, scenario_id: str, defender: int) -> None:
        if scenario_id != self.game.scenario or not self.context.scenario(scenario_id).defender:
            defender = self._usual_defender(scenario_id, self.stake, defender)
        self._edit(scenario=scenario_id, defender=defender)

    def _usual_defender(self, scenario_id: str, stake: conquest.Stake, shown: int) -> int:
        scenario, league = self.context.scenario(scenario_id), self.context.league
        if not scenario.defender:
            return 0
        return fixtures.usual_defender(league, scenario, [*self.armies], stake, shown)

    @property
    def stake(self) -> conquest.Stake:
        return conquest.Stake(self.game.attacker, self.game.territory)

    def stakes(self) -> list[conquest.Stake]:
        """What the game can have been fought for. Empty in a final, for allies, or with no map."""
        league = self.context.league
        if not league.on_map or self.game.allied or fixture_of(league, self.game).final:
            return []
        return [*dict.fromkeys((*conquest.choices(league, self.armies), self._first_stake))]

    def choose_stake(self, stake: conquest.Stake) -> None:
        """Change the stake. The defender follows it, unless a battle has settled that."""
        defender = self.game.defender
        if not self.game.source:
            defender = self._usual_defender(self.game.scenario, stake, defender)
        self._edit(attacker=stake.attacker, territory=stake.territory, defender=defender)

    def name_winner(self, winner: int) -> None:
        """Name the winner, or 0. The objective goes to it, unless the player put that elsewhere."""
        game = self.game
        holders = [result.side for result in game.sides if result.goals.get(OBJECTIVE)]
        allied = self.context.scenario(game.scenario).allied
        if allied or holders == [game.winner] or not (holders or game.winner):
            for side, scored in self._scored.items():
                if any(goal.id == OBJECTIVE and goal.most == 1 for goal in self.goals(side)):
                    scored[OBJECTIVE] = int(bool(winner) if allied else side == winner)
        self._winner_named = True
        self._edit(winner=winner)

    def score(self, side: int, goal: str, times: int) -> None:
        self._scored[side][goal] = int(times)
        self._edit()

    def edit_side(self, side: int, **changes: Any) -> None:
        """Change fields of one side's `SideResult`."""
        self._edit(sides=self._sides_with(side, **changes))

    def set_day(self, day: date) -> None:
        self._edit(day=day.isoformat())

    def honour(self, side: int, figure: int) -> None:
        """Honour one of `honours.honourable`, or with 0 nobody."""
        self._honours_chosen = tuple(sorted({*self._honours_chosen, side}))
        self.edit_side(side, honoured=figure)

    def set_loss(self, side: int, figure: int, loss: Loss | None) -> None:
        """Say how a figure was lost or, with None, that it was not."""
        if loss is None:
            self.rolled.discard((side, figure))
        others = [other for other in self.result(side).losses if other.figure != figure]
        self.edit_side(side, losses=(*others, loss) if loss else tuple(others))

    def enter_dice(self, side: int, loss: Loss, dice: tuple[int, ...]) -> None:
        """Give a survival test the dice that a player rolled."""
        self.rolled.discard((side, loss.figure))
        self.set_loss(side, loss.figure, replace(loss, dice=dice))

    def enter_face(self, side: int, loss: Loss, face: int) -> None:
        """Give a loss its next die, for its test and then its scar.

        A die too many is passed over, except that it takes the place of a bot's first.
        """
        rolls, is_bot = self.rolls(side, loss), self.context.league.side(side).bot
        if face not in (rolls.next_die or D6).faces or not (rolls.next_die or is_bot):
            return
        if rolls.next_die and rolls.scar:
            self.set_loss(side, loss.figure, replace(loss, scar_dice=(*loss.scar_dice, face)))
        else:
            earlier = loss.dice if rolls.next_die else ()
            self.enter_dice(side, replace(loss, scar_dice=()), (*earlier, face))

    def take_back_die(self, side: int, loss: Loss) -> None:
        """Take back a loss's last die, from its scar if that has one."""
        if loss.scar_dice:
            self.set_loss(side, loss.figure, replace(loss, scar_dice=loss.scar_dice[:-1]))
        else:
            self.enter_dice(side, loss, loss.dice[:-1])

    def roll(self, side: int, loss: Loss) -> None:
        """Let the app roll whatever a loss's survival test and scar still need."""
        if self.rolls(side, loss).test.fate is None:
            self.rolled.add((side, loss.figure))
        self.set_loss(side, loss.figure, self.rolls(side, loss, recording.roller()).given_to(loss))

    def roll_the_rest(self) -> None:
        """Let the app roll every test and scar."""
        for side, loss in self.untested():
            self.roll(side, loss)

    def note_advances(self, *drafts: AdvanceDraft) -> None:
        """Keep these dice and choices for some of `advances`, as one step."""
        new = {draft.subject: draft for draft in (*self._advances, *drafts)}
        self._advances = tuple(new.values())
        self._edit()

    def write_notes(self, notes: str, side: int = 0) -> None:
        """Replace a side's notes or, without a side, the game's."""
        if side:
            self.game = replace(self.game, sides=self._sides_with(side, notes=notes))
        else:
            self.game = replace(self.game, notes=notes)
        self.edited.emit(False)

    def undo_labels(self) -> tuple[str, str]:
        return _EDIT if len(self._steps) > 1 else "", _EDIT if self._undone else ""

    def undo(self) -> None:
        self._note_step()  # Notes that were typed since the last step become one.
        self._undone.append(self._steps.pop())
        self._start_from(self._steps[-1])
        self.edited.emit(True)

    def redo(self) -> None:
        self._steps.append(self._undone.pop())
        self._start_from(self._steps[-1])
        self.edited.emit(True)

    def _note_step(self) -> None:
        if self.draft != self._steps[-1]:
            self._steps.append(self.draft)
            self._undone.clear()

    def _sides_with(self, side: int, **changes: Any) -> tuple[SideResult, ...]:
        return tuple(replace(r, **changes) if r.side == side else r for r in self.game.sides)

    def _edit(self, **changes: Any) -> None:
        self.game = replace(self.game, **changes)
        self._make_consistent()
        self._note_step()
        self.edited.emit(True)

    def _make_consistent(self) -> None:
        """Bring the defender, each side's result and the winner into line with the rest."""
        scenario, first = self.context.scenario(self.game.scenario), self.game.sides[0].side
        defender = self.game.defender or (first if scenario.defender else 0)
        self.game = replace(self.game, defender=defender, allied=scenario.allied)
        game = replace(self.game, sides=tuple(map(self._consistent, self.game.sides)))
        winner = game.winner if self._winner_named else results.likely_winner(self.context, game)
        self.game = replace(game, winner=first if scenario.allied and winner else winner)
        self.game = replace(self.game, sides=tuple(map(self._with_choices, self.game.sides)))

    def _consistent(self, result: SideResult) -> SideResult:
        """The result with its losses in list order, and no die or goal that is spare."""
        side, scored = result.side, self._scored[result.side]
        entered = {loss.figure: loss for loss in result.losses}
        in_order = (entered[unit.key] for unit in self.armies[side].units if unit.key in entered)
        benched = tuple(key for key in self._benched[side] if key not in entered)
        tended = boons.with_infirmaries(self.context.league, replace(result, losses=(*in_order,)))
        tended = replace(tended, muster=replace(result.muster, benched=benched))
        if self.bot_tends(side):
            untended = tuple(replace(loss, medic=0) for loss in tended.losses)
            tended = with_medics(self.context, replace(tended, losses=untended))
        rolls = ((x, self.rolls(side, x, self._bot_dice(side, x))) for x in tended.losses)
        return replace(
            tended,
            losses=tuple(rolled.given_to(loss) for loss, rolled in rolls),
            goals={goal.id: scored[goal.id] for goal in self.goals(side) if scored.get(goal.id)},
        )

    def bot_tends(self, side: int) -> bool:
        """Whether a bot chooses whom this side's Medics tend. In a correction it does not."""
        return self.correcting is None and self.context.league.side(side).bot

    def _bot_dice(self, side: int, loss: Loss) -> Seeded | None:
        """The dice for whatever a bot's loss still needs. Ticking it again gives the same ones."""
        if not self.context.league.side(side).bot:
            return None
        subject = (self.context.league.games, side, loss.figure, loss.dice, loss.scar_dice)
        return Seeded(f"{bot_turns.seed_of(self.campaign.id)} {subject}", narrating=False)

    def _with_choices(self, result: SideResult) -> SideResult:
        """The result with a deputy only if one is needed, and with a figure that it may honour."""
        league, honoured = self.context.league, result.honoured
        if self.correcting is None and result.side not in self._honours_chosen:
            honoured = honours.suggested_honour(league, self.game, result)
        if all(figure.key != honoured for figure in honours.honourable(league, result)):
            honoured = 0
        needed = any(figure.key == result.deputy for figure in self.deputies(result.side))
        return replace(result, honoured=honoured, deputy=result.deputy if needed else 0)
