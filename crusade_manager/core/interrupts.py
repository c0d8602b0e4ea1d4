"""How a long calculation lets whoever started it stop it."""

from collections.abc import Callable
from contextvars import ContextVar

CHECKPOINT: ContextVar[Callable[[], object]] = ContextVar("checkpoint", default=lambda: None)
"""Called now and then by the exact odds. What it raises ends the calculation."""
