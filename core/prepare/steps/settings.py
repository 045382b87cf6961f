"""The study's `[prepare]` table: splices, shifts, masks and corrections, applied in the order given."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, field_validator, model_validator

from core.base.expressions import ExpressionText, parse
from core.base.settings import Section, nearest
from core.petrophysics.permeability_model import PermeabilityModel
from core.petrophysics.rock.settings import RockSettings
from core.petrophysics.rock_types import RockTypeSettings
from core.petrophysics.volume_settings import OwnCurve, VolumeSettings
from core.petrophysics.volumes import VOLUME_CURVES
from core.wells.names import same_well

LARGEST_SHIFT_M = 1000
SPIKE_WINDOW_M = 1.0
SPIKE_THRESHOLD = 6.0
SHORTEST_FLAT_M = 3.0
PERMEABILITY_CURVE = "PERM_CALC"

Names = Annotated[tuple[str, ...], BeforeValidator(lambda names: [names] if isinstance(names, str) else names)]
Shift = Annotated[float, Field(ge=-LARGEST_SHIFT_M, le=LARGEST_SHIFT_M)]


class BaseStep(Section):
    """A step for one well or, with no `well`, for every well that has its curves."""

    kind: str
    enabled: bool = True
    well: str | None = None

    def acts_on(self, name: str) -> bool:
        """Whether this is a step for the well of this name, were it switched on."""
        return self.well is None or same_well(self.well, name)

    def named_curves(self) -> tuple[str, ...]:
        """Every curve that the step reads."""
        single = (getattr(self, key, None) for key in ("curve", "source", "against"))
        return (*getattr(self, "curves", ()), *(name for name in single if name))

    def created_curves(self) -> tuple[str, ...]:
        """The curves that the step adds to a well, for later steps to name."""
        return ()


class IntervalStep(BaseStep):
    """A step that acts between two depths. An end that is left out is the end of the well."""

    top_m: float | None = None
    base_m: float | None = None

    @model_validator(mode="after")
    def _top_above_base(self) -> Self:
        if self.top_m is not None and self.base_m is not None and self.top_m >= self.base_m:
            raise ValueError("the top must lie above the base")
        return self


class PreferRun(IntervalStep):
    """Where logging runs overlap, this one wins. Runs count from 1 in the order of the well's `logs`."""

    kind: Literal["prefer_run"] = "prefer_run"
    well: str
    run: int = Field(ge=1)
    curves: Names = ()


class Splice(IntervalStep):
    """Values of `source` go into `curve`: into its gaps alone, or in its place wherever `source` has values."""

    kind: Literal["splice"] = "splice"
    curve: str
    source: str
    gaps_only: bool = True


class DepthShift(IntervalStep):
    """The curves' values in the interval move down by `shift_m`."""

    kind: Literal["depth_shift"] = "depth_shift"
    curves: Names = Field(min_length=1)
    shift_m: Shift


class CoreShift(IntervalStep):
    """Core, plugs and core gamma in the interval move down by `shift_m`, in place of the well's own shift.

    The interval is in core depths as the files give them.
    """

    kind: Literal["core_shift"] = "core_shift"
    well: str
    shift_m: Shift


class Mask(IntervalStep):
    """Masks values below `below` or above `above`; with neither, all values in the interval."""

    kind: Literal["mask"] = "mask"
    curves: Names = Field(min_length=1)
    below: float | None = None
    above: float | None = None

    @model_validator(mode="after")
    def _leaves_something(self) -> Self:
        if self.below is not None and self.above is not None and self.below >= self.above:
            raise ValueError(f"masking below {self.below:g} and above {self.above:g} leaves nothing. Swap them")
        if (self.below, self.above, self.top_m, self.base_m) == (None,) * 4:
            raise ValueError("give a limit or a depth interval to mask")
        return self


class Despike(IntervalStep):
    """Masks values more than `threshold` robust deviations from the running median. With no curves, all rock logs."""

    kind: Literal["despike"] = "despike"
    curves: Names = ()
    window_m: float = Field(SPIKE_WINDOW_M, gt=0, le=20)
    threshold: float = Field(SPIKE_THRESHOLD, ge=1, le=100)


class FlatLines(IntervalStep):
    """Masks stretches of one repeated value. With no curves, all rock logs."""

    kind: Literal["flat_lines"] = "flat_lines"
    curves: Names = ()
    longer_than_m: float = Field(SHORTEST_FLAT_M, gt=0)


class BadHole(IntervalStep):
    """Masks where the hole is washed out or the density correction is large. With no curves, the pad tools' logs."""

    kind: Literal["bad_hole"] = "bad_hole"
    curves: Names = ()
    use_caliper: bool = True
    washout_in: float = Field(2.0, gt=0)
    bit_size_in: float | None = Field(None, ge=1, le=50)
    use_correction: bool = True
    correction_g_cm3: float = Field(0.15, gt=0)

    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        if not (self.use_caliper or self.use_correction):
            raise ValueError("use the caliper, the density correction or both")
        return self


class GainOffset(IntervalStep):
    """value × gain + offset, in the unit of the prepared curve."""

    kind: Literal["gain_offset"] = "gain_offset"
    curve: str
    gain: float = Field(1.0, ge=-1e9, le=1e9)
    offset: float = Field(0.0, ge=-1e9, le=1e9)

    @field_validator("gain")
    @classmethod
    def _keeps_the_curve(cls, gain: float) -> float:
        if gain == 0:
            raise ValueError("a gain of 0 would flatten the curve. Use 1 for no gain")
        return gain


