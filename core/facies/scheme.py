"""The study's `[scheme]` table and a well's `picks`: the interpreter's own facies, and what decides where they lie."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from core.base.errors import InvalidSetting
from core.base.expressions import LONGEST, ExpressionText, parse
from core.base.notes import Length
from core.base.settings import Section
from core.wells.lithology import rock_title

LARGEST_CODE = 999_999
MOST_IN_SCHEME = 100
COLOUR = r"^#[0-9a-fA-F]{6}$"

Code = Annotated[int, Field(ge=0, le=LARGEST_CODE)]
Pattern = Literal[
    "none",
    "sand",
    "silt",
    "shale",
    "mixed",
    "marly",
    "marl",
    "limestone",
    "chalk",
    "dolomite",
    "salt",
    "anhydrite",
    "coal",
    "volcanic",
    "basement",
]


class SchemeFacies(Section):
    """One of the interpreter's facies. `core` lists the core classes that count as it.

    With no `colour` or `pattern`, it takes those of the rock that its name or its core classes indicate.
    """

    code: Code
    name: str = Field("", max_length=200)
    colour: str | None = Field(None, pattern=COLOUR)
    pattern: Pattern | None = None
    core: tuple[str, ...] = ()
    net: bool = False

    @field_validator("core", mode="before")
    @classmethod
    def _as_labels(cls, given: object) -> object:
        """A class that is a number in the core may be typed as one, and a single class needs no list."""
        items = given if isinstance(given, list | tuple) else [given]
        return [str(item) if isinstance(item, int) else item for item in items]


class Polygon(Section):
    """An outline on a crossplot of two curves or expressions. Its sides are straight on the axes as they were drawn."""

    x: ExpressionText
    y: ExpressionText
    points: tuple[tuple[float, float], ...] = Field(min_length=3, max_length=500)
    log_x: bool = False
    log_y: bool = False

    @model_validator(mode="after")
    def _drawable(self) -> Self:
        if any((self.log_x and x <= 0) or (self.log_y and y <= 0) for x, y in self.points):
            raise ValueError("on a logarithmic axis, every corner must lie above zero")
        return self


class Rule(Section):
    """The samples that meet the condition `when`, and lie inside the `polygon`, are of this facies."""

    facies: Code
    when: str | None = Field(None, max_length=LONGEST, title="Condition")
    polygon: Polygon | None = None
    enabled: bool = True

    @field_validator("when")
    @classmethod
    def _a_condition(cls, text: str | None) -> str | None:
        if text is not None and not parse(text).is_condition:
            raise ValueError(f"'{text[:80]}' is a number, not a condition. Compare it, as in RHOB < 1.9")
        return text

    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        if self.when is None and self.polygon is None:
            raise ValueError('a rule needs a condition, such as when = "RHOB < 1.9", or a polygon')
        return self

    def named_curves(self) -> tuple[str, ...]:
        """Every curve that the rule reads."""
        texts = (self.when, self.polygon.x, self.polygon.y) if self.polygon else (self.when,)
        return tuple(name for text in texts if text for name in parse(text).names)


class Body(Section):
    """The rock of one cluster: its `share` of all the rock, and depths spread through it, by well id.

    The interpreter put it in a `facies`, kept it `apart` from the scheme, or said nothing of it.
    """

    share: float = Field(ge=0, le=1)
    depths_m: dict[str, tuple[float, ...]]
    facies: Code | None = None
    apart: bool = False


class Assignment(Section):
    """The clusters of one fit as bodies of rock, by which the clusters of any other fit find their facies."""

    bodies: tuple[Body, ...] = Field(min_length=1)


class Scheme(Section):
    """The facies, the rules in the order in which they are tried, and the assignments of clusters, oldest first."""

    locked: bool = False
    facies: tuple[SchemeFacies, ...] = Field((), max_length=MOST_IN_SCHEME)
    rules: tuple[Rule, ...] = Field((), max_length=MOST_IN_SCHEME)
    assignments: tuple[Assignment, ...] = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for code, count in Counter(self.codes).items():
            if count > 1:
                raise ValueError(f"{count} facies have the code {code}. Give each its own")
        for label, count in Counter(each for facies in self.facies for each in set(map(core_key, facies.core))).items():
            if count > 1:
                raise ValueError(f"the core class '{label}' stands in {count} facies. Keep it in one")
        for number, rule in enumerate(self.rules, start=1):
            self.require(rule.facies, f"rule {number}")
        for body in (body for each in self.assignments for body in each.bodies):
            if body.facies is not None:
                self.require(body.facies, "an assignment")
        return self

    @property
    def codes(self) -> list[int]:
        return [facies.code for facies in self.facies]

    @property
    def stands_for_core(self) -> bool:
        return any(facies.core for facies in self.facies)

    @property
    def ruled_codes(self) -> set[int]:
        """The facies that the rules in use give."""
        return {rule.facies for rule in self.rules if rule.enabled}

    def require(self, code: int, user: str) -> None:
        """Refuse a code that no facies has. `user` says what gave it."""
        if code not in self.codes:
            raise ValueError(f"{user} gives facies {code}, and the scheme has no such code. Add it to scheme.facies")

    def facies_of(self, core_class: str) -> int | None:
        """The code of the facies that a core class counts as, or None."""
        keys = core_keys(core_class)
        return next((facies.code for key in keys for facies in self.facies if key in map(core_key, facies.core)), None)


def core_key(label: str) -> str:
    return label.strip().casefold()


def core_keys(core_class: str) -> tuple[str, str]:
    """What a scheme can list a core class by, whatever its case: its label, or failing that its title."""
    return core_key(core_class), core_key(rock_title(core_class))


class Pick(Section):
    """A facies given by hand to the samples from `top_m` down to, but not at, `base_m`. A later pick covers an earlier.

    One that `teaches` is also an example for the trained model.
    """

    top_m: float
    base_m: float
    facies: Code
    reason: str = Field("", max_length=500)
    teaches: bool = True

    @model_validator(mode="after")
    def _has_thickness(self) -> Self:
        if self.top_m >= self.base_m:
            top, base = Length(self.top_m, "g"), Length(self.base_m, "g")
            raise InvalidSetting("the pick's top (", top, ") must lie above its base (", base, ").")
        return self
