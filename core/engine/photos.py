"""A well's photographs: where they lie, how each is cut into columns, and their pixels."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol

import numpy as np

from core.base.cache import Cache
from core.base.disk import base_name
from core.base.notes import Length, Note, warning
from core.base.text import listed
from core.base.threads import in_parallel
from core.engine.keys import Keys
from core.files.contents import Contents, Kind, shown_path
from core.files.photos.album import Album, Strip, read_strip
from core.files.photos.columns import Proposal, propose
from core.files.photos.depths import Depths, photo_depths
from core.study.schema import Study, WellEntry
from core.wells.core_runs import joined_core
from core.wells.photos import DescribedBed, Layout, Photo, PhotoSpan, without_overlaps
from core.wells.well import Intervals, Well

LIKE_SHAPE = 0.03
"""Images whose proportions differ by less than this fraction are taken to show like boxes."""

NOTED_OVERLAP_M = 0.05
PART_FILLED = 0.9


class _Reader(Protocol):
    cache: Cache
    keys: Keys

    def locate(self, path: str) -> Path: ...


def depths_of(well: Well, entry: WellEntry, read: Callable[[Kind, str], Contents]) -> list[Depths]:
    """The core depths of each of the entry's photographs."""
    paths = [each.file for each in entry.photos]
    files = dict(zip(paths, in_parallel(partial(read, "photos"), paths), strict=True))
    return photo_depths(
        entry.photos, well, {path: each.depth_unit for path, each in files.items() if not each.depth_assumed}
    )


def _with_described(core: Intervals | None, beds: Sequence[DescribedBed]) -> Intervals:
    """Each described bed covers those before it, and all of them cover a file's description."""
    spelled = {label.casefold(): label for label in (*(bed.rock for bed in beds), *(core.labels if core else ()))}
    layers = [
        Intervals(np.array([bed.top_m]), np.array([bed.base_m]), (spelled[bed.rock.casefold()],)) for bed in beds[::-1]
    ]
    return joined_core([("", each) for each in (*layers, *filter(None, [core]))])[0]


def with_photographs(well: Well, entry: WellEntry, read: Callable[[Kind, str], Contents]) -> Well:
    """The well with its photographs at core depth, and with the beds that were described on them in its core."""
    if entry.described:
        well = replace(well, core=_with_described(well.core, entry.described))
    if not entry.photos:
        return well
    found = [each.span_m for each in depths_of(well, entry, read)]
    spans = [PhotoSpan(number, *span, span) for number, span in enumerate(found) if span]
    kept, notes = without_overlaps(spans), list[Note]()
    if unplaced := [base_name(photo.file) for photo, span in zip(entry.photos, found, strict=True) if not span]:
        notes.append(
            warning(f"Photographs with no depths are not shown: {listed(unplaced)}. Give each a top and a base.")
        )
    hidden_m = sum(each.base_m - each.top_m for each in spans) - sum(each.base_m - each.top_m for each in kept)
    if hidden_m > NOTED_OVERLAP_M:
        notes.append(warning("Photographs overlap by ", Length(hidden_m, ".2f"), ". The upper one is shown there."))
    if kept and (kept[0].top_m > well.logs.depth_m[-1] or kept[-1].base_m < well.logs.depth_m[0]):
        notes.append(warning("The photographs lie outside the logs. Check their depths, and the unit of those."))
    return replace(well, photos=kept, notes=(*well.notes, *notes))


def _proposal(path: str, _content: str, columns: int | None, lying: bool | None) -> Proposal:
    return propose(Path(path), base_name(path), columns, lying)


def proposals(engine: _Reader, study: Study, name: str) -> list[Proposal]:
    """What each of a well's photographs seems to show, given the columns that the study says it has."""

    def of(photo: Photo) -> Proposal:
        content = engine.keys.file(study, photo.file)
        return engine.cache.call(_proposal, str(engine.locate(photo.file)), content, photo.columns, photo.lying)

    return in_parallel(of, study.entry(name).photos)


def like_boxes(found: Sequence[Proposal], number: int) -> list[int]:
    """The places of the photographs that have the proportions of this one, itself included."""
    return [place for place, each in enumerate(found) if abs(each.shape / found[number].shape - 1) < LIKE_SHAPE]


def _like_groups(found: Sequence[Proposal]) -> Iterator[tuple[list[int], list[int]]]:
    """The places of the photographs of each shape, and those of their like boxes."""
    by_shape: dict[float, list[int]] = {}
    for place, each in enumerate(found):
        by_shape.setdefault(round(math.log(each.shape), 3), []).append(place)
    return ((places, like_boxes(found, places[0])) for places in by_shape.values())


def layouts(engine: _Reader, study: Study, name: str) -> list[Layout]:
    """The layout of each of a well's photographs: what the study says, and otherwise what is proposed.

    One of which the study says nothing follows its like boxes, if several were adjusted together or if most seem to
    have other columns: its own dividers may be faint or hidden.
    """
    photos, found = study.entry(name).photos, proposals(engine, study, name)
    own = [
        replace(
            each.layout, crop=photo.crop or each.layout.crop, gap=each.layout.gap if photo.gap is None else photo.gap
        )
        for photo, each in zip(photos, found, strict=True)
    ]
    chosen = list(own)
    for places, alike in _like_groups(found):
        adjusted = Counter(own[place] for place in alike if photos[place].crop).most_common(1)
        usual, count = Counter((own[place].columns, own[place].lying) for place in alike).most_common(1)[0]
        typical = next(own[place] for place in alike if (own[place].columns, own[place].lying) == usual)
        for place in (each for each in places if not photos[each].is_adjusted):
            if adjusted and adjusted[0][1] > 1:
                chosen[place] = adjusted[0][0]
            elif 2 * count > len(alike) and usual != (own[place].columns, own[place].lying):
                chosen[place] = typical
    return chosen


def _part_filled(spans: Sequence[PhotoSpan], photos: Sequence[Photo], cut: Sequence[Layout]) -> tuple[PhotoSpan, ...]:
    """The spans, with a box that holds much less core than its like taken to end in empty columns.

    The last box of a run is often so. Typed depths are left as they are: they name the ends of the columns.
    """
    lengths = {each.number: round(each.whole_m[1] - each.whole_m[0], 2) for each in spans}
    full = {}
    for columns in {cut[number].columns for number in lengths} - {1}:
        own = [length for number, length in lengths.items() if cut[number].columns == columns]
        usual, count = Counter(own).most_common(1)[0]
        full[columns] = usual if count > max(len(own) / 2, 1) else 0.0

    def whole(span: PhotoSpan) -> tuple[float, float]:
        usual = full.get(cut[span.number].columns, 0.0)
        short = photos[span.number].base_m is None and lengths[span.number] < PART_FILLED * usual
        return (span.whole_m[0], span.whole_m[0] + usual) if short else span.whole_m

    return tuple(replace(span, whole_m=whole(span)) for span in spans)


def album_of(engine: _Reader, study: Study, well: Well) -> Album | None:
    """The photographs of a well, at the depths where it has them; None if it has none."""
    if not well.photos:
        return None
    photos, cut = study.entry(well.name).photos, layouts(engine, study, well.name)

    def strip_of(span: PhotoSpan) -> Strip:
        path = photos[span.number].file
        asked = str(engine.locate(path)), shown_path(path), engine.keys.file(study, path), cut[span.number]
        return engine.cache.call(read_strip, *asked)

    return Album(_part_filled(well.photos, photos, cut), tuple(in_parallel(strip_of, well.photos)))
