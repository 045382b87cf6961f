"""Where the wells of a notebook's study are kept while it is in use."""

import weakref
from contextlib import ExitStack

from core.workspace.scratch import scratch_folder


class Scratch:
    """A private folder that is removed once nothing refers to this object, or the process ends."""

    def __init__(self) -> None:
        stack = ExitStack()
        self.path = stack.enter_context(scratch_folder()).resolve()
        weakref.finalize(self, stack.close)
