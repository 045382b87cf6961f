"""What each step does to a well's curves."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from core.base.arrays import Bools, Floats
from core.base.errors import InputError
from core.base.expressions import parse
from core.base.notes import Length, Note
from core.base.settings import nearest
from core.petrophysics.gauge import gauge
from core.petrophysics.own_curves import own_curve
from core.petrophysics.permeability_model import log_columns
from core.petrophysics.rock.reading import RockReading
from core.petrophysics.volume_settings import VolumeSettings
from core.petrophysics.volumes import compute_volumes
from core.prepare.derived import with_derived
from core.prepare.steps import settings as steps
from core.prepare.steps.outliers import even_scale, flat_lines, is_logarithmic, spikes
from core.prepare.steps.rebuild import filled, fit_rebuilding
from core.prepare.steps.surroundings import around
from core.wells.formations import in_formations, unknown_formations
from core.wells.lookup import curve_family, curve_of_family, find_curve
from core.wells.reconcile import UNSETTLED, impossible
from core.wells.resample import holds_codes, resample, within
from core.wells.splice import copied_from, overlay, run_copy
from core.wells.units import factor_between
from core.wells.well import Curve, CurveSet, Well

PAD_FAMILIES = ("density", "neutron", "photoelectric", "flushed")
LARGEST_USUAL_CORRECTION = 0.5
FEWEST_FOR_PERCENTILES = 20

Edit = tuple[list[Curve], str | Note]
"""The curves that a step changed or created, and a sentence, with no full stop, that says what it did."""


class NotApplicable(InputError):
    """The well lacks what the step needs. A step for all wells passes over it; one for this well is refused."""


def named_curve(logs: CurveSet, name: str, *, by_family: bool) -> Curve:
    """The curve of this name in any case. With `by_family`, another well's name for it will do."""
    curve = find_curve(logs, name)
    if curve is None or not (by_family or curve.mnemonic.upper() == name.upper()):
        raise NotApplicable(f"there is no curve '{name}'. {nearest(name, list(logs.curves))}")
    return curve


def edit(well: Well, step: steps.Correction | steps.Formula | steps.Rebuild) -> Edit:
    """Apply one step to a well whose curves are in their families' units."""
    logs = well.logs
    if isinstance(step, steps.Normalise):
        return _normalise(well, step)
    inside = within(logs.depth_m, step.top_m, step.base_m)
    if not inside.any():
        raise NotApplicable("there are no logs between its top and base. Change them.")
    match step:
        case steps.PreferRun():
            return _prefer_run(logs, step, inside)
        case steps.Splice():
            return _splice(logs, step, inside)
        case steps.DepthShift():
            shifted = [_shifted(logs.depth_m, curve, step.shift_m, inside) for curve in _curves(logs, step)]
            return shifted, Note.of(f"Shifted {_listed(shifted)} by ", Length(step.shift_m, "+.4g"))
        case steps.Mask():
            return _masked([(curve, inside & _beyond(curve.values, step)) for curve in _curves(logs, step)], "values")
        case steps.Despike():
            found = [(each, spikes(logs.depth_m, each, step.window_m, step.threshold)) for each in _curves(logs, step)]
            return _masked([(curve, inside & bad) for curve, bad in found], "spikes")
        case steps.FlatLines():
            found = [(each, flat_lines(logs.depth_m, each.values, step.longer_than_m)) for each in _curves(logs, step)]
            return _masked([(curve, inside & bad) for curve, bad in found], "values on flat lines")
        case steps.BadHole():
            bad, tests = _bad_hole(logs, step)
            return _masked([(curve, inside & bad) for curve in _curves(logs, step)], f"bad hole {tests}")
        case steps.GainOffset():
            curve = _measured(logs, step.curve, step)
            values = np.where(inside, curve.values * step.gain + step.offset, curve.values)
            return [replace(curve, values=values)], f"Corrected {curve.mnemonic}: × {step.gain:g} {step.offset:+g}"
        case steps.Chart():
            return _chart(logs, step, inside)
        case steps.Formula():
            return _formula(logs, step, inside)
        case steps.Rebuild():
            return _rebuild(logs, step, inside)


