"""Loading what will stay for as long as the program runs."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def for_keeps() -> Iterator[None]:
    """What the block makes is never searched for garbage, which takes a tenth of the start-up."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
