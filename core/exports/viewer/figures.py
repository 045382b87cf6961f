"""Every figure that a viewer can show, made by the dashboard's own code.

A well's tracks are stored in pieces: its logs with some empty slots, and a facies column for each setting.
`assets/viewer/figures.js` puts the columns into the slots, and the facies' colours on the biplot's points.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from core.analysis.field.depths import depth_axis
from core.analysis.scheme.notes import column_shares
from core.analysis.scoring.against_k import STABILITY, measure_at, measure_for
from core.base.errors import InputError
from core.base.notes import metres_in
from core.drawing.geometry import depth_bins
from core.drawing.metrics import metric_curves
from core.drawing.screen.biplot import biplot_figure, projected
from core.drawing.screen.core_zoom import core_ranges
from core.drawing.screen.crossplot import Cloud, facies_points
from core.drawing.screen.figures import Figure, blank, packed, points
from core.drawing.screen.scan import further_curve, scan_figure
from core.drawing.screen.traces import Place, rules
from core.drawing.screen.tracks import depth_figure, drawn_track
from core.drawing.shapes import Drawing, Heading
from core.drawing.style import BORDER
from core.drawing.tracks.track import Group, Track, View
from core.drawing.tracks.well import facies_columns, home_range
from core.engine.engine import Engine
from core.exports.viewer.plan import Case
from core.exports.viewer.pool import Pool, unpacked
from core.models.registry import ALGORITHMS
from core.study.schema import Study
from core.wells.depth_axis import Range
from core.wells.well import Intervals

NO_RESULT = "These settings give no result here."
"""It stands for any fault's own words, which can name files and other wells."""

MOST_SUMMARIES = 2
"""The consensus, and where the methods agree."""


@dataclass(frozen=True)
class _Slot:
    """An empty track, in the place of a facies column."""

    span_m: Range
    width: float = 1.0

    def depths(self) -> list[float]:
        return list(self.span_m)

    def heading(self) -> Heading:
        return Heading()

    def legend(self, top_m: float, base_m: float) -> None:
        return None

    def draw(self, view: View) -> Drawing:
        return Drawing([], framed=False)


def _own_names(reading: dict[str, Any]) -> dict[str, Any]:
    if "names" not in reading:
        return reading
    used = set(np.unique(unpacked(reading["codes"])).tolist())
    return reading | {"names": [name if code in used else "" for code, name in enumerate(reading["names"])]}


def _discreet(header: dict[str, Any]) -> dict[str, Any]:
    """A track's header, without the words of a fault or the names of classes that only other wells have."""
    header = header | {"readings": [_own_names(reading) for reading in header["readings"]]}
    return header | {"help": NO_RESULT} if header["subtitle"] == "no result" else header


def _tops_within(tops: Intervals | None, span_m: Range) -> Intervals | None:
    if tops is None:
        return None
    rows = np.flatnonzero((tops.base_m > span_m[0]) & (tops.top_m <= span_m[1]))
    return replace(tops, top_m=tops.top_m[rows], base_m=tops.base_m[rows], labels=tuple(tops.labels[n] for n in rows))