def normalising_values(well: Well, curve: Curve, formations: tuple[str, ...]) -> Floats:
    """The values whose percentiles a normalisation moves, on the scale on which it moves them."""
    values = even_scale(curve)
    if formations:
        if well.tops is None or len(unknown_formations(well.tops, formations)) == len(formations):
            raise NotApplicable(f"its tops do not hold {' or '.join(formations)}. Choose other formations.")
        values = values[in_formations(well.logs.depth_m, well.tops, formations)]
    return values[np.isfinite(values)]


def _curves(
    logs: CurveSet, step: steps.DepthShift | steps.Mask | steps.Despike | steps.FlatLines | steps.BadHole
) -> list[Curve]:
    """The curves that the step names and the well has; with none named, those that suit the step."""
    if step.curves:
        held = [name for name in step.curves if step.well or find_curve(logs, name)] or step.curves
        named = [named_curve(logs, name, by_family=step.well is None) for name in held]
        return list({curve.mnemonic: curve for curve in named}.values())
    return [
        curve
        for name, curve in logs.curves.items()
        if (family := curve_family(curve))
        and (family.key in PAD_FAMILIES if isinstance(step, steps.BadHole) else family.role == "rock")
        and not (curve.classes or copied_from(name))
    ]


def _measured(logs: CurveSet, name: str, step: steps.BaseStep) -> Curve:
    curve = named_curve(logs, name, by_family=step.well is None)
    if curve.classes:
        raise NotApplicable(f"{curve.mnemonic} holds classes, not measurements. Choose another curve.")
    return curve


def _listed(curves: list[Curve]) -> str:
    return ", ".join(curve.mnemonic for curve in curves)


def _only(curve: Curve, kept: Bools) -> Curve:
    return replace(curve, values=np.where(kept, curve.values, np.nan))


def _masked(found: list[tuple[Curve, Bools]], what: str) -> Edit:
    hits = {curve.mnemonic: bad[np.isfinite(curve.values)] for curve, bad in found}
    listed = ", ".join(
        f"{hit.sum():,} of {name}" + (f" ({hit.mean():.0%})" if hit.mean() >= 0.01 else "")
        for name, hit in hits.items()
        if hit.any()
    )
    return [_only(curve, ~bad) for curve, bad in found], f"Masked {what}: {listed or 'none'}"


def _beyond(values: Floats, step: steps.Mask) -> Bools:
    if step.below is None and step.above is None:
        return np.ones(len(values), dtype=bool)
    return ~within(values, step.below, step.above)


def _shifted(depth_m: Floats, curve: Curve, shift_m: float, inside: Bools) -> Curve:
    moved = resample(depth_m, _only(curve, inside).values, depth_m - shift_m, nearest=holds_codes(curve))
    landed = within(depth_m - shift_m, *depth_m[inside][[0, -1]]) | np.isfinite(moved)
    return replace(curve, values=np.where(inside | landed, moved, curve.values))


def _prefer_run(logs: CurveSet, step: steps.PreferRun, inside: Bools) -> Edit:
    shared = [origin[0] for name in logs.curves if (origin := copied_from(name)) and origin[1] == step.run]
    names = [named_curve(logs, name, by_family=False).mnemonic for name in step.curves] or shared
    if not names or not set(names) <= set(shared):
        missing = " or ".join(name for name in names if name not in shared) or "curve"
        raise NotApplicable(f"run {step.run} shares no {missing} with another run. Runs count from 1, in file order.")
    taken = []
    for name in names:
        preferred = overlay(_only(logs.curves[run_copy(name, step.run)], inside), logs.curves[name])
        taken.append(replace(logs.curves[name], values=preferred.values, classes=preferred.classes))
    return taken, f"Took {_listed(taken)} from run {step.run} where it has values"


def _splice(logs: CurveSet, step: steps.Splice, inside: Bools) -> Edit:
    curve = named_curve(logs, step.curve, by_family=step.well is None)
    source = _only(named_curve(logs, step.source, by_family=False), inside)
    factor = 1.0 if source.unit.casefold() == curve.unit.casefold() else factor_between(source.unit, curve.unit)
    if source.mnemonic == curve.mnemonic:
        raise NotApplicable(f"{curve.mnemonic} cannot be spliced into itself. Choose another source.")
    if bool(source.classes) != bool(curve.classes) or (factor is None and source.unit and curve.unit):
        raise NotApplicable(f"{source.mnemonic} is not in a unit that converts to {curve.mnemonic}'s. Choose another.")
    source = replace(source, values=source.values * (factor or 1.0))
    spliced = overlay(curve, source) if step.gaps_only else overlay(source, curve)
    count = int((np.isfinite(source.values) & (np.isnan(curve.values) | (not step.gaps_only))).sum())
    done = f"Spliced {source.mnemonic} into {curve.mnemonic} at {count:,} of {len(inside):,} depths"
    return [replace(curve, values=spliced.values, classes=spliced.classes)], done


