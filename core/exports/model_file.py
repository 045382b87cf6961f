"""`model.json`: all that is needed to give a new well the facies that the study would predict for it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Final, Literal, Self

import msgspec
import numpy as np
from pydantic import Field, ValidationError, model_validator

from core.base.arrays import Floats
from core.base.cache import file_hash
from core.base.disk import stored_name
from core.base.errors import InputError
from core.base.settings import Section
from core.engine.engine import Engine
from core.engine.wells import as_fitted
from core.exports.output import Document
from core.exports.saved_reservoir import SavedReservoir, saved_reservoir
from core.exports.summary import release
from core.facies.familiarity import Familiar, unfamiliar
from core.facies.legend import Facies, Legend
from core.facies.log import label_well
from core.facies.scheme import COLOUR, Code, Pick, Rule, Scheme, SchemeFacies
from core.files.contents import Answers
from core.migrations.models import own_marks, upgraded_model
from core.models.by_zone import ZoneModels
from core.models.interface import Model
from core.models.settings import ModelSettings
from core.models.storing import model_data, model_from_data
from core.petrophysics.contacts import Contact
from core.petrophysics.rock.kinds import FAMILIES, KINDS, RARE
from core.petrophysics.rock.reading import RockModel, read_rock
from core.prepare.recipe.features import Transform, well_features
from core.prepare.recipe.sampling import Sampled
from core.prepare.recipe.settings import ResolutionSettings
from core.prepare.steps.settings import CoreShift, PrepareSettings
from core.prepare.zone_settings import ZoneSettings
from core.study.schema import Study
from core.vsp.settings import VspSettings
from core.wells.top_picks import TopPick
from core.wells.well import Curve, CurveSet, Intervals, Well

FORMAT: Final = 2
LARGEST_MODEL_BYTES = 64 * 2**20
LANDMARK_DECIMALS = 4


class SavedTop(Section):
    """A formation in one well. With no `base_m`, it runs to the end."""

    formation: str
    top_m: float
    base_m: float | None = None


class WellHeader(Section):
    """What tells a well from another of its name, as in `Site`."""

    uwi: str = ""
    api: str = ""
    field: str = ""
    lease: str = ""


class KnownWell(Section):
    """A well of the study: its name, a `fingerprint` of each log file, what was set by hand in it and, if predicted,
    its interval. `has_tops_file` says that the `top_picks` amend a table of tops, and mean nothing without one.
    `tops` are that table's as amended, kept if the model reads formations. `filed_tops` choose the rock's levels.
    """

    name: str
    logs: tuple[str, ...]
    header: WellHeader = WellHeader()
    top_m: float | None = None
    base_m: float | None = None
    picks: tuple[Pick, ...] = ()
    elevation_m: float | None = Field(None, ge=-3000, le=9000)
    top_picks: tuple[TopPick, ...] = Field((), max_length=1000)
    has_tops_file: bool = False
    tops: tuple[SavedTop, ...] = ()
    filed_tops: tuple[SavedTop, ...] = ()


def as_intervals(tops: tuple[SavedTop, ...]) -> Intervals:
    rows = sorted(tops, key=lambda each: each.top_m)
    bases = [np.inf if each.base_m is None else each.base_m for each in rows]
    return Intervals(np.array([each.top_m for each in rows]), np.array(bases), tuple(t.formation for t in rows))


class SavedFacies(Section):
    """One facies, as in `Facies`."""

    number: int
    name: str
    colour: str = Field(pattern=COLOUR)
    lithology: str
    share: float
    code: Code
    coded: bool
    in_scheme: bool
    core: tuple[str, ...]
    pattern: str
    net: bool
    from_logs: bool
    barred: tuple[Annotated[int, Field(ge=0, lt=len(FAMILIES))], ...]


class ModelFile(Section):
    """The file's keys. `imports` holds the answers about the study's files, by the hash of each.

    `fitted_on_part` says that the model saw only a zone of its wells, though it labels all depths.
    """

    format: Literal[2]
    release: str
    title: str
    facies: tuple[SavedFacies, ...]
    facies_count: int
    facies_order: str
    facies_of_cluster: tuple[int, ...]
    facies_of_rock: tuple[int, ...]
    thinnest_bed_m: float = Field(ge=0)
    wells: tuple[KnownWell, ...]
    imports: dict[str, Answers]
    prepare: PrepareSettings
    vsp: VspSettings
    zone: ZoneSettings
    fitted_on_part: bool
    resolution: ResolutionSettings
    settings: ModelSettings
    contacts: tuple[Contact, ...]
    rock: dict[str, Any]
    transform: dict[str, Any]
    model: dict[str, Any]
    familiar: dict[str, Any]
    rules: tuple[Rule, ...]
    reservoir: SavedReservoir | None

    @model_validator(mode="after")
    def _facies_are_whole(self) -> Self:
        if [*(each.number for each in self.facies), self.facies_count + 1] != list(range(1, len(self.facies) + 2)):
            raise ValueError("a facies has been deleted, added or moved, which would shift the labels")
        return self

    @property
    def scheme(self) -> Scheme:
        """As much of the study's scheme as a well needs. `facies_of_cluster` stands for the assignments."""
        own = (each for each in self.facies if each.in_scheme)
        facies = tuple(SchemeFacies(code=each.code, name=each.name, core=each.core, net=each.net) for each in own)
        return Scheme(facies=facies, rules=self.rules)


