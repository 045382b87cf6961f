"""What a viewer will hold, in words, and about how large it will be. This needs only the study's own fit."""

from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from core.base.arrays import Floats
from core.base.errors import InputError
from core.base.notes import metres_in
from core.base.text import counted
from core.drawing.tracks.photos import WHOLE_ROWS, Photographs
from core.drawing.tracks.track import Group
from core.drawing.tracks.well import measured_tracks, model_title
from core.engine.engine import Engine
from core.exports.viewer.choices import ViewerChoices
from core.models.registry import ALGORITHMS
from core.models.settings import ScanSettings
from core.study.edits import under_present_names
from core.study.scenarios import restore
from core.study.schema import Study
from core.study.titles import names_other_well, title_for
from core.wells.depth_axis import TITLES

MB = 1e6
LARGEST_BYTES = 15 * MB
"""An attachment grows by a third on its way, and most mail servers take 20 to 25 MB."""

# The sizes of a page's parts, from the demos and from real wells.
SCRIPT_BYTES, BYTES_PER_VALUE, BYTES_PER_COLUMN, BYTES_PER_BED = 2.1 * MB, 5.0, 1000, 6.0
BYTES_PER_PHOTO_ROW = 20.0
RESOLUTIONS = {"log": "Log", "vsp": "Seismic scale"}


@dataclass(frozen=True)
class Case:
    """The study or one of its scenarios, with the settings that the viewer offers for it.

    `algorithms` holds the title of each by its key. The study's own is first.
    """

    title: str
    study: Study
    paths: tuple[str, ...]
    ks: range
    algorithms: dict[str, str]
    _studies: dict[tuple[str, str, int], Study] = field(default_factory=dict, init=False, repr=False)

    def at(self, path: str, algorithm: str, k: int) -> Study:
        """The study at one setting. Every well gets the same object, so that its cache keys are worked out once."""
        changes = {"resolution.path": path, "model.algorithm": algorithm, "model.k": k}
        study = self.study.updated_unchecked(changes | {"display.also_show": tuple(self.algorithms)})
        return self._studies.setdefault((path, algorithm, k), study)


@dataclass(frozen=True)
class Plan:
    """`wells` says of each well what the file holds, and `lines` says the rest.

    `well_bytes` is the estimated size of each well's part.
    """

    title: str
    cases: tuple[Case, ...]
    wells: dict[str, str]
    lines: tuple[str, ...]
    well_bytes: tuple[float, ...]

    @property
    def estimated_bytes(self) -> float:
        return SCRIPT_BYTES + sum(self.well_bytes)

    def contents(self) -> list[str]:
        return [*(f"{name}, {holds}." for name, holds in self.wells.items()), *self.lines]

    @property
    def refusal(self) -> str:
        """Why this viewer cannot be made, or "" if it can."""
        if not self.wells:
            return "The viewer would have no well with anything to draw. Choose a well, or widen the zone."
        if self.estimated_bytes <= LARGEST_BYTES:
            return ""
        fitting = int((SCRIPT_BYTES + np.cumsum(self.well_bytes) <= LARGEST_BYTES).sum())
        room = f" With these settings there is room for about {counted(fitting, 'well')}." if fitting else ""
        return too_large(self.estimated_bytes) + room


def too_large(size_bytes: float) -> str:
    """The refusal of a viewer of at least about this size."""
    return (
        f"The viewer would be about {size_bytes / MB:.1f} MB, and the limit is {LARGEST_BYTES / MB:.0f} MB. "
        "Choose fewer wells, values of k or algorithms, or leave out the scenarios or the second resolution."
    )


def _case(title: str, study: Study, choices: ViewerChoices) -> Case:
    # The study's `display` stays as it is, since the usual tracks depend on how many algorithms it shows.
    others = study.display.also_show if choices.algorithms is None else choices.algorithms
    algorithms = {key: model_title(study.with_algorithm(key).model) for key in (study.model.algorithm, *others)}
    own = study.model.k
    lowest, highest = sorted(choices.k or (2, max((study.scan or ScanSettings()).k_max, own)))
    if all(ALGORITHMS[key].chooses_k for key in algorithms):
        lowest = highest = own
    paths = tuple(RESOLUTIONS) if choices.both_resolutions else (study.resolution.path,)
    return Case(title, study, paths, range(lowest, highest + 1), algorithms)


def _cases(engine: Engine, study: Study, choices: ViewerChoices, names: list[str]) -> tuple[Case, ...]:
    """The study and its scenarios, in which the wells have their present names. `names` are the wells chosen."""
    cases = [_case("The study", study, choices)]
    for each in study.scenarios if choices.scenarios else ():
        scenario = restore(study, under_present_names(engine.resolve(each), study))
        title = "" if names_other_well(each.title, study, names) else each.title
        cases.append(_case(title or f"Scenario {len(cases)}", scenario, choices))
    return tuple(cases)


