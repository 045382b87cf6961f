"""The Study: every choice a user made, frozen and validated, and its TOML file."""

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, Any, Final, Literal, Self, TypeVar

from pydantic import Field, ValidationError, create_model, field_validator, model_validator

from core.base.cache import digest
from core.base.errors import InputError, InvalidSetting
from core.base.notes import Length
from core.base.settings import Section, nearest
from core.facies.scheme import Pick, Scheme
from core.facies.settings import FaciesSettings
from core.files.contents import Answers, Kind
from core.files.kinds import KINDS
from core.models.settings import AlgorithmName, ModelSettings, ScanSettings
from core.petrophysics.contacts import Contact
from core.petrophysics.pay_settings import PaySettings, PermeabilitySettings
from core.prepare.recipe.settings import FeatureSettings, ResolutionSettings
from core.prepare.steps.settings import PrepareSettings
from core.prepare.zone_settings import ZoneSettings
from core.stats.settings import DiscriminantSettings
from core.study.field_settings import FieldSettings
from core.study.refusals import refusal
from core.vsp.settings import VspSettings
from core.wells.photos import DescribedBed, Photo
from core.wells.top_picks import TopPick

FORMAT: Final = 2


Choice = bool | float | str | tuple[str, ...]


class _WellKeys(Section):
    """One well: its files and the part it plays. `targets` are core classes that a model ought to find.

    `id` is how the study and its scenarios know that they mean the same well, whatever each calls it. Each of the
    `KINDS` of data is a key that names a file; those that the code asks for by name are declared here.
    """

    id: str | None = Field(None, pattern=r"^[\w-]{1,40}$")
    name: str | None = Field(None, min_length=1)
    logs: tuple[str, ...] = Field(min_length=1)
    role: Literal["fit", "predict"] = "fit"
    top_m: float | None = None
    base_m: float | None = None
    core: str | tuple[str, ...] | None = None
    core_curve: str | None = None
    core_shift_m: float = 0.0
    elevation_m: float | None = Field(None, ge=-3000, le=9000)
    top_picks: tuple[TopPick, ...] = Field((), max_length=1000)
    plugs: str | tuple[str, ...] | None = None
    photos: tuple[Photo, ...] = Field((), max_length=5000)
    described: tuple[DescribedBed, ...] = Field((), max_length=2000)
    tops: str | None = None
    vsp: str | None = None
    velocity_model: str | None = None
    targets: tuple[str, ...] = ()
    picks: tuple[Pick, ...] = ()

    @field_validator("logs", "photos", mode="before")
    @classmethod
    def _one_or_many(cls, files: Any) -> Any:
        return () if files is None else [files] if isinstance(files, str | dict) else files

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.top_m is not None and self.base_m is not None and self.top_m >= self.base_m:
            top, base = Length(self.top_m, "g"), Length(self.base_m, "g")
            raise InvalidSetting("the top (", top, ") must lie above the base (", base, ").")
        if self.core and self.core_curve:
            raise ValueError("give core or core_curve, not both")
        return self

    @property
    def is_described(self) -> bool:
        """Whether the well has classes of core: from a file, from a curve, or described on its photographs."""
        return bool(self.core or self.core_curve or self.described)

    @property
    def is_cored(self) -> bool:
        """Whether the well has a core description, or anything that was measured on core."""
        return self.is_described or any(KINDS[kind].on_core for kind, _ in self.files())

    def files(self) -> list[tuple[Kind, str]]:
        """Each file that the well names, with what it is."""
        named = ((kind, getattr(self, kind) or ()) for kind in KINDS)
        return [(kind, path_in(each)) for kind, own in named for each in ([own] if isinstance(own, str) else own)]


def path_in(item: str | Photo | dict[str, Any]) -> str:
    """The path in one item of a well's list of files, which may be a table with further keys."""
    return item if isinstance(item, str) else item["file"] if isinstance(item, dict) else item.file


def _moved(named: Any, move: Callable[[str], str]) -> Any:
    """What a well has under one kind of data, with each path passed through `move`."""
    if isinstance(named, tuple):
        return tuple(_moved(each, move) for each in named)
    return move(named) if isinstance(named, str) else named.model_copy(update={"file": move(named.file)})


if TYPE_CHECKING:
    WellEntry = _WellKeys
else:
    WellEntry = create_model(
        "WellEntry",
        __base__=_WellKeys,
        **{key: (str | None, None) for key in KINDS if key not in _WellKeys.model_fields},
    )