def _bad_hole(logs: CurveSet, step: steps.BadHole) -> tuple[Bools, str]:
    """Where the hole is bad, and a clause that says by which tests."""

    def reading(key: str) -> Floats | None:
        curve = curve_of_family(logs, key)
        return curve.values if curve and curve.unit != UNSETTLED else None

    bad, used, lacking = np.zeros(len(logs.depth_m), dtype=bool), [], []
    caliper, correction = reading("caliper"), reading("density_correction")
    bit = reading("bit") if step.bit_size_in is None else step.bit_size_in
    if step.use_caliper and caliper is not None:
        bad |= caliper - (gauge(logs.depth_m, caliper) if bit is None else bit) > step.washout_in
        used.append("caliper against its own low readings, with no bit size," if bit is None else "caliper")
    elif step.use_caliper:
        lacking.append("there is no caliper")
    if step.use_correction and correction is None:
        lacking.append("there is no density correction")
    elif step.use_correction and correction is not None:
        if np.nanmedian(np.abs(correction)) > LARGEST_USUAL_CORRECTION:
            lacking.append("the density correction curve holds values too large to be one")
        else:
            bad |= np.abs(correction) > step.correction_g_cm3
            used.append("density correction")
    if not used:
        raise NotApplicable(f"{'; '.join(lacking)}.")
    return bad, f"by {' and '.join(used)}".rstrip(",") + "".join(f" ({each})" for each in lacking)


def _chart(logs: CurveSet, step: steps.Chart, inside: Bools) -> Edit:
    curve, against = _measured(logs, step.curve, step), _measured(logs, step.against, step)
    at, factors = np.array(step.points).T
    wanted = inside & np.isfinite(curve.values)
    read = wanted & np.isfinite(against.values)
    values = np.where(read, curve.values * np.interp(against.values, at, factors), curve.values)
    done = f"Corrected {int(read.sum()):,} values of {curve.mnemonic} against {against.mnemonic}"
    if off_chart := int((read & ~within(against.values, at[0], at[-1])).sum()):
        done += f"; {off_chart:,} lie off the chart and took the factor at its end"
    if unread := int((wanted & ~read).sum()):
        done += f"; {unread:,} have no {against.mnemonic} and are unchanged"
    return [replace(curve, values=values)], done


def named_curves(logs: CurveSet, names: Iterable[str]) -> dict[str, Floats]:
    """The values for each name of an expression. Two names never get one curve, as RILD - RDEP would then be 0."""
    found: dict[str, Floats] = {}
    taken: dict[str, str] = {}
    for name in names:
        curve = named_curve(logs, name, by_family=True)
        if (other := taken.setdefault(curve.mnemonic, name)).upper() != name.upper():
            lacking = other if name.upper() == curve.mnemonic.upper() else name
            raise NotApplicable(f"there is no curve '{lacking}', and {curve.mnemonic} cannot stand for two curves.")
        found[name] = curve.values
    return found


def evaluate(logs: CurveSet, expression: str) -> Floats:
    """An expression at each depth. It can name derived curves, and a curve by another well's name for it."""
    parsed, logs = parse(expression), with_derived(logs)
    curves = named_curves(logs, parsed.names)
    return parsed.evaluate(curves, len(logs.depth_m), lambda values: around(logs.depth_m, values))


def _formula(logs: CurveSet, step: steps.Formula, inside: Bools) -> Edit:
    old = next((curve for name, curve in logs.curves.items() if name.upper() == step.name.upper()), None)
    if old and old.classes:
        raise NotApplicable(f"{old.mnemonic} holds classes, not measurements. Choose another name.")
    old = old or Curve(step.name, step.unit, np.full(len(inside), np.nan), step.expression)
    if step.unit not in ("", old.unit) and factor_between(step.unit, old.unit) is None:
        raise NotApplicable(
            f"{old.mnemonic} exists, in a unit that {step.unit} does not convert to. Choose another name."
        )
    values = evaluate(logs, step.expression) * (factor_between(step.unit, old.unit) or 1)
    done = f"Computed {old.mnemonic} = {step.expression} at {int(np.isfinite(values[inside]).sum()):,} depths"
    return [replace(old, values=np.where(inside, values, old.values))], done


