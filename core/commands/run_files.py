"""The files of `run`. Those that grow with the logs are made a well at a time, on all cores."""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from core.engine.engine import Engine
from core.exports.output import Files, Output, Request, WellFiles, files_of_outputs
from core.exports.registry import OUTPUTS, request_for
from core.exports.table_output import Table
from core.exports.text import delimited, file_stems
from core.study.schema import Study

PARTS = ".parts"
"""The folder in which each well's rows of a table wait to be joined."""


def write_files(folder: Path, files: Files) -> None:
    for name, content in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("wb") as stream:
            stream.writelines([content] if isinstance(content, bytes) else content)


def _is_by_well(output: Output) -> bool:
    if isinstance(output, Table):
        return output.of_well is not None and output.folder is not None and not output.lacking
    return isinstance(output, WellFiles)


@dataclass(frozen=True)
class _WellWriter:
    """It writes one well's share of the outputs at these places in `OUTPUTS`."""

    engine: Engine
    study: Study
    folder: Path
    places: tuple[int, ...]

    @cached_property
    def _stems(self) -> dict[str, str]:
        return file_stems(self.study.names)

    def _files(self, name: str) -> Files:
        engine, study, stem = self.engine, self.study, self._stems[name]
        for place in self.places:
            output = OUTPUTS[place]
            if isinstance(output, Table) and output.of_well:
                table = output.of_well(engine, study, name)
                yield f"{PARTS}/{place} {stem}", delimited(table, heading=name == study.names[0])
            elif isinstance(output, WellFiles) and (content := output.make(request_for(engine, study), name)):
                yield output.path.format(well=stem), content

    def __call__(self, name: str) -> None:
        write_files(self.folder, self._files(name))

    def join_tables(self) -> None:
        for place in self.places:
            if isinstance(table := OUTPUTS[place], Table):
                parts = (self.folder / PARTS / f"{place} {stem}" for stem in self._stems.values())
                write_files(self.folder, [(table.path, map(_taken, parts))])
        shutil.rmtree(self.folder / PARTS, ignore_errors=True)


def _taken(part: Path) -> bytes:
    content = part.read_bytes()
    part.unlink()
    return content


def write_outputs(folder: Path, request: Request, outputs: Iterable[Output]) -> None:
    """The files of those outputs whose `when` holds."""
    engine, study, outputs = request.engine, request.study, list(outputs)
    places = tuple(OUTPUTS.index(each) for each in outputs if _is_by_well(each) and each.when(request))
    writer = _WellWriter(engine, study, folder.resolve(), places)
    engine.share_out("Writing the wells", writer, study, study.names)
    writer.join_tables()
    write_files(folder, files_of_outputs(request, (each for each in outputs if not _is_by_well(each))))
