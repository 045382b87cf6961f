"""Drawing many wells on several cores. The workers hand their drawings back through a temporary folder."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import msgspec

from core.engine.engine import Engine
from core.study.schema import Study

Drawings = list[tuple[str, bytes]]
"""One well's drawings, each as its title and its file's bytes."""
Draw = Callable[[Engine, Study, str], Drawings]


def _kept(folder: Path, study: Study, name: str) -> Path:
    return folder / str(study.names.index(name))


def _draw_into(folder: Path, draw: Draw, engine: Engine, study: Study, name: str) -> None:
    _kept(folder, study, name).write_bytes(msgspec.msgpack.encode(draw(engine, study, name)))


def drawn_wells(engine: Engine, study: Study, names: Sequence[str], draw: Draw) -> Iterator[tuple[str, bytes]]:
    """The drawings of these wells, in their order. `draw` must pickle."""
    with tempfile.TemporaryDirectory() as folder:
        engine.share_out("Drawing the wells", partial(_draw_into, Path(folder), draw, engine, study), study, names)
        for name in names:
            yield from msgspec.msgpack.decode(_kept(Path(folder), study, name).read_bytes(), type=Drawings)
