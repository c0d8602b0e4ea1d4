"""Outcomes that count hits, added up over several attacks."""

from crusade_manager.core.situations import Outcome
from crusade_manager.games.crusade.designer.situations import hits_on, hits_on_either

_MORE = 2
"""A target that has suffered may take this many hits more from one attack than it did at first."""


def hits_in(outcome: str) -> int:
    """The hits on the target, or else minus those on the attacker, from a key such as "1/-2"."""
    return int(outcome.partition("/")[0])


def total_hits(_: tuple[Outcome, ...], so_far: str, latest: str) -> str:
    """All the hits on the target or, while it has taken none, all those on its attackers."""
    both = hits_in(so_far), hits_in(latest)
    return str(sum(hits for hits in both if hits > 0) or sum(both))


def shot_totals(one: tuple[Outcome, ...], times: int) -> tuple[Outcome, ...]:
    """The outcomes of so many shots, given those of one."""
    return hits_on("target", (max(o.harm for o in one) + _MORE) * times)


def contest_totals(one: tuple[Outcome, ...], times: int) -> tuple[Outcome, ...]:
    """The outcomes of so many contests, given those of one."""
    harms = [outcome.harm for outcome in one]
    totals = hits_on_either((_MORE - min(harms)) * times, (max(harms) + _MORE) * times)
    return (*totals, *(outcome for outcome in one if "/" in outcome.key))
