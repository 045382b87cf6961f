"""A `model.json` of format 1 as one of format 2, which also holds the constants that were then in the code."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import Any

import msgspec

from core.migrations.kept_formations import steps_as_limits
from core.migrations.permeability import upgrade_permeability, upgrade_permeability_steps
from core.migrations.studies import Tables, pin_volume_methods
from core.migrations.threshold_marks import with_threshold_marks
from core.petrophysics.rock.catalogue import standard_catalogue
from core.petrophysics.rock.kinds import FAMILIES
from core.petrophysics.rock.levels import Levels
from core.petrophysics.rock.reading import RockModel
from core.prepare.recipe.features import Transform
from core.prepare.recipe.sampling import Sampled
from core.wells.well import CurveSet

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
    "sure_bed_m": 1.5,
    "sure_bed_share": 0.3,
    "barred_margin": 0.1,
    "convincing_m": 150.0,
    "surprise": 0.1,
    "formation_strength": 0.45,
}
_KEYS: Tables = {"zone": {}, "fitted_on_part": False, "rules": (), "reservoir": None, "contacts": ()}
_KEYS |= {"facies_of_rock": ()}
_FACIES: Tables = {
    "coded": True,
    "in_scheme": False,
    "core": (),
    "pattern": "",
    "net": False,
    "from_logs": False,
    "barred": (),
}


def _upgrade_trained(model: Tables) -> None:
    evened = model.get("usual") is not None
    model["standard"]["traits"] = ()
    model["standard"]["constants"] = _TRAINED_CONSTANTS | ({} if evened else {"evening": 0.0})
    model["usual"] = model["usual"] if evened else model["shares"]
    clean = model.pop("clean", ())
    model |= {"barred": [clean if family == "mud" else () for family in FAMILIES], "unseen": ()}


def _upgrade_clustering(model: Tables) -> None:
    for each in model.get("zones", [model]):
        each["missing_doubt"] = 0.5
        if "points" in each:
            each["completions"] = 3


def own_marks(data: Tables) -> Callable[[Sampled, CurveSet | None, Transform], Sampled] | None:
    """What marks a well's rows for this model file, if that is not the model of rock and fluid."""
    return with_threshold_marks if data["format"] == 1 else None


def upgraded_model(data: Tables) -> Any:
    """A model file's content in the present format. Damage is left for the validation to refuse."""
    if data["format"] != 1:
        return data
    data = _KEYS | deepcopy(data) | {"format": 2}
    data["rock"] = msgspec.to_builtins(RockModel(standard_catalogue(), Levels()))
    with suppress(KeyError, TypeError, AttributeError):
        data["facies"] = [
            _FACIES | each | {"number": number} | ({"code": number} if each.get("code") is None else {})
            for number, each in enumerate(data["facies"], start=1)
        ]
        data["facies_count"] = len(data["facies"])
        pin_volume_methods(data["prepare"])
        upgrade_permeability_steps(data["prepare"])
        upgrade_permeability((data["reservoir"] or {}).get("model"), is_curve=False)
        data["zone"] = dict(data["zone"])
        summed_zones = [data["reservoir"].setdefault("zone", {})] if data["reservoir"] else []
        steps_as_limits(data["prepare"], data["zone"], *summed_zones)
        data["transform"].setdefault("washouts", False)
        data["transform"] |= {"unseen": (), "as_logged": True}
        contrasts = data["transform"]["scaling"]["contrasts"]
        tools = contrasts.pop("tools", None) or {}
        contrasts["marked_from"] = [at for key, at in tools.items() if key != "logarithm" and at is not None]
        if contrasts["shale"]:
            contrasts["shale"] = {"mixed": 0.0, "rules": _LINE_RULES} | contrasts["shale"]
        if data["settings"]["algorithm"] == "trained":
            _upgrade_trained(data["model"])
        else:
            _upgrade_clustering(data["model"])
    return data