class Chart(IntervalStep):
    """Multiplies `curve` by a factor read from `points`, pairs of (value of `against`, factor)."""

    kind: Literal["chart"] = "chart"
    curve: str
    against: str
    points: tuple[tuple[float, float], ...]

    @field_validator("points")
    @classmethod
    def _one_factor_for_each_value(cls, points: tuple[tuple[float, float], ...]) -> tuple[tuple[float, float], ...]:
        if len(points) < 2:
            raise ValueError("a chart needs two points or more")
        for (value, _), (following, _) in pairwise(sorted(points)):
            if value == following:
                raise ValueError(f"the chart gives two factors at {value:g}. Keep one")
        if not all(0 < factor <= 1e9 for _, factor in points):
            raise ValueError("every factor must be above 0, and 1e9 at most")
        return tuple(sorted(points))


class Formula(IntervalStep):
    """Creates the curve `name` from an expression or, if the well has it, replaces it in the interval."""

    kind: Literal["formula"] = "formula"
    name: str = Field(pattern=r"^\S(.{0,38}\S)?$")
    expression: ExpressionText
    unit: str = Field("", max_length=40)

    def named_curves(self) -> tuple[str, ...]:
        return parse(self.expression).names

    def created_curves(self) -> tuple[str, ...]:
        return (self.name,)


class AddVolumes(BaseStep):
    """Creates shale volume, total and effective porosity and saturation, by `parameters` or else by the study's.

    With a `permeability` model it creates that too. The study keeps `own_curves` in step with those of its `[pay]`.
    """

    kind: Literal["volumes"] = "volumes"
    parameters: VolumeSettings | None = None
    permeability: PermeabilityModel | None = None
    own_curves: dict[OwnCurve, str] = Field(default_factory=dict)

    def created_curves(self) -> tuple[str, ...]:
        return (*VOLUME_CURVES, PERMEABILITY_CURVE) if self.permeability else VOLUME_CURVES


class Rebuild(IntervalStep):
    """Predicts `curve` from other logs, and fills its gaps with that. Two further curves show what is synthetic.

    With no `expression`, one is fitted in each well to the depths at which it has the curve. `blind_r_squared` is the
    expression's score far from any measured value, for the notes to repeat.
    """

    kind: Literal["rebuild"] = "rebuild"
    curve: str = Field(pattern=r"^\S(.{0,38}\S)?$")
    expression: ExpressionText | None = None
    blind_r_squared: float | None = Field(None, le=1)

    def named_curves(self) -> tuple[str, ...]:
        return parse(self.expression).names if self.expression else (self.curve,)

    def created_curves(self) -> tuple[str, ...]:
        return self.curve, f"{self.curve}_SYN", f"{self.curve}_SYN_FLAG"


class Normalise(BaseStep):
    """Moves two percentiles of each well's curve to `low` and `high`, or with "shift" only their mid-point.

    The percentiles are taken in `formations`, or else over the whole well.
    """

    kind: Literal["normalise"] = "normalise"
    curve: str
    low: float
    high: float
    method: Literal["stretch", "shift"] = "stretch"
    low_percentile: float = Field(5.0, ge=0, lt=50)
    high_percentile: float = Field(95.0, gt=50, le=100)
    formations: Names = ()

    @model_validator(mode="after")
    def _low_below_high(self) -> Self:
        if self.low >= self.high:
            raise ValueError(f"low ({self.low:g}) must be less than high ({self.high:g})")
        return self


Correction = PreferRun | Splice | DepthShift | Mask | Despike | FlatLines | BadHole | GainOffset | Chart | Normalise
CurveStep = Correction | Formula | AddVolumes | Rebuild
Step = CurveStep | CoreShift
STEPS: dict[str, type[BaseStep]] = {step.model_fields["kind"].default: step for step in get_args(Step)}


def _known_kind(step: Any) -> Any:
    if isinstance(step, dict):
        if "kind" not in step:
            raise ValueError(f"a step needs a kind. Choose from: {', '.join(STEPS)}.")
        if str(step["kind"]) not in STEPS:
            raise ValueError(f"unknown kind '{step['kind']}'. {nearest(str(step['kind']), list(STEPS))}")
    return step


class PrepareSettings(Section):
    """How loaded curves are prepared."""

    splice_runs: bool = True
    mask_impossible: bool = True
    vertical_depth: bool = True
    steps: tuple[Annotated[Step, Field(discriminator="kind"), BeforeValidator(_known_kind)], ...] = ()
    volumes: VolumeSettings = VolumeSettings()
    rock: RockSettings = RockSettings()
    rock_types: RockTypeSettings | None = None

    def with_own_curves(self, names: Mapping[OwnCurve, str]) -> "PrepareSettings":
        """These settings with the user's curves in each volumes step that has the study's parameters.

        A curve that only this step or a later one creates cannot stand in.
        """
        steps = list(self.steps)
        for place, step in enumerate(steps):
            if isinstance(step, AddVolumes) and step.parameters is None:
                later = {name.upper() for each in steps[place:] if each.enabled for name in each.created_curves()}
                own = {key: name for key, name in names.items() if name.upper() not in later}
                steps[place] = step.model_copy(update={"own_curves": own})
        return self.model_copy(update={"steps": tuple(steps)})

    def for_well(self, name: str) -> "PrepareSettings":
        """These settings with only the steps that act on this well: all that its preparation depends on.

        The volumes' parameters move into the steps that use them, so that changing one prepares no other well again.
        """
        acting = tuple(
            step.model_copy(update={"parameters": step.parameters or self.volumes})
            if isinstance(step, AddVolumes)
            else step
            for step in self.steps
            if step.enabled and step.acts_on(name)
        )
        rock = self.rock if any(isinstance(step, AddVolumes) for step in acting) else RockSettings()
        return self.model_copy(update={"steps": acting, "volumes": VolumeSettings(), "rock": rock})
