"""The rows in which options are listed: in sections, or as the matches of a search."""

from collections.abc import Iterator, Sequence

from crusade_manager.core.options import EntryOption, OptionGroup
from crusade_manager.core.words import points
from crusade_manager.ui.builder.shown_list import price_text
from crusade_manager.ui.widgets.rows import Row, heading


def section_rows(groups: Sequence[OptionGroup], compact: bool) -> Iterator[Row]:
    """A section for each group, and then one for all that is against the rules."""
    for group in groups:
        if allowed := [option for option in group.options if not option.barred]:
            yield heading(group.title, group.note, compact)
        if group.blank:
            none = not any(option.count for option in group.options)
            yield Row(
                (group.title, ""), group.blank, mark="radio", count=int(none), compact=compact
            )
        yield from (option_row(group, option, compact) for option in allowed)
    if barred := [(group, o) for group in groups for o in group.options if o.barred]:
        yield heading("Against the rules", "you can still take these", compact)
        yield from (option_row(group, option, compact) for group, option in barred)


def option_row(group: OptionGroup, option: EntryOption, compact: bool) -> Row:
    """An option's row, whose key is its group's title and its id."""
    priced = option.price is not None
    estimate = "Our estimate: the rulebook does not give it." if option.estimate else ""
    badges = ["estimate"] if option.estimate and not priced else []
    price, note = price_text(points(option.price or 0), option.estimate) if priced else "", ""
    if option.earned:
        badges, price, note = ["Earned"], "", "It came with an advance or a scar, and stays."
    elif option.spare:
        badges, note = [f"{option.spare} free in the stash"], "One from the stash costs nothing."
        price = price if option.count else "0"
    return Row(
        (group.title, option.id),
        option.name,
        option.barred or option.detail,
        price,
        badges=tuple(badges),
        detail_tone="warn" if option.barred else "quiet",
        mark="radio" if group.pick == "one" else "box" if group.pick == "any" else "stepper",
        count=option.count,
        muted=bool(option.barred) and not option.count,
        tip="\n".join(filter(None, (option.name, option.detail, option.barred, note, estimate))),
        compact=compact,
    )