def logs_of(engine: Engine, study: Study, name: str) -> Group | None:
    """A well's tracks but for the facies, with its tops. None if the study has no logs of that well in its zone."""
    with suppress(InputError):
        if name in study.names and (well := engine.prepared(study, name)).logs.curves and len(well.logs.depth_m):
            group = Group(tuple(measured_tracks(engine, study, name)), well.tops)
            return group if group.span() else None
    return None


def _holds(groups: list[Group], logged_m: list[Floats], unit: str) -> str:
    """The depths and the tracks of one well, over all cases. The facies can reach as far as any log."""
    headings = [track.heading() for group in groups for track in group.tracks]
    names = [name for each in headings for name in [row.label for row in each.scales] or [each.title]]
    if any(group.tops for group in groups):
        names.append("tops")
    ends = np.concatenate([*(group.span() or () for group in groups), *logged_m]) / metres_in(unit)
    return f"{ends.min():.0f} to {ends.max():.0f} {unit}: {', '.join(dict.fromkeys(filter(None, names)))}"


def _well_bytes(engine: Engine, cases: tuple[Case, ...], name: str, group: Group) -> float:
    """Scenarios mostly share their logs, and the seismic scale has few beds."""
    study, beds = cases[0].study, 0.0
    curves = sum(len(track.heading().scales) or 1 for track in group.tracks)
    rows = len(engine.prepared(study, name).logs.depth_m) if name in study.names else 0
    with suppress(InputError):
        at_logs = study if "log" not in cases[0].paths else study.updated_unchecked({"resolution.path": "log"})
        beds = len(engine.facies_log(at_logs, name).beds().top_m) / np.sqrt(len(engine.legend(at_logs).facies))
    size = rows * curves * BYTES_PER_VALUE
    for album in (track.album for track in group.tracks if isinstance(track, Photographs)):
        length_m = sum(base - top for top, base in album.stretches())
        size += min(length_m * album.rows_per_metre(), WHOLE_ROWS) * BYTES_PER_PHOTO_ROW
    for case in cases:
        # With several algorithms, each has a consensus too.
        columns = len(case.algorithms) * (2 if len(case.algorithms) > 1 else 1)
        size += columns * sum(len(case.paths) * BYTES_PER_COLUMN + beds * np.sqrt(k) * BYTES_PER_BED for k in case.ks)
    return size


def _lines(engine: Engine, cases: tuple[Case, ...]) -> list[str]:
    study, ks = cases[0].study, [k for case in cases for k in case.ks]
    algorithms = dict.fromkeys(title for case in cases for title in case.algorithms.values())
    paths = dict.fromkeys(RESOLUTIONS[path].lower() for case in cases for path in case.paths)
    curves: dict[str, None] = {}
    for case in cases:
        with suppress(InputError):
            curves |= dict.fromkeys(each.name for each in engine.clustered_curves(case.study))
    k_words = f", for k from {min(ks)} to {max(ks)}" if min(ks) < max(ks) else ""
    lines = [
        f"Facies, with their names, by {', '.join(algorithms)}{k_words}. Resolution: {' and '.join(paths)}.",
        f"The metric curves, and each sample's first two principal components of {', '.join(curves)}.",
    ]
    if cases[1:]:
        lines.append(f"{counted(len(cases) - 1, 'scenario')}: {', '.join(case.title for case in cases[1:])}.")
    if study.display.depth_reference != "md":
        lines.append(f"Each well's {TITLES[study.display.depth_reference]} against its measured depth.")
    return [*lines, "The study's title. It holds no other curves, no coordinates and no file names."]


def plan_viewer(engine: Engine, study: Study, choices: ViewerChoices) -> Plan:
    """What a viewer with these choices holds. A well that has no logs in the zone is left out."""
    names = [study.entry(each).name or "" for each in (study.names if choices.wells is None else choices.wells)]
    cases, wells, sizes = _cases(engine, study, choices, names), {}, []
    for name in names:
        found = [(case.study, group) for case in cases if (group := logs_of(engine, case.study, name))]
        if found and name not in wells:
            logged = [engine.prepared(own, name).logs.depth_m for own, _ in found]
            wells[name] = _holds([group for _, group in found], logged, study.display.depth_unit)
            sizes.append(_well_bytes(engine, cases, name, found[0][1]))
    return Plan(title_for(study, wells), cases, wells, tuple(_lines(engine, cases)), tuple(sizes))
