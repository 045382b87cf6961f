"""Moving many files as one: all of them or none, even if the program is killed meanwhile."""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

Move = tuple[Path, Path]
"""A file, and a path on the same disk that is free by the time of its turn."""

_FINISH_IF_ORPHANED = """
import json, os, shutil, sys
moves, scratch = json.loads(sys.stdin.readline() or "[[], null]")
if scratch and not sys.stdin.read():
    for source, target in moves:
        if os.path.lexists(source) and not os.path.lexists(target):
            os.replace(source, target)
    shutil.rmtree(scratch, ignore_errors=True)
"""


@contextmanager
def all_moved(moves: Sequence[Move], scratch: Path) -> Iterator[None]:
    """Make the moves in turn. If one fails, or the block does, all are taken back.

    No system renames many files at once, so a small process stands by. If this one is killed, that makes the
    remaining moves and removes the `scratch` folder.
    """
    command = [sys.executable, "-I", "-S", "-c", _FINISH_IF_ORPHANED]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as standby, ExitStack() as stack:

        def tell(message: object) -> None:
            assert standby.stdin
            with suppress(OSError):
                standby.stdin.write(json.dumps(message, default=str).encode() + b"\n")
                standby.stdin.flush()

        tell([moves, scratch])
        stack.callback(tell, "done")
        undo = stack.enter_context(ExitStack())
        for source, target in moves:
            source.replace(target)
            undo.callback(target.replace, source)
        yield
        undo.pop_all()
