"""The study's `[zone]` table."""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from core.base.settings import Section
from core.wells.formations import formation_key
from core.wells.names import same_well


def k_key(formation: str) -> str:
    """How `zone.k` spells a formation: with no dot, which would part a dotted path."""
    return formation_key(formation).replace(".", "_")


class Limit(Section):
    """Narrows the zone to some formations, in one `well` or else in all."""

    formations: tuple[str, ...] = Field(min_length=1)
    well: str | None = None
    enabled: bool = True

    @field_validator("formations", mode="before")
    @classmethod
    def _one_or_many(cls, names: Any) -> Any:
        return [names] if isinstance(names, str) else names


class ZoneSettings(Section):
    """The part of every well that the study fits and shows, within the well's own `top_m` and `base_m`.

    `formations` belongs to the kind "formations", `from_top` and `to_top` to "tops", and `margin_m` to "core". Until a
    formation or a top is named, the zone is the whole well. With `separate`, each of the `formations` is clustered by
    itself, into the number of clusters that `k` gives for it or else into `model.k`. Each of the `limits`
    narrows a zone of any kind. With `fit_only`, the kind chooses only the rock that the model is fitted on.
    """

    kind: Literal["whole", "formations", "tops", "core"] = Field("whole", title="Zone")
    formations: tuple[str, ...] = ()
    from_top: str | None = None
    to_top: str | None = None
    margin_m: float = Field(15.0, ge=0, le=1000, title="Margin about the core")
    separate: bool = Field(False, title="A model for each formation")
    k: dict[str, Annotated[int, Field(ge=2, le=30)]] = Field(default_factory=dict, title="Number of facies, k")
    fit_only: bool = Field(False, title="Keep the rest of the well")
    limits: tuple[Limit, ...] = ()

    @field_validator("k", mode="before")
    @classmethod
    def _given_only(cls, counts: Any) -> Any:
        if not isinstance(counts, dict):
            return counts
        return {k_key(str(name)): count for name, count in counts.items() if count is not None}

    def limits_in(self, well: str) -> list[Limit]:
        """The limits that are switched on for this well."""
        return [each for each in self.limits if each.enabled and (each.well is None or same_well(each.well, well))]

    @property
    def modelled_apart(self) -> tuple[str, ...]:
        """The formations that each have a model of their own; none if there is one model."""
        return self.formations if self.kind == "formations" and self.separate and len(self.formations) > 1 else ()