@dataclass(frozen=True)
class SavedModel:
    """A model file that has been checked, with its numbers ready for use.

    `marks` gives a sampled well the marks that the model learned, if they are not those of its `rock`.
    """

    file: ModelFile
    transform: Transform
    model: Model
    legend: Legend
    familiar: Familiar
    rock: RockModel
    marks: Callable[[Sampled, CurveSet | None, Transform], Sampled] | None


def fingerprint(path: str, content_hash: str) -> str:
    """What tells that a file is one of the study's, wherever it now lies."""
    return f"{content_hash}/{stored_name(path)}"


def _plain(value: Any) -> Any:
    return msgspec.to_builtins(value, enc_hook=lambda numbers: numbers.tolist())


def _saved_tops(tops: Intervals | None) -> tuple[SavedTop, ...]:
    rows = zip(tops.labels, tops.top_m.tolist(), tops.base_m.tolist(), strict=True) if tops else ()
    return tuple(
        SavedTop(formation=name, top_m=top, base_m=base if base < np.inf else None) for name, top, base in rows
    )


def model_text(engine: Engine, study: Study) -> bytes:
    """The study's model as JSON, a key to a line."""
    legend, familiar = engine.legend(study), engine.familiar(study)
    hashes = {path: file_hash(engine.root / path) for path in {p for each in study.wells for _, p in each.files()}}
    by_zone = isinstance(engine.model(study), ZoneModels)
    reads_tops = bool(getattr(engine.model(study), "formations", None))
    reads_tops |= bool(study.prepare.rock.formations)
    wells = [
        KnownWell(
            name=name,
            logs=tuple(fingerprint(path, hashes[path]) for path in entry.logs),
            header=WellHeader(**{key: getattr(engine.whole(study, name).site, key) for key in WellHeader.model_fields}),
            picks=entry.picks,
            elevation_m=entry.elevation_m,
            top_picks=entry.top_picks,
            has_tops_file=entry.tops is not None,
            tops=_saved_tops(engine.whole(study, name).tops if reads_tops and entry.tops else None),
            filed_tops=_saved_tops(
                engine.filed_tops(study, name) if engine.rock_model(study).levels.by_formation else None
            ),
            **(entry.model_dump(include={"top_m", "base_m"}) if entry.role == "predict" else {}),
        )
        for name, entry in zip(study.names, study.wells, strict=True)
    ]
    steps = tuple(step for step in study.prepare.steps if step.enabled and not isinstance(step, CoreShift))
    file = ModelFile(
        format=FORMAT,
        release=release(),
        title=study.title,
        facies=tuple(SavedFacies(**{key: getattr(f, key) for key in SavedFacies.model_fields}) for f in legend.facies),
        rules=tuple(rule for rule in study.scheme.rules if rule.enabled),
        reservoir=saved_reservoir(engine, study),
        facies_count=len(legend.facies),
        facies_order=legend.order,
        facies_of_cluster=tuple(legend.numbers.tolist()),
        facies_of_rock=legend.rock_numbers,
        contacts=study.contacts,
        rock=_plain(engine.rock_model(study)),
        thinnest_bed_m=study.facies.thinnest_bed_m,
        wells=tuple(wells),
        imports={hashes[path]: answers for path, answers in study.imports.items() if path in hashes},
        prepare=study.prepare.model_copy(update={"steps": steps}),
        vsp=study.vsp,
        zone=study.zone if by_zone else ZoneSettings(limits=study.zone.limits),
        fitted_on_part=not by_zone and any(engine.zone(as_fitted(study), name) for name in study.fitted),
        resolution=study.resolution,
        settings=study.model,
        transform=_plain(engine.features(study).transform),
        model=model_data(engine.model(study)),
        familiar=_plain(Familiar(familiar.landmarks.round(LANDMARK_DECIMALS), familiar.reach)),
    )
    keys = (b'  "%s": %s' % (key.encode(), msgspec.json.encode(value)) for key, value in file.model_dump().items())
    return b"{\n" + b",\n".join(keys) + b"\n}\n"


