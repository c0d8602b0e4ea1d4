"""A list in the forms that people read: a post, a picture for a chat, a page for a phone."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from crusade_manager.app.lists import shared_sheets
from crusade_manager.app.printing import Photos, missing_notice
from crusade_manager.core.editions import Editions
from crusade_manager.core.errors import at
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.posts import Markup
from crusade_manager.core.sheets import Sheet
from crusade_manager.core.words import counted
from crusade_manager.exchange.files import write_bytes
from crusade_manager.exchange.formats import format_of

Form = Literal["short", "full", "picture", "page"]
FORMS: dict[Form, str] = {
    "short": "Short post",
    "full": "Full post",
    "picture": "Picture",
    "page": "Page for a phone",
}
_POST_FILES: dict[Markup, tuple[str, str]] = {
    "plain": ("Text", ".txt"),
    "markdown": ("Markdown", ".md"),
    "bbcode": ("BBCode", ".txt"),
}


class ShareChoices(Struct, frozen=True, kw_only=True):
    """How a list is to be shared."""

    form: Form = "short"
    markup: Markup = "plain"
    own_entries: bool = False
    """A post ends with the player's own entries."""

    @property
    def is_post(self) -> bool:
        return self.form in ("short", "full")


SHARED_FILES = {
    ".md": ShareChoices(form="full", markup="markdown", own_entries=True),
    ".html": ShareChoices(form="page"),
    ".png": ShareChoices(form="picture"),
}
"""What a file with each of these extensions is written as."""


class Shared(Struct, frozen=True, kw_only=True):
    """A list in one form, ready to copy or save. It is either `text` or a `png`."""

    kind: str
    """What a file dialog calls it."""
    extension: str
    text: str = ""
    png: bytes = b""
    notice: str = ""
    """What the player should know before sharing it."""

    @property
    def data(self) -> bytes:
        return self.png or self.text.encode(errors="replace")

    @property
    def size(self) -> str:
        """Its length in what a forum or a chat limits."""
        if self.extension in (".png", ".html"):
            return f"{max(round(len(self.data) / 1000), 1):,} kB"
        return counted(len(self.text), "character")

    def save(self, path: Path) -> None:
        write_bytes(path, self.data)


def share(
    editions: Editions, army: ArmyList, choices: ShareChoices, photos: Photos | None = None
) -> Shared:
    """The list in the chosen form. Only the short post takes a list too large to print."""
    if choices.form == "picture":
        return as_picture(shared_sheets.picture_sheet(editions, army, photos))
    if choices.form == "page":
        from crusade_manager.printing import html

        page = html.render(shared_sheets.page_sheets(editions, army, photos))
        return Shared(kind="Web page", extension=".html", text=page)
    sheet = shared_sheets.post_sheet(editions, army, choices.form == "full", choices.own_entries)
    return as_post(sheet, choices.markup)


def as_picture(sheet: Sheet, for_phone: bool = False) -> Shared:
    from crusade_manager.printing import picture

    drawn = picture.render(sheet, for_phone)
    return Shared(kind="Picture", extension=".png", png=drawn.png, notice=missing_notice(drawn))


def as_post(sheet: Sheet, markup: Markup) -> Shared:
    from crusade_manager.printing import posts

    kind, extension = _POST_FILES[markup]
    return Shared(kind=kind, extension=extension, text=posts.render(sheet, markup))


def convert_list(path: Path, army: ArmyList, editions: Editions) -> str:
    """Write a list in any form that the file's extension names. Returns a notice, or ""."""
    choices = SHARED_FILES.get(path.suffix.lower())
    with at(path):
        if choices is None:
            data, notice = format_of(path, SHARED_FILES).write(army, editions), ""
        else:
            shared = share(editions, army, choices)
            data, notice = shared.data, shared.notice
    write_bytes(path, data)
    return notice


def page_preview(editions: Editions, army: ArmyList, photos: Photos | None) -> bytes:
    """A PNG of the page's cards, laid out as on a phone."""
    from crusade_manager.printing import picture

    return picture.render(shared_sheets.page_sheets(editions, army, photos)[0], for_phone=True).png


def has_own_entries(editions: Editions, army: ArmyList) -> bool:
    """Whether a list needs entries that the app does not ship with."""
    return bool(editions[army.game].packed(army.without_bench()).carried)