def add_volumes(well: Well, step: steps.AddVolumes, rock: RockReading) -> Edit:
    """The volumes step, on a well whose rock has been read."""
    logs = well.logs
    own = {str(key): own_curve(logs, name, key)[0] for key, name in step.own_curves.items()}
    found = compute_volumes(well, rock, step.parameters or VolumeSettings(), own=own)
    curves = found.curves()
    if step.permeability:
        columns = log_columns(logs, found)
        values = step.permeability.estimate(columns, np.full(len(columns), -1)).value
        curves.append(Curve(steps.PERMEABILITY_CURVE, "mD", values, "Permeability from logs", family="permeability"))
    curves = [curve for curve in curves if np.isfinite(curve.values).any()]
    if not curves:
        raise NotApplicable(found.notes[0] if found.notes else "the logs give no shale volume or porosity.")
    return curves, f"Computed {_listed(curves)}"


def _rebuild(logs: CurveSet, step: steps.Rebuild, inside: Bools) -> Edit:
    old = find_curve(logs, step.curve)
    if old and old.classes:
        raise NotApplicable(f"{old.mnemonic} holds classes, not measurements. Choose another curve.")
    expression, score = step.expression, step.blind_r_squared
    if expression is None:
        try:
            fit = fit_rebuilding([logs], step.curve, logs)
            expression, score = fit.expression, fit.far.r_squared
        except InputError as error:
            raise NotApplicable(error.note) from None
    curves = filled(logs, step.curve, np.where(inside, evaluate(logs, expression), np.nan))
    count = int(np.nansum(curves[-1].values))
    done = f"{curves[0].mnemonic} is synthetic at {count:,} depths, from {', '.join(parse(expression).names)}"
    return curves, done if score is None else f"{done}. Far from measured values, its blind R² is {score:.2f}"


def _normalise(well: Well, step: steps.Normalise) -> Edit:
    curve = _measured(well.logs, step.curve, step)
    sample, logarithmic = normalising_values(well, curve, step.formations), is_logarithmic(curve)
    if logarithmic and step.low <= 0:
        raise InputError(f"{curve.mnemonic} is normalised by its logarithm, so low must be above 0.")
    if len(sample) < FEWEST_FOR_PERCENTILES:
        raise NotApplicable(f"{curve.mnemonic} has {len(sample)} values there, too few to take percentiles of.")
    own = np.percentile(sample, [step.low_percentile, step.high_percentile])
    goal = np.log10([step.low, step.high]) if logarithmic else np.array([step.low, step.high])
    if step.method == "stretch" and own[0] == own[1]:
        raise NotApplicable(f"{curve.mnemonic} is flat between its percentiles and cannot be stretched. Use shift.")
    gain = np.ptp(goal) / np.ptp(own) if step.method == "stretch" else 1.0
    values = (even_scale(curve) - own.mean()) * gain + goal.mean()
    low, high = 10**own if logarithmic else own
    done = f"Normalised {curve.mnemonic}, whose percentiles were {low:.4g} and {high:.4g}, with a gain of {gain:.3g}"
    if logarithmic:
        return [replace(curve, values=10**values)], done
    family = curve_family(curve)
    if family and family.possible and curve.unit == family.unit:
        least, most = family.possible
        if ((values < least) | (values > most))[~impossible(curve)].any():
            values = -_kept_above(-_kept_above(values, least, step.low), -most, -step.high)
            done += ". Its tail was compressed, to keep every value physically possible"
    return [replace(curve, values=values)], done


def _kept_above(values: Floats, floor: float, knee: float) -> Floats:
    """If any value lies below the floor, those below the knee bend smoothly towards the floor, and keep their order.

    >>> _kept_above(np.array([-20.0, 0, 20, 50]), 0, 20).round(1).tolist()
    [2.7, 7.4, 20.0, 50.0]
    """
    if knee <= floor or not (values < floor).any():
        return np.maximum(values, floor)
    bent = floor + (knee - floor) * np.exp(np.minimum(values - knee, 0) / (knee - floor))
    return np.where(values < knee, bent, values)
