"""A `model.json` of format 1 as one of format 2, which also holds the constants that were then in the code."""

from contextlib import suppress
from copy import deepcopy
from typing import Any

from core.migrations.kept_formations import steps_as_limits
from core.migrations.studies import Tables, pin_volume_methods

_LINE_RULES = {
    "window_m": 200.0,
    "quantile": 0.9,
    "knot_spacing_m": 20.0,
    "picks": 400,
    "leeway": 1.2,
    "unlike_separation": (0.06, 0.12),
    "gamma_factor_if_unlike": (1.25, 1.67),
    "gamma_factor_if_unknown": (2.25, 3.0),
    "gamma_factor_always": (3.0, 4.0),
}
_TRAINED_CONSTANTS = {
    "windows_m": (1.5, 5.0, 30.0),
    "trend_m": 3.0,
    "limit": 6.0,
    "ridge": 0.02,
    "doubt": 0.003,
    "missing_doubt": 0.15,
    "probe_m": 4.0,
    "steady_probes": 50,
    "evening": 0.5,
    "mud_bed_m": 1.5,
    "mud_bed_share": 0.3,
    "mud_margin": 0.1,
    "convincing_m": 150.0,
    "surprise": 0.1,
    "formation_strength": 0.45,
}
_KEYS: Tables = {"zone": {}, "fitted_on_part": False, "rules": (), "reservoir": None}
_FACIES: Tables = {"coded": True, "in_scheme": False, "core": (), "pattern": "", "net": False}


def _upgrade_trained(model: Tables) -> None:
    evened = model.get("usual") is not None
    model["standard"]["constants"] = _TRAINED_CONSTANTS | ({} if evened else {"evening": 0.0})
    model["usual"] = model["usual"] if evened else model["shares"]
    model.setdefault("clean", ())


def _upgrade_clustering(model: Tables) -> None:
    for each in model.get("zones", [model]):
        each["missing_doubt"] = 0.5
        if "points" in each:
            each["completions"] = 3


def upgraded_model(data: Tables) -> Any:
    """A model file's content in the present format. Damage is left for the validation to refuse."""
    if data["format"] != 1:
        return data
    data = _KEYS | deepcopy(data) | {"format": 2}
    with suppress(KeyError, TypeError, AttributeError):
        data["facies"] = [
            _FACIES | each | ({"code": number} if each.get("code") is None else {})
            for number, each in enumerate(data["facies"], start=1)
        ]
        pin_volume_methods(data["prepare"])
        data["zone"] = dict(data["zone"])
        summed_zones = [data["reservoir"].setdefault("zone", {})] if data["reservoir"] else []
        steps_as_limits(data["prepare"], data["zone"], *summed_zones)
        data["transform"].setdefault("washouts", False)
        contrasts = data["transform"]["scaling"]["contrasts"]
        if contrasts["shale"]:
            contrasts["shale"] = {"mixed": 0.0, "rules": _LINE_RULES} | contrasts["shale"]
        if data["settings"]["algorithm"] == "trained":
            _upgrade_trained(data["model"])
        else:
            _upgrade_clustering(data["model"])
    return data
