"""A study file of any released format, as a Study.

A study that a person typed means what the manual says, so only its renamed keys are moved. One that FaciesLab saved
is known by having every key, and gets explicit keys and answers for whatever its release did without being asked.
"""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.base.errors import InputError
from core.files.contents import Kind
from core.migrations.facies_edits import edits_as_scheme
from core.migrations.kept_formations import steps_into_zone, with_disjoint_limits_joined
from core.migrations.permeability import upgrade_permeability_steps
from core.migrations.readings import with_old_readings
from core.study.schema import FORMAT, Study, parse_study

Tables = dict[str, Any]

_ALWAYS_SAVED = {
    "prepare": "splice_runs mask_impossible vertical_depth steps",
    "features": "recipe logarithm detrend separations shale_line limit_extremes balance incomplete weights",
    "resolution": "path smoothing_m step_m wavelength_m upscaling",
    "vsp": "window_m interval_m form thinnest_layer_m elevation_m",
    "model": "algorithm k seed covariance linkage neighbours map_size",
    "facies": "thinnest_bed_m name_from_core edits",
    "discriminant": "groups variables selection f_limit tolerance priors split test_percent user_priors",
    "display": "depth_unit also_show scales",
}
_UNSAVED_FEATURES = {"fluid": "keep", "mixed_rocks": False, "rare_rocks": False, "washouts": False}
"""What a release did that had no such key."""
_VIEW_KEYS = {
    "field-zone": "field.zone",
    "field-datum": "field.datum",
    "field-route": "field.route",
    "field-count": "field.wells_at_a_time",
    "field-first": "field.first_well",
    "field-log": "field.log",
    "field-tracks": "field.tracks",
    "field-spacing": "field.spacing",
    "map-show": "field.map_shows",
    "time-blocks": "display.blocking",
}


@dataclass(frozen=True)
class Opened:
    """A study, whether it was `migrated`, and the files whose reading the user should check, each with the reason."""

    study: Study
    migrated: bool = False
    doubts: tuple[tuple[str, Kind, str], ...] = ()


def _was_saved(data: Tables) -> bool:
    return all(
        isinstance(data.get(table), dict) and data[table].keys() >= set(keys.split())
        for table, keys in _ALWAYS_SAVED.items()
    )


def pin_volume_methods(prepare: Tables) -> None:
    """Name in a saved `[prepare]` table the methods that were its release's defaults."""
    volumes = prepare.setdefault("volumes", {"shale_method": "combined"})
    for parameters in (volumes, *(step["parameters"] for step in prepare["steps"] if step.get("parameters"))):
        parameters["shale_method"] = parameters.get("shale_method") or "linear"
        parameters["porosity_method"] = parameters.get("porosity_method") or "density"
        if any(each.get("gradient_c_km") is not None for each in (parameters, *parameters.get("local", ()))):
            # The gradient ran from depth zero. It still does in a well whose files do not say where the ground is.
            parameters["ground_depth_m"] = 0.0


def _keep_source_of_net(data: Tables, *, saved: bool) -> None:
    """Net was from the cut-offs unless `[pay]` said otherwise. That needs saying only where a facies is marked net."""
    pay = data.get("pay", {})
    if any(facies.get("net") for facies in data.get("scheme", {}).get("facies", ())):
        if saved or "pay" in data:
            data["pay"] = {"net_from": "cutoffs"} | pay
    elif saved and pay.get("net_from") == "cutoffs":
        del pay["net_from"]


def _upgrade(data: Tables, *, pin: bool = True) -> Any:
    """Change one study's tables in place, but not its scenarios'. Returns its `facies.edits`, which it takes out."""
    if not pin and data.get("prepare", {}).get("volumes", {}).get("shale_method") == "combined":
        del data["prepare"]["volumes"]["shale_method"]
    _keep_source_of_net(data, saved=_was_saved(data))
    if pin and _was_saved(data):
        data["features"] = _UNSAVED_FEATURES | data["features"]
        pin_volume_methods(data["prepare"])
    data["format"] = FORMAT
    upgrade_permeability_steps(data.get("prepare", {}))
    steps_into_zone(data)
    for old, new in _VIEW_KEYS.items():
        if (value := data.get("view", {}).pop(old, None)) not in (None, ""):
            table, key = new.split(".")
            data.setdefault(table, {})[key] = value
    return data.get("facies", {}).pop("edits", ())


def load_study(data: Tables, source: str, root: Path, place: Callable[[Study], Study] = lambda study: study) -> Opened:
    """Validate the tables of a study file, migrating them first if need be.

    Parameters
    ----------
    source
        The file's name, for refusals.
    root, place
        `place` points the study at its data files, or refuses it, before any is read. Its paths are under `root`.
    """
    if data.get("format") != 1:
        return Opened(place(parse_study(data, source)))
    saved, data, edits = _was_saved(data), deepcopy(data), []
    had_no_ids = saved and "washouts" not in data["features"]
    # Tables of the wrong type are left for the validation to refuse.
    with suppress(AttributeError, TypeError):
        for each in data.get("scenarios", ()) if "pay" in data else ():
            # A scenario with no cut-offs was summed under the study's.
            each.setdefault("pay", dict(data["pay"]))
        for each in (data, *data.get("scenarios", ())):
            edits.append(_upgrade(each))
    study = place(parse_study(data, source))
    parts, doubts = [study, *study.scenarios], []
    for at, own_edits in enumerate(edits):
        if saved:
            parts[at], found = with_old_readings(parts[at], root, fewer_headings=had_no_ids)
            doubts += found if at == 0 else []
        parts[at] = with_disjoint_limits_joined(parts[at], root)
        if own_edits:
            parts[at] = edits_as_scheme(parts[at], own_edits, root, source)
    return Opened(parts[0].model_copy(update={"scenarios": tuple(parts[1:])}), True, tuple(doubts))


def as_begun_today(data: Tables) -> Study | None:
    """A saved study's first version under today's defaults, to compare with a new study of the same files."""
    if data.get("format") == 1:
        data = deepcopy(data)
        with suppress(AttributeError, TypeError):
            for each in (data, *data.get("scenarios", ())):
                _upgrade(each, pin=False)
    with suppress(InputError):
        return parse_study(data)
    return None
