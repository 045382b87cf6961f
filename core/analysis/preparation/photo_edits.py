"""Edits to a well's photographs: how boxes are cut into columns, and the beds that are described on them."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from core.base.errors import InputError
from core.engine.engine import Engine
from core.engine.photos import layouts, like_boxes, proposals
from core.study.schema import Study
from core.wells.photos import SLIVER_M, DescribedBed

PROPOSED: dict[str, Any] = dict.fromkeys(("columns", "crop", "gap", "lying"))
"""The layout keys of a photograph that leaves all of them to be proposed."""


def with_layout(
    engine: Engine, study: Study, name: str, number: int, changes: Mapping[str, Any], *, alone: bool = False
) -> Study:
    """The study with new layout keys for one photograph and, unless `alone`, for the like boxes of its well.

    A new crop or gap fixes the whole layout. With a new number or direction of columns, the crop is proposed again
    unless the user has set it.
    """
    photos = [each.model_dump() for each in study.entry(name).photos]
    own = {key: photos[number][key] for key in PROPOSED}
    if changes.keys() <= {"crop", "gap"}:
        own = asdict(layouts(engine, study, name)[number])
    for place in [number] if alone else like_boxes(proposals(engine, study, name), number):
        photos[place] |= own | dict(changes)
    return study.updated({f"wells.{study.names.index(name)}.photos": photos})


def with_bed_described(engine: Engine, study: Study, name: str, top_m: float, base_m: float, rock: str) -> Study:
    """The study with the photographed core between two log depths described as a rock.

    The bed is kept in core depths, so it stays on its rock when the core shift changes.
    """
    if not (rock := " ".join(rock.split())):
        raise InputError("Type or choose the rock first.")
    parts: list[list[float]] = []
    for span in engine.whole(study, name).photos:
        top, base = (round(end - span.shift_m, 4) for end in (max(top_m, span.top_m), min(base_m, span.base_m)))
        if base > top and parts and abs(top - parts[-1][1]) <= SLIVER_M:
            parts[-1][1] = base
        elif base > top:
            parts.append([top, base])
    if not parts:
        raise InputError("No photograph lies between those depths. Give a top above the base, on the photographs.")
    beds = [each.model_dump() for each in study.entry(name).described]
    for top, base in parts:
        beds = [each for each in beds if not (top <= each["top_m"] and each["base_m"] <= base)]
        beds.append({"top_m": top, "base_m": base, "rock": rock})
    return study.updated({f"wells.{study.names.index(name)}.described": beds})


def without_bed(study: Study, name: str, bed: DescribedBed) -> Study:
    """The study without one described bed."""
    kept = [each.model_dump() for each in study.entry(name).described if each != bed]
    return study.updated({f"wells.{study.names.index(name)}.described": kept})