class Scale(Section):
    """The left and right ends of a curve's track."""

    left: float
    right: float
    logarithmic: bool = False

    @model_validator(mode="after")
    def _drawable(self) -> Self:
        if self.left == self.right:
            raise ValueError("the two ends of a scale must differ")
        if self.logarithmic and min(self.left, self.right) <= 0:
            raise ValueError("both ends of a logarithmic scale must be above zero")
        return self


class DisplaySettings(Section):
    """How results are shown. Nothing here changes a facies."""

    depth_unit: Literal["m", "ft"] = "m"
    depth_reference: Literal["md", "tvd", "tvdss", "twt"] = "md"
    wavelet_hz: float = Field(30.0, ge=5, le=200)
    blocking: Literal["bed", "facies"] = "bed"
    also_show: tuple[AlgorithmName, ...] = ()
    tracks: tuple[str, ...] | None = None
    scales: dict[str, Scale] = Field(default_factory=dict)


class Study(Section):
    """Everything that decides a result. Paths are relative to the folder that the engine is given.

    `scenarios` are what-ifs that the user pinned: whole studies, each known by its `id`. `view` holds the
    tabs' own choices, such as a crossplot's axes, by the name of their control. Only the dashboard reads it.
    """

    format: Literal[2]
    id: str | None = Field(None, pattern=r"^[\w-]{1,40}$")
    title: str = Field("", max_length=200)
    author: str = Field("", max_length=200)
    wells: tuple[WellEntry, ...] = Field(min_length=1)
    imports: dict[str, Answers] = Field(default_factory=dict)
    prepare: PrepareSettings = PrepareSettings()
    zone: ZoneSettings = ZoneSettings()
    features: FeatureSettings = FeatureSettings()
    resolution: ResolutionSettings = ResolutionSettings()
    vsp: VspSettings = VspSettings()
    model: ModelSettings = ModelSettings()
    facies: FaciesSettings = FaciesSettings()
    scheme: Scheme = Scheme()
    contacts: tuple[Contact, ...] = Field((), max_length=100)
    permeability: PermeabilitySettings = PermeabilitySettings()
    pay: PaySettings = PaySettings()
    scan: ScanSettings | None = None
    discriminant: DiscriminantSettings = DiscriminantSettings()
    display: DisplaySettings = DisplaySettings()
    field: FieldSettings = FieldSettings()
    view: dict[str, Choice] = Field(default_factory=dict, max_length=500)
    scenarios: tuple["Study", ...] = ()

    @field_validator("view", mode="before")
    @classmethod
    def _chosen_only(cls, view: Any) -> Any:
        return {name: value for name, value in view.items() if value is not None} if isinstance(view, dict) else view

    @model_validator(mode="before")
    @classmethod
    def _published_means_as_given(cls, data: Any) -> Any:
        """Under the published recipe, nothing is masked or smoothed unless the study asks for it."""
        features = data.get("features") if isinstance(data, dict) else None
        if isinstance(features, dict) and features.get("recipe") == "published":
            for table, defaults in (("prepare", {"mask_impossible": False}), ("resolution", {"smoothing_m": 0.0})):
                if isinstance(data.get(table, {}), dict):
                    data = data | {table: defaults | data.get(table, {})}
        return data

    @model_validator(mode="after")
    def _picks_are_of_the_scheme(self) -> Self:
        for place, entry in enumerate(self.wells, start=1):
            for number, pick in enumerate(entry.picks, start=1):
                self.scheme.require(pick.facies, f"pick {number} of well {entry.name or place}")
        return self

    @property
    def names(self) -> list[str]:
        """The wells' names. `Engine.resolve` fills in those that the study leaves to the files."""
        return [entry.name or "" for entry in self.wells]

    @property
    def fitted(self) -> list[str]:
        """The names of the wells that the model is fitted on."""
        return [entry.name or "" for entry in self.wells if entry.role == "fit"]

    def entry(self, name: str) -> WellEntry:
        """The well of this name."""
        for entry in self.wells:
            if entry.name == name:
                return entry
        raise InputError(f"The study has no well '{name}'. {nearest(name, self.names)}")

    def identified(self) -> "Study":
        """The study with an id for each named well and each scenario that has none of its own."""
        wells = _with_ids(self.wells, lambda entry: entry.name)
        scenarios = tuple(
            scenario.model_copy(update={"wells": _matched(scenario.wells, wells)}) for scenario in self.scenarios
        )
        return self.model_copy(
            update={"wells": wells, "scenarios": _with_ids(scenarios, lambda each: each.title or "-")}
        )

    def updated(self, changes: dict[str, Any]) -> "Study":
        """A validated copy with new values at dotted paths, such as ``{"model.k": 4, "wells.0.role": "fit"}``."""
        if len(vars(self)) < len(type(self).model_fields):
            raise TypeError("A stage sees only part of the study, which cannot be validated. Use `updated_unchecked`.")
        data = self.model_dump(mode="json")
        for path, value in changes.items():
            *parents, leaf = path.split(".")
            table: Any = data
            try:
                for key in parents:
                    place = int(key) if isinstance(table, list) else key
                    if table[place] is None:
                        # An optional table, such as [scan], begins with its first key.
                        table[place] = {}
                    table = table[place]
                table[int(leaf) if isinstance(table, list) else leaf] = value
            except (LookupError, ValueError, TypeError):
                known = nearest(key, list(table)) if isinstance(table, dict) else "Lists count from 0."
                raise InputError(f"the study has no such key. {known}", setting=path) from None
        return parse_study(data)

    def updated_unchecked(self, changes: dict[str, Any]) -> "Study":
        """A copy with values that are known to be valid, at paths such as "model.k". It is quicker than `updated`."""
        tables: dict[str, Any] = {}
        for path, value in changes.items():
            table, _, key = path.partition(".")
            tables[table] = tables.get(table, getattr(self, table)).model_copy(update={key: value}) if key else value
        return self.model_copy(update=tables)

    def with_algorithm(self, key: str) -> "Study":
        """The study with this registered algorithm."""
        return self if key == self.model.algorithm else self.updated_unchecked({"model.algorithm": key})

    def with_paths(self, move: Callable[[str], str]) -> "Study":
        """A copy in which every file path has been passed through `move`."""
        wells = []
        for entry in self.wells:
            named = {kind: getattr(entry, kind) for kind, _ in entry.files()}
            wells.append(entry.model_copy(update={kind: _moved(own, move) for kind, own in named.items()}))
        used = {path for entry in self.wells for _, path in entry.files()}
        imports = {move(path): answers for path, answers in self.imports.items() if path in used}
        scenarios = tuple(scenario.with_paths(move) for scenario in self.scenarios)
        return self.model_copy(update={"wells": tuple(wells), "imports": imports, "scenarios": scenarios})

    def paths(self) -> set[str]:
        """Every file that the study or its scenarios name."""
        own = {path for entry in self.wells for _, path in entry.files()}
        return own.union(*(scenario.paths() for scenario in self.scenarios))


