"""What the page calls each kind of step and each of its keys, in the user's depth unit."""

from components.server.lab import Scene
from core.prepare.steps.settings import Step

KINDS = {
    "despike": ("Mask spikes", "Masks values far from the running median. A very thin bed can look like a spike."),
    "flat_lines": ("Mask flat lines", "Masks stretches of one repeated value, as from a stuck tool or a filled gap."),
    "mask": ("Mask by value or depth", "Masks values past a limit or, with no limit, a whole interval such as casing."),
    "bad_hole": ("Mask bad hole", "Masks the pad tools where the hole is washed out or the density correction large."),
    "depth_shift": ("Shift curves in depth", "Moves curves onto the depths of the others."),
    "core_shift": (
        "Shift a cored run",
        "Moves the core and plugs between two core depths, in place of the well's shift.",
    ),
    "prefer_run": ("Prefer a logging run", "Where a well's runs overlap the first wins, unless this names another."),
    "splice": ("Splice two curves", "Puts the values of one curve into another, such as LWD gamma above the wireline."),
    "gain_offset": ("Gain and offset", "An environmental or calibration correction: value × gain + offset."),
    "chart": ("Correct from a chart", "Multiplies a curve by a factor that depends on another, such as the caliper."),
    "normalise": (
        "Normalise wells",
        "Lines up a curve's percentiles. The wells must hold the same rocks there.",
    ),
    "formula": (
        "Compute a curve",
        "Makes a curve from a formula. It can be drawn, clustered and exported like any other.",
    ),
    "volumes": (
        "Add shale volume, porosity, Sw",
        "Makes curves of them, to draw, cluster or use in formulas. Their parameters are on the Reservoir page.",
    ),
    "rebuild": (
        "Rebuild a log",
        "Fills a curve's gaps from other logs, marked as synthetic. With no formula, one is fitted in each well.",
    ),
}

KEYS = {
    "well": ("Applies to", "One well, or all. A step for all wells also acts on those that a saved model labels."),
    "name": ("New curve", "Its name. A curve that has this name already is replaced between the top and the base."),
    "expression": ("Formula", "Curves, numbers, + − * / ^, and abs, sqrt, exp, ln, log10, min, max, clip and where."),
    "unit": (
        "Unit",
        "The unit of the result. Curves are read in the units of the tracks, but in metres and m/s.",
    ),
    "curves": ("Curves", "The curves that the step changes."),
    "curve": ("Curve", "The curve that the step changes."),
    "source": ("Take values from", "The curve that gives the values. Its unit is converted."),
    "gaps_only": ("Fill gaps only", "Off: the source replaces the curve wherever it has values."),
    "run": ("Run that wins", "The logging run whose values are used where runs overlap."),
    "shift_m": ("Shift, down positive", "Added to the depths: a positive shift moves them deeper."),
    "below": ("Mask below", "Smaller values are masked. In the unit that the track shows."),
    "above": ("Mask above", "Larger values are masked. In the unit that the track shows."),
    "window_m": ("Window", "The length over which the running median is taken; five samples at least."),
    "threshold": ("Threshold", "How many robust deviations from the median make a spike. Lower masks more."),
    "longer_than_m": ("Longer than", "Shorter stretches of one value are left."),
    "use_caliper": ("By caliper", "Mask where the caliper exceeds the bit size by more than the washout."),
    "washout_in": ("Washout (in)", "How far the caliper may exceed the bit size, in inches."),
    "bit_size_in": (
        "Bit size (in)",
        "Left empty, it is the well's bit size curve, or else the caliper's low readings.",
    ),
    "use_correction": ("By density correction", "Mask where the density correction is larger than the limit."),
    "correction_g_cm3": ("Largest correction (g/cm³)", "The limit on the density correction, either way."),
    "gain": ("Gain", "The curve is multiplied by this."),
    "offset": ("Offset", "This is then added, in the unit that the track shows."),
    "against": ("Against", "The curve at whose value the chart is read."),
    "points": ("Chart: value, factor", "A point a line. Two columns can be pasted from a spreadsheet."),
    "reference": ("Reference", "The well whose percentiles become the targets. Only the two numbers are kept."),
    "low": ("Low target", "Where each well's low percentile is moved to."),
    "high": ("High target", "Where each well's high percentile is moved to."),
    "method": ("Method", "Stretch matches both percentiles; shift matches their mid-point and keeps the spread."),
    "low_percentile": ("Low percentile", "The percentile that stands for the low end, such as clean sand."),
    "high_percentile": ("High percentile", "The percentile that stands for the high end, such as shale."),
    "formations": ("Formations", "From the wells' tops."),
    "top_m": ("Top", "The step acts below this depth."),
    "base_m": ("Base", "The step acts above this depth."),
}


def summary(scene: Scene, step: Step) -> str:
    """A line that tells a step from others of its kind."""
    parts = [*(step.created_curves() or step.named_curves()), *getattr(step, "formations", ())]
    parts += [f"run {step.run}"] if step.kind == "prefer_run" else []
    if step.kind in ("depth_shift", "core_shift"):
        parts.append(f"{getattr(step, 'shift_m', 0) * scene.per_metre:+.2f} {scene.unit}")
    for word, key in (("from", "top_m"), ("to", "base_m")):
        if (depth := getattr(step, key, None)) is not None:
            parts.append(f"{word} {scene.length(depth)}")
    return " · ".join(filter(None, [step.well or "All wells", ", ".join(parts)]))
