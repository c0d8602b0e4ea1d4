"""Standard output and standard error, on which a failed write is a refusal."""

import argparse
import errno
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, TextIO

from crusade_manager.core.errors import Refusal


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def action_adder(parser: argparse.ArgumentParser) -> Callable[[str, str], argparse.ArgumentParser]:
    """A function that adds an action to a command, given its name and its help."""
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")

    def add(name: str, about: str) -> argparse.ArgumentParser:
        action = actions.add_parser(name, help=about, description=about, allow_abbrev=False)
        add_json_flag(action)
        action.add_argument("--library", metavar="FILE", type=Path, default=argparse.SUPPRESS)
        return action

    return add


def print_report(args: argparse.Namespace, report: object, lines: Iterable[str]) -> None:
    """Print what a command has to say: `report` with --json, and otherwise `lines`."""
    print(json.dumps(report, indent=2) if args.json else "\n".join(lines))


@contextmanager
def checked_output(needed: bool) -> Iterator[None]:
    """Within this, printing raises a Refusal if it fails, or BrokenPipeError if nobody reads.

    `needed` says whether it is a failure to have no standard output, as a window may not.
    """
    with ExitStack() as stack:
        if sys.stderr:
            stack.enter_context(redirect_stderr(_CheckedStream(sys.stderr, "standard error")))
        if sys.stdout or needed:
            output = _CheckedStream(sys.stdout, "standard output")
            stack.enter_context(redirect_stdout(output))
            stack.callback(output.flush)
        yield


class _CheckedStream:
    """A stream that turns a failed write into a refusal that names the stream."""

    def __init__(self, stream: TextIO | None, name: str) -> None:
        self._stream = stream
        self._name = name

    def write(self, text: str) -> int:
        if self._stream is None:
            raise self._refusal("it is closed")
        with self._explained(self._stream):
            return self._stream.write(text)

    def flush(self) -> None:
        if self._stream:
            with self._explained(self._stream):
                self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @contextmanager
    def _explained(self, stream: TextIO) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Python flushes again as it exits, and would complain of what is still unwritten.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            if isinstance(error, BrokenPipeError):
                raise
            if sys.platform == "win32" and error.errno == errno.EINVAL:
                # Which is how Windows reports a pipe whose reader has gone.
                raise BrokenPipeError from None
            raise self._refusal((error.strerror or str(error)).lower()) from None

    def _refusal(self, reason: str) -> Refusal:
        kept = "Any change that the command made is kept"
        return Refusal(f"cannot be written: {reason}. {kept}", self._name)