Identified = TypeVar("Identified", WellEntry, Study)


def _with_ids(items: tuple[Identified, ...], name_of: Callable[[Identified], str | None]) -> tuple[Identified, ...]:
    """Each named item with an id unlike the others'. A new one follows from the name, so it is the same each time."""
    reserved, seen, found = {item.id for item in items}, set[str | None](), []
    for item in items:
        if (name := name_of(item)) and (item.id is None or item.id in seen):
            fresh = next(each for copy in count() if (each := digest(name, copy)[:8]) not in reserved)
            reserved.add(fresh)
            item = item.model_copy(update={"id": fresh})
        seen.add(item.id)
        found.append(item)
    return tuple(found)


def _matched(pinned: tuple[WellEntry, ...], present: tuple[WellEntry, ...]) -> tuple[WellEntry, ...]:
    """A scenario's wells. One with no id is the present well of its name or, failing that, the one with its logs."""

    def identify(entry: WellEntry) -> WellEntry:
        if entry.id:
            return entry
        same = [each for each in present if each.name == entry.name]
        same = same or [
            each for each in present if each.logs == entry.logs and all(each.name != o.name for o in pinned)
        ]
        return entry.model_copy(update={"id": same[0].id}) if len(same) == 1 else entry

    return _with_ids(tuple(map(identify, pinned)), lambda entry: entry.name)


def _with_own_curves(study: Study) -> Study:
    """Preparation reads no `[pay]`, so its steps are given the user's own curves from there."""
    prepare = study.prepare.with_own_curves(study.pay.own_curves())
    return study.model_copy(update={"prepare": prepare, "scenarios": tuple(map(_with_own_curves, study.scenarios))})


def parse_study(data: Any, source: str = "") -> Study:
    """Validate a study's tables. `source` names the file in a refusal."""
    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise InputError(f"format {data['format']} is newer than this release reads. Update FaciesLab.", file=source)
    try:
        return _with_own_curves(Study.model_validate(data)).identified()
    except ValidationError as error:
        raise refusal(error, data, source) from None
