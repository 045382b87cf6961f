"""What `facieslab inspect` prints: what a file holds, and what was assumed in reading it."""

from collections import Counter
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from core.base.arrays import Floats
from core.base.text import counted
from core.files.contents import Answers, Contents, Kind
from core.files.kinds import KIND_TITLES
from core.files.photos.columns import propose
from core.files.read import NO_ANSWERS, read_file
from core.wells.lookup import curve_family
from core.wells.splice import copied_from
from core.wells.well import Curve, Well


def inspect_file(path: Path, kind: Kind | None = None, answers: Answers = NO_ANSWERS) -> dict[str, Any]:
    """A file's wells, curves and notes, ready to be written as JSON."""
    found = describe(read_file(path, kind, answers), path.stem)
    if found["kind"] == "photos":
        found["notes"].append(f"It seems to show {counted(propose(path, path.name).layout.columns, 'column')} of core.")
    return found


def describe(contents: Contents, fallback_name: str) -> dict[str, Any]:
    """As `inspect_file`, for a file that has been read. `min` and `max` are in the file's unit, or None."""
    return {
        "kind": contents.kind,
        "wells": [_well(well, fallback_name) for well in contents.wells],
        "notes": list(map(str, chain(contents.notes, *(well.notes for well in contents.wells)))),
    }


def curves_by_heading(contents: Contents) -> dict[str, Curve]:
    """A file's curves of numbers, by the names that answers about it use.

    A curve of core whose heading was shortened has that heading at the start of its description.
    """
    headings, found = sorted(contents.preview.names, key=len, reverse=True), {}
    for well in contents.wells:
        for name, curve in (well.plugs or next(iter(well.samples.values()), well.logs)).curves.items():
            if not curve.classes and not copied_from(name):
                renamed = contents.kind != "logs" and name not in headings
                found[next((each for each in headings if renamed and curve.description.startswith(each)), name)] = curve
    return found


def _depths_and_curves(well: Well) -> tuple[Floats, list[Curve]]:
    if picks := well.walkaway:
        return picks.depth_m, [
            Curve("offset", "m", picks.offset_m),
            Curve("one-way time", "s", picks.time_s),
            Curve("inclination", "deg", picks.inclination_deg),
        ]
    if levels := well.checkshot:
        return levels.depth_m, [Curve("one-way time", "s", levels.time_s)]
    if path := well.survey:
        return path.depth_m, [
            Curve("inclination", "deg", path.inclination_deg),
            Curve("azimuth", "deg", path.azimuth_deg),
        ]
    if model := well.velocity_model:
        speeds = [Curve("Vp", "m/s", model.vp), Curve("Vs", "m/s", model.vs)]
        return model.top_m, [*speeds, Curve("delta", "", model.delta), Curve("eta", "", model.eta)]
    if beds := well.core or well.tops:
        return beds.top_m, []
    if well.stated_positions:
        return well.stated_positions[0].curves.depth_m, list(well.stated_positions[0].curves.curves.values())
    curves = well.plugs or well.vsp_attributes or next(iter(well.samples.values()), well.logs)
    return curves.depth_m, list(curves.curves.values())


def _extremes(values: Floats) -> tuple[float | None, float | None]:
    present = values[np.isfinite(values)]
    return (float(present.min()), float(present.max())) if len(present) else (None, None)


def _well(well: Well, fallback_name: str) -> dict[str, Any]:
    depth, curves = _depths_and_curves(well)
    beds = well.core or well.tops
    top, base = (each and round(each, 6) for each in _extremes(np.r_[depth, beds.base_m] if beds else depth))
    found = {"name": well.name or fallback_name, "rows": len(depth), "top_m": top, "base_m": base}
    labels = {"labels": dict(sorted(Counter(beds.labels).items()))} if beds else {}
    site = {title: f"{value} {unit}".strip() for _, unit, value, title in well.site.las_items()}
    return found | {"curves": [_curve(curve) for curve in curves]} | labels | ({"site": site} if site else {})


def _curve(curve: Curve) -> dict[str, Any]:
    low, high = (None, None) if curve.classes else _extremes(curve.values)
    family = None if curve.classes else curve_family(curve)
    return {
        "mnemonic": curve.mnemonic,
        "unit": curve.unit,
        "valid": int(np.isfinite(curve.values).sum()),
        "min": low,
        "max": high,
        "measures": f"Text, {len(curve.classes):,} labels" if curve.classes else family.title if family else "",
    }


def inspection_text(found: dict[str, Any]) -> str:
    """An inspection for a person to read. Control characters in the file's names never reach the terminal."""
    lines = [KIND_TITLES[found["kind"]]]
    for well in found["wells"]:
        span = f", {well['top_m']:.2f} to {well['base_m']:.2f} m" if well["rows"] else ""
        lines += ["", f"{well['name']}: {counted(well['rows'], 'row')}{span}"]
        lines += [f"  {title}: {value}" for title, value in well.get("site", {}).items()]
        lines += [f"  {label} ({count:,})" for label, count in well.get("labels", {}).items()]
        rows = [
            (
                curve["mnemonic"],
                curve["unit"],
                f"{curve['valid']:,}",
                *("" if curve[end] is None else f"{curve[end]:.7g}" for end in ("min", "max")),
                curve["measures"],
            )
            for curve in well["curves"]
        ]
        if rows:
            rows.insert(0, ("Curve", "Unit", "Valid", "Min", "Max", "Measures"))
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            for row in rows:
                cells = (f"{cell:{side}{width}}" for cell, side, width in zip(row, "<<>>><", widths, strict=True))
                lines.append("  " + "  ".join(cells).rstrip())
    if found["notes"]:
        lines += ["", "Notes", *(f"  {note}" for note in found["notes"])]
    return "\n".join("".join(each if each.isprintable() else "?" for each in line) for line in lines)