class WellFigures:
    """One well's figures in one case, at one resolution."""

    def __init__(self, engine: Engine, case: Case, path: str, name: str, logs: Group) -> None:
        self.engine, self.case, self.name, self.logs = engine, case, name, logs
        self.study = study = case.study.updated_unchecked({"resolution.path": path})
        self.unit, self.axis = study.display.depth_unit, depth_axis(engine, study, name)
        self.per_metre, self.home = 1 / metres_in(self.unit), None
        ends = list(logs.span() or ())
        with suppress(InputError):
            cells, self.home = engine.features(study).well(name), home_range(engine, study, name)
            shown = cells.present > 0
            ends += [*cells.top_m[shown][:1], *cells.base_m[shown][-1:]]
        self.span_m = float(min(ends)), float(max(ends))
        self.cloud, self.biplot = self._biplot()

    def _settings(self, algorithm: str, k: int) -> Study:
        return self.case.at(self.study.resolution.path, algorithm, k)

    def _biplot(self) -> tuple[Cloud | None, Figure]:
        """The samples, and the biplot with no points. The axes of the first setting that works serve for all."""
        for algorithm, k in product(self.case.algorithms, (self.study.model.k, self.case.ks[0])):
            with suppress(InputError):
                study = self._settings(algorithm, k)
                cloud, components, pair = projected(self.engine, study, self.name, [0, 1])
                key = f"{self.case.title} {study.resolution.path}"
                drawn = biplot_figure(
                    cloud, components, pair, self.engine.legend(study), self.unit, self.per_metre, key
                )
                if "blank" in drawn:
                    return None, blank("There is no biplot: it needs two or more curves at the same depths.")
                return cloud, drawn | {"data": [trace for trace in drawn["data"] if "painted" not in trace]}
        return None, blank(NO_RESULT)

    def _samples(self) -> dict[str, Any] | None:
        """The biplot's points, with the cells of depth that a lasso lights."""
        if (cloud := self.cloud) is None:
            return None
        style = points("", "", cloud.x, cloud.y, cloud.depth_m * self.per_metre, "{} " + self.unit)
        return {"points": style, "top_m": packed(cloud.top_m), "base_m": packed(cloud.base_m)}

    def _frame(self, slots: int) -> Figure:
        tracks = (*self.logs.tracks, *[_Slot(self.span_m)] * slots)
        group = Group(tracks, _tops_within(self.logs.tops, self.span_m))
        drawn = depth_figure([group], view=self.name, unit=self.unit, axis=self.axis, home=self.home, whole=True)
        drawn["depth"]["tracks"] = [_discreet(header) for header in drawn["depth"]["tracks"]]
        return drawn

    def _column(self, track: Track) -> dict[str, Any]:
        view, scale = View(depth_bins(self.span_m, self.span_m), whole=True), self.axis.scale(self.unit)
        place = Place(0, track.width, scale)
        traces, header, _, borders = drawn_track(track, view, place, self.axis, self.span_m, self.per_metre)
        frame = [rules(borders, np.array(self.axis.extent(*self.span_m)) * scale, BORDER)] if borders else []
        return {"data": [*frame, *traces], "header": _discreet(header)}

    def _facies(self, study: Study) -> dict[str, Any]:
        """The legend with this well's shares, and the biplot's rows, facies after facies."""
        try:
            legend, shares = self.engine.legend(study), column_shares(self.engine, study, self.name)
        except InputError:
            return {"legend": [], "groups": [], "rows": []}
        numbers = self.engine.facies_log(study, self.name).numbers
        groups = facies_points(replace(self.cloud, numbers=numbers), legend) if self.cloud else []
        return {
            "legend": [
                {
                    "label": f.label,
                    "name": f.name,
                    "colour": f.colour,
                    "fromLogs": f.from_logs,
                    "share": round(share, 4),
                }
                for f, share in zip(legend.facies, shares.tolist(), strict=True)
            ],
            "groups": [
                {"meta": title, "colour": colour, "count": len(rows), "size": size}
                for title, colour, rows, size in groups
            ],
            "rows": packed(np.concatenate([[], *(rows for _, _, rows, _ in groups)])),
        }

    def _at(self, k: int) -> dict[str, Any]:
        """Each algorithm's column and legend, and the consensus in its colours."""
        found = {}
        for algorithm in self.case.algorithms:
            study = self._settings(algorithm, k)
            tracks = facies_columns(self.engine, study, self.name)
            summaries = tracks[len(self.case.algorithms) :] if tracks[0].depths() else []
            columns = {"column": self._column(tracks[0]), "summaries": [self._column(each) for each in summaries]}
            found[algorithm] = columns | self._facies(study)
        return found

    def stored(self, pool: Pool) -> dict[str, Any]:
        """Put the figures in the pool, and give their numbers: `frames` by the number of slots, from 1, and `ks`."""
        count = len(self.case.algorithms)
        most = count + MOST_SUMMARIES if count > 1 else 1
        return {
            "frames": [pool.keep(self._frame(slots)) for slots in range(1, most + 1)],
            "biplot": pool.keep({"figure": self.biplot, "samples": self._samples()}),
            "ks": [pool.keep(self._at(k)) for k in self.case.ks],
            "cores": core_ranges(self.engine.prepared(self.study, self.name)),
        }


def metric_figure(engine: Engine, case: Case, path: str, algorithm: str) -> Figure:
    """The metrics against k, with the agreement with core or plugs. A click sets one of the case's values of k."""
    if ALGORITHMS[algorithm].chooses_k:
        return blank("A trained model has the facies of its core, and so no k to choose.")
    study = case.study.updated_unchecked({"resolution.path": path, "model.algorithm": algorithm})
    try:
        ks, measure = engine.scan_range(study), measure_for(engine, study)
        curves = metric_curves(list(engine.scan(study))) if ks else []
    except InputError:
        curves = []
    if not curves:
        return blank(NO_RESULT)
    # Stability would need several more fits at every k.
    if measure != STABILITY:
        curves.append(further_curve(measure, ks, np.array([measure_at(engine, study, k, measure) for k in ks], float)))
    drawn = scan_figure(curves, ks)
    return drawn | {"marker": drawn["marker"] | {"least": case.ks[0], "most": case.ks[-1]}}
