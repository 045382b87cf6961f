"""The usual tracks of a well: logs in their conventional scales, core lithology, and facies."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.base.arrays import Floats
from core.drawing.style import INK, MARK
from core.drawing.tracks.classes import Classes, spans_of
from core.drawing.tracks.curves import Curves, Line
from core.drawing.tracks.lengths import shown_scale
from core.facies.legend import Legend
from core.facies.log import HAND, MODEL, RULE, FaciesLog
from core.prepare.steps.rebuild import is_synthetic
from core.study.schema import Scale
from core.wells.lithology import rock_kind, rock_title
from core.wells.lookup import curve_family, curve_of_family, find_curve
from core.wells.well import Curve, CurveSet, Intervals

# The track that a family shares with others, in the order in which tracks are laid out, and its colour.
_PLACES = {
    "gamma": ("gamma", "#2b8a3e"),
    "gamma_kt": ("gamma", "#82c91e"),
    "caliper": ("hole", INK),
    "bit": ("hole", "#868e96"),
    "deep": ("resistivity", INK),
    "medium": ("resistivity", "#1c7ed6"),
    "shallow": ("resistivity", "#e8590c"),
    "flushed": ("resistivity", "#868e96"),
    "resistivity": ("resistivity", "#a5673f"),
    "conductivity": ("resistivity", "#0c8599"),
    "density": ("porosity logs", "#d6336c"),
    "neutron": ("porosity logs", "#1c7ed6"),
    "sonic": ("sonic", "#7048e8"),
    "shear": ("shear", "#0c8599"),
    "shear_slow": ("shear", "#0c8599"),
    "shear_fast": ("shear", "#e8590c"),
    "saturation": ("saturation", "#1c7ed6"),
    "porosity": ("porosity", "#0c8599"),
    "permeability": ("permeability", "#ae3ec9"),
}
OTHER_COLOUR = "#a5673f"


def fitted_scale(*series: Floats) -> Scale:
    """A linear scale with round ends that holds nearly all of these values."""
    values = np.concatenate(series)
    values = values[np.isfinite(values)]
    low, high = np.quantile(values, [0.002, 0.998]) if len(values) else (0, 1)
    if high - low <= 1e-9 * abs(high):
        return Scale(left=low - (abs(low) or 1), right=high + (abs(high) or 1))
    step = 10 ** np.floor(np.log10((high - low) / 2))
    return Scale(left=round(np.floor(low / step - 0.2) * step, 10), right=round(np.ceil(high / step + 0.2) * step, 10))


def scale_for(curve: Curve, chosen: Mapping[str, Scale]) -> Scale:
    """The user's scale for a curve, or its family's conventional one, or one that fits its values."""
    if curve.mnemonic in chosen:
        return shown_scale(chosen[curve.mnemonic], curve)
    family = curve_family(curve)
    # Gamma ray in cps or µR/h is not on the scale of API units.
    if family and family.scale and not (family.tool_units and curve.unit not in ("", family.unit)):
        return Scale(left=family.scale[0], right=family.scale[1], logarithmic=family.logarithmic)
    return fitted_scale(curve.values)


def line_of(curves: CurveSet, curve: Curve, scales: Mapping[str, Scale]) -> Line:
    """A prepared curve in its conventional scale and colour."""
    family = curve_family(curve)
    key = family.key if family else ""
    colour = _PLACES[key][1] if key in _PLACES else OTHER_COLOUR
    scale = scale_for(curve, scales)
    return Line(curve.mnemonic, curve.unit, curves.depth_m, curve.values, scale, colour, shaded=key == "gamma")


def log_tracks(
    sources: Sequence[CurveSet], names: Sequence[str], scales: Mapping[str, Scale], points: CurveSet | None = None
) -> list[Curves]:
    """Tracks for the named curves, each taken from the first source that has it. Related curves share a track.

    `points`, such as plugs, are drawn as markers on the track of their family.
    """
    shared: dict[str, dict[str, tuple[str, Line]]] = {place: {} for place, _ in _PLACES.values()}
    for name in names:
        exact = [(source, source.curves[name]) for source in sources if name in source.curves]
        found = exact or [(source, curve) for source in sources if (curve := find_curve(source, name))]
        if found:
            source, curve = found[0]
            family = curve_family(curve)
            key = family.key if family else ""
            place = _PLACES[key][0] if key in _PLACES else f"own {curve.mnemonic}"
            line = line_of(source, curve, scales)
            shared.setdefault(place, {})[curve.mnemonic] = key, line
            if (rebuilt := is_synthetic(source, curve.mnemonic)).any():
                label, values = f"{curve.mnemonic} synthetic", np.where(rebuilt, curve.values, np.nan)
                shared[place][label] = "synthetic", Line(label, curve.unit, line.depth_m, values, line.scale, MARK)
    tracks = []
    for members in filter(None, shared.values()):
        ordered = sorted(members.values(), key=lambda member: (member[0] != "density", member[0] == "synthetic"))
        keys, lines = zip(*ordered, strict=True)
        if points and (plug := curve_of_family(points, keys[0])):
            lines += (
                Line(
                    f"{plug.mnemonic} plugs", plug.unit, points.depth_m, plug.values, lines[0].scale, MARK, markers=True
                ),
            )
        tracks.append(Curves(lines, crossover=keys[:2] == ("density", "neutron")))
    return tracks


def plug_track(plugs: CurveSet, curve: Curve, scales: Mapping[str, Scale]) -> Curves:
    """One measurement of the plugs, as markers."""
    scale = scale_for(curve, scales)
    return Curves(
        (Line(curve.mnemonic, curve.unit, plugs.depth_m, curve.values, scale, MARK, markers=True),), width=1.5
    )


def core_track(core: Intervals, rocks: Mapping[str, str], title: str = "Lithology") -> Classes:
    """The core description. `rocks` holds the colour of each core class, as `study_rocks` gives them."""
    classes, colours, kinds = tuple(rocks), tuple(rocks.values()), tuple(map(rock_kind, rocks))
    codes = np.array([classes.index(label) for label in core.labels], dtype=int)
    return Classes(title, core.top_m, core.base_m, codes, tuple(map(rock_title, classes)), colours, kinds)


def facies_track(
    column: FaciesLog, legend: Legend, title: str, subtitle: str = "", *, help_line: str = "", strong: bool = False
) -> Classes:
    """A facies column. Depths classified without all the curves are hatched; thinning, rules and picks are marked."""
    beds, source, patterns = column.beds(), column.source, tuple(facies.pattern for facies in legend.facies)
    return Classes(
        title,
        beds.top_m,
        beds.base_m,
        beds.number - 1,
        tuple(facies.title for facies in legend.facies),
        tuple(facies.colour for facies in legend.facies),
        patterns if any(patterns) else None,
        subtitle=subtitle,
        help=help_line,
        strong=strong,
        faint=spans_of(column.top_m, column.base_m, column.partial),
        faint_note="from some of the curves only",
        edged=spans_of(column.top_m, column.base_m, (column.numbers != column.unthinned) & (source == MODEL)),
        edged_note="a thin bed was absorbed here",
        ruled=spans_of(column.top_m, column.base_m, source == RULE),
        picked=spans_of(column.top_m, column.base_m, source == HAND),
        of_facies=True,
    )
