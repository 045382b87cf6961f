"""The study's `[prepare.rock]` table: the user's changes to the model of rock and fluid."""

from typing import Annotated, Any, Literal, Self, get_args

import msgspec
from pydantic import Field, field_validator, model_validator

from core.base.settings import Section
from core.petrophysics.rock.catalogue import ROCKS, Catalogue, Component, RockName

OptionalMineral = Literal["calcite", "dolomite", "anhydrite", "halite", "coal"]
OPTIONAL_MINERALS = get_args(OptionalMineral)
Rocks = Annotated[tuple[RockName, ...], Field(min_length=1)]


class EndPointEdit(Section):
    """The readings of a pure mineral or fluid, in place of the usual ones."""

    gamma: float | None = Field(None, ge=0, le=1000, title="Gamma ray")
    density: float | None = Field(None, ge=0.01, le=5)
    neutron: float | None = Field(None, ge=-0.15, le=1.2)
    sonic: float | None = Field(None, ge=35, le=700, title="Slowness")
    photoelectric: float | None = Field(None, ge=0, le=30, title="Photoelectric factor")


class FormationRocks(Section):
    """The only rocks that a formation can hold."""

    formation: str = Field(min_length=1)
    rocks: Rocks


class RockSettings(Section):
    """With nothing set, every rock is allowed everywhere, under textbook end points.

    Attributes
    ----------
    without
        Minerals that the wells do not hold. The rocks that are made of them go too.
    odds
        A factor on how common each rock is taken to be.
    """

    end_points: dict[Component, EndPointEdit] = Field(default_factory=dict)
    without: tuple[OptionalMineral, ...] = Field((), title="Minerals left out")
    rocks: Rocks = Field(ROCKS, title="Rocks allowed")
    formations: tuple[FormationRocks, ...] = Field((), max_length=200)
    odds: dict[RockName, Annotated[float, Field(ge=0.01, le=100)]] = Field(default_factory=dict)

    @field_validator("end_points", mode="after")
    @classmethod
    def _given_only(cls, edits: dict[Component, EndPointEdit]) -> Any:
        return {name: edit for name, edit in edits.items() if edit != EndPointEdit()}

    @model_validator(mode="after")
    def _leaves_a_rock(self) -> Self:
        made_of = {"limestone": "calcite", "marl": "calcite"}
        for rocks in (self.rocks, *(each.rocks for each in self.formations)):
            if all(made_of.get(rock, rock) in self.without for rock in rocks):
                raise ValueError(f"{' and '.join(rocks)} cannot be made without {' and '.join(self.without)}")
        return self

    def applied_to(self, catalogue: Catalogue) -> Catalogue:
        """A catalogue with these end points, and without the minerals that are left out."""
        replace = msgspec.structs.replace
        edits = {name: edit.model_dump(exclude_none=True) for name, edit in self.end_points.items()}
        return replace(
            catalogue,
            end_points={name: replace(each, **edits.get(name, {})) for name, each in catalogue.end_points.items()},
            mixtures=tuple(
                replace(each, grains={name: ends for name, ends in each.grains.items() if name not in self.without})
                for each in catalogue.mixtures
                if next(iter(each.grains)) not in self.without
            ),
        )
