"""Drawing many wells on several cores. The workers hand their drawings back through a temporary folder."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from core.base.errors import InputError
from core.base.workers import share_out
from core.engine.engine import Engine
from core.engine.reads import EVERYTHING
from core.study.schema import Study

Drawings = list[tuple[str, bytes]]
"""One well's drawings, each as its title and its file's bytes."""


@dataclass(frozen=True)
class _Task:
    """`key` is that of the study's files, so that a worker does not draw a file that has changed since."""

    engine: Engine
    study: Study
    key: str
    folder: Path
    draw: Callable[[Engine, Study, str], Drawings]

    def path(self, name: str) -> Path:
        return self.folder / str(self.study.names.index(name))

    def __call__(self, name: str) -> None:
        if self.engine.keys.key(self.study, EVERYTHING) != self.key:
            raise InputError("A file changed while it was in use. Run this again.")
        self.path(name).write_bytes(msgspec.msgpack.encode(self.draw(self.engine, self.study, name)))


def drawn_wells(
    engine: Engine, study: Study, names: Sequence[str], draw: Callable[[Engine, Study, str], Drawings]
) -> Iterator[tuple[str, bytes]]:
    """The drawings of these wells, in their order. `draw` must pickle."""
    with tempfile.TemporaryDirectory() as folder:
        task = _Task(engine, study, engine.keys.key(study, EVERYTHING), Path(folder), draw)
        share_out(engine.cache, "Drawing the wells", task, names)
        for name in names:
            yield from msgspec.msgpack.decode(task.path(name).read_bytes(), type=Drawings)