def _floats(_: type, values: Any) -> Floats:
    array = np.array(values, dtype=float)
    if not np.isfinite(array).all():
        raise ValueError("expected numbers")
    return array


def _consistent(saved: SavedModel) -> bool:
    """Whether the parts agree in size, and label a made-up well."""
    file, transform, scaling = saved.file, saved.transform, saved.transform.scaling
    depth = np.arange(2.0)
    well = Sampled("", depth, depth - 0.5, depth + 0.5, np.ones((2, len(transform.columns))))
    features = well_features(well, transform)
    label_well(features, saved.model, saved.legend, file.thinnest_bed_m)
    unfamiliar(features.matrix, saved.familiar)
    logs = CurveSet(depth, {"GR": Curve("GR", "gAPI", depth + 50)})
    read_rock(Well("", logs), saved.rock, file.prepare.rock, None)
    width, classes = len(scaling.names), len(file.facies_of_cluster)
    schemed = {facies.number for facies in saved.legend.facies if facies.in_scheme}
    return (
        {each.shape for each in (scaling.centre, scaling.spread, scaling.weight)} == {(width,)}
        and bool((scaling.spread > 0).all())
        and (transform.projection is None or transform.projection.covariance.shape == (width, width))
        and saved.model.memberships(features.matrix, np.zeros(1, dtype=int)).shape[1] == classes
        and (
            sum(saved.model.counts) == classes and len(saved.model.zones) == len(file.zone.modelled_apart)
            if isinstance(saved.model, ZoneModels)
            else file.settings.arguments().get("k", classes) == classes
        )
        and set(file.facies_of_cluster) | schemed | set(file.facies_of_rock) - {0}
        == set(range(1, len(file.facies) + 1))
        and len(file.facies_of_rock) in (0, len(KINDS))
        and set(transform.unseen) <= set(RARE)
        and len({facies.code for facies in saved.legend.facies}) == len(file.facies)
        and set(file.scheme.codes) >= {pick.facies for known in file.wells for pick in known.picks}
    )


def parse_model(text: bytes, source: str) -> SavedModel:
    """Check a model file's content. `source` names the file in a refusal."""
    remedy = "Give the model.json that `facieslab run` or Export writes."
    try:
        data = msgspec.json.decode(text.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not whole JSON ({error}). {remedy}", file=source) from None
    if not isinstance(data, dict) or not isinstance(data.get("format"), int):
        raise InputError(f"this is not a FaciesLab model, since it has no format number. {remedy}", file=source)
    if data["format"] > FORMAT:
        raise InputError(f"format {data['format']} is newer than this release reads. Update FaciesLab.", file=source)
    try:
        file = ModelFile.model_validate(upgraded_model(data))
    except ValidationError as error:
        fault = error.errors()[0]
        place = "".join(f", {part}" for part in fault["loc"][:3])
        cause = fault["msg"].removeprefix("Value error, ").rstrip(".")
        raise InputError(f"{source}{place}: the model is damaged ({cause}). {remedy}") from None
    try:
        transform = msgspec.convert(file.transform, Transform, dec_hook=_floats)
        facies = (Facies(**each.model_dump()) for each in file.facies)
        saved = SavedModel(
            file,
            transform,
            model_from_data(file.settings.algorithm, file.model, len(transform.names)),
            Legend(
                tuple(facies), np.array(file.facies_of_cluster, dtype=np.int16), file.facies_order, file.facies_of_rock
            ),
            msgspec.convert(file.familiar, Familiar, dec_hook=_floats),
            msgspec.convert(file.rock, RockModel),
            own_marks(data),
        )
        with np.errstate(all="ignore"):
            if _consistent(saved):
                return saved
    except (InputError, ValueError, LookupError, TypeError, OverflowError):
        pass
    raise InputError(f"the model's numbers are damaged, or do not suit its curves. {remedy}", file=source)


MODEL_FILE = Document(
    name="model",
    title="Model",
    help="Labels more wells with these facies: facieslab apply model.json FOLDER --out RESULTS",
    menu="To use again",
    file="model.json",
    label="JSON",
    make=lambda request: model_text(request.engine, request.study),
    download_as="model.json",
)
