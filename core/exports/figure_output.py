"""Outputs that are figures. Matplotlib is imported only when one is drawn, so that the dashboard opens sooner."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import TYPE_CHECKING, Literal

from core.base.errors import InputError
from core.exports.output import Download, Files, Output, Request
from core.exports.text import file_stems

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Format = Literal["svg", "png", "pdf"]


def as_file(draw: Callable[[], "Figure"], kind: Format) -> bytes:
    """A figure in one format."""
    from core.drawing.printing.paper import figure_bytes

    return figure_bytes(draw(), kind)


@dataclass(frozen=True, kw_only=True)
class Picture(Output):
    """A figure of the study or, if `per_well`, of each well that is drawn. `draw` raises InputError if it is empty."""

    draw: Callable[[Request], "Figure"]
    per_well: bool = False
    formats: tuple[Format, ...] = ("svg", "png")
    menu: Literal["Figures", ""] = "Figures"
    is_document: bool = True

    def figures(self, request: Request) -> Iterator[tuple[str, Callable[[], "Figure"]]]:
        if self.per_well:
            for well in request.wells:
                yield well, cache(partial(self.draw, replace(request, wells=(well,))))
        else:
            yield "", cache(partial(self.draw, replace(request, wells=tuple(request.study.fitted))))

    def files(self, request: Request) -> Files:
        stems = file_stems(request.study.names)
        for well, draw in self.figures(request):
            stem = f"figures/{self.name}_{stems[well]}" if well else f"figures/{self.name}"
            with suppress(InputError):
                yield f"{stem}.svg", request.svg(self.name, well, partial(as_file, draw, "svg"))
                yield from ((f"{stem}.{kind}", as_file(draw, kind)) for kind in self.formats if kind != "svg")

    def downloads(self) -> dict[str, Download]:
        def download(kind: Format) -> Download:
            file = f"{{{'well' if self.per_well else 'study'}}} {self.name}.{kind}"
            return Download(kind.upper(), file, lambda request: as_file(partial(self.draw, request), kind))

        return {f"{self.name}.{kind}": download(kind) for kind in self.formats}
