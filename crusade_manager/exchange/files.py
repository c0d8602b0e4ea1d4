"""Reading files as people save them, and writing them whole or not at all."""

import gzip
import os
import re
import shutil
import tomllib
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from crusade_manager.core.errors import Refusal, at

MEGABYTE = 1_000_000
MAX_BYTES = 20 * MEGABYTE
MAX_CHARACTERS = 2_000_000
"""Of TOML, CSV or typed text. Several times what the largest list that is allowed needs."""
MAX_DEPTH = 60
_DATABASE = b"SQLite format 3\0"

_UNICODE = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le",
    "utf-32-be",
)  # fmt: skip
# A list is English words and a name or two, so each code page that is added here takes some
# Western names for its own. Windows-1251 takes the French "à" for a Russian word.
_CODE_PAGES = {
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "Windows-949 (Korean)",
    "gb18030": "GB 18030 (Chinese)",
}
# tomllib takes time and memory that grow with the square of a dotted key's length.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:^|[{{,\[])[ \t]*+(?:{_KEY_PART}){{{MAX_DEPTH}}}", re.MULTILINE)
_TOML_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    """A file's contents. A refusal names the file."""
    with at(path):
        try:
            with path.open("rb") as file:
                data = file.read(limit + 1)
        except FileNotFoundError:
            raise Refusal("there is no such file") from None
        except OSError as error:
            raise Refusal(f"cannot be read: {_reason(path, error)}") from None
        if len(data) > limit:
            raise Refusal(f"the file is too large: the limit is {limit / MEGABYTE:g} MB")
    return data


class Decoded(Struct, frozen=True):
    """A file's text, with any line ends made into "\\n"."""

    text: str
    code_page: str
    """The name of the encoding that was used, or "" if the file was Unicode."""


def _encoding_of(data: bytes) -> str:
    """The likeliest encoding. Most files are plainly UTF-8, and chardet is slow to import."""
    with suppress(UnicodeDecodeError):
        if "\x00" not in data.decode("utf-8"):
            return "utf-8"
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, *_CODE_PAGES),
        compat_names=False,
    )
    # chardet names no encoding for text that starts as a font or a picture does: OTTO, BM.
    return found["encoding"] or "utf-8"


def decode_text(data: bytes) -> Decoded:
    """The text of a file, in whatever encoding it was saved."""
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding, "replace" if encoding in _CODE_PAGES else "strict")
    except UnicodeDecodeError:
        raise Refusal("this is not a text file, or it is cut short") from None
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if "\x00" in text:
        raise Refusal("this is not a text file")
    code_page = "" if text.isascii() else _CODE_PAGES.get(encoding, "")
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), code_page)


def check_length(text: str) -> None:
    """Refuse a text that is too long to be read in reasonable time."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"too long: the limit is {MAX_CHARACTERS:,} characters")


def parse_toml(text: str) -> dict[str, Any]:
    """The tables of a TOML document. A refusal names and quotes the line at fault."""
    check_length(text)
    if _DEEP_KEY.search(text):
        raise Refusal(f"a key is nested more than {MAX_DEPTH} deep")
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text)
    try:
        # Text copied from a web page has no-break spaces, which TOML allows only within quotes.
        return tomllib.loads(text.replace("\u00a0", " "))
    except tomllib.TOMLDecodeError as error:
        found = _TOML_PLACE.fullmatch(str(error))
        cause = found[1] if found else str(error)
        lines = text.rstrip().split("\n")
        number = min(int(found[2]), len(lines)) if found and found[2] else len(lines)
        line = lines[number - 1].strip()
        hint = ' Use straight quotes (").' if set(line) & set("“”„‘") else ""
        shown = "".join(c if c.isprintable() else " " for c in line[:80])
        message = f"not valid TOML ({cause[:1].lower()}{cause[1:120]}): {shown}{hint}"
        raise Refusal(message, f"line {number}") from None
    except (RecursionError, ValueError):
        raise Refusal("not valid TOML: a value is too long or too deeply nested") from None


def read_toml(path: Path) -> dict[str, Any]:
    """The tables of a TOML file. A refusal names the file."""
    data = read_bytes(path)
    with at(path):
        return parse_toml(decode_text(data).text)


def write_bytes(path: Path, data: bytes) -> None:
    """Write a file so that a failure leaves what was there before. A refusal names the file."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe must not be replaced by a file.
        elif _is_database(path):
            raise Refusal("is a library or another database: choose another name", str(path))
        else:
            _replace(Path(os.path.realpath(path)), data)
    except FileNotFoundError:
        raise Refusal("cannot be written: there is no such folder", str(path)) from None
    except OSError as error:
        raise Refusal(f"cannot be written: {_reason(path, error)}", str(path)) from None


def _is_database(path: Path) -> bool:
    """Whether a file is a library or one of its backups, which no export may replace."""
    opened = gzip.open if path.suffix == ".gz" else open
    with suppress(OSError, EOFError, zlib.error), opened(path, "rb") as file:
        return bool(file.read(len(_DATABASE)) == _DATABASE)
    return False


def _replace(target: Path, data: bytes) -> None:
    """Write beside the target, and then put the new file in its place."""
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(0, "it is read-only")
    partial = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        with suppress(OSError):
            partial.unlink()


def _reason(path: Path, error: OSError) -> str:
    """Why a file could not be opened, in words for a refusal."""
    with suppress(OSError):
        if path.is_dir():
            return "it is a folder"
    return (error.strerror or str(error)).lower()
