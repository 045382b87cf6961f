"""`facieslab run`: a study through the engine and into a folder, with no browser."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from core.analysis.fitted import study_components
from core.analysis.pca import pca_table
from core.cache import Cache
from core.clustering.registry import ALGORITHMS
from core.engine import Engine
from core.exports.folder import ResultsFolder
from core.exports.samples import BED_COLUMNS, SAMPLE_COLUMNS, bed_rows, feature_text, sample_rows
from core.exports.summary import scan_table, summary
from core.exports.text import delimited, heading
from core.study import read_study
from core.vsp.stages import vsp_table
from core.workspace.home import home, private_folder


def run_study(path: Path, out: Path, *, features: bool = False) -> list[str]:
    seconds = {"scan": 0.0}

    @contextmanager
    def stage(name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        seconds[name] = round(time.perf_counter() - start, 4)

    study = read_study(path)
    folder = ResultsFolder(out, "run", [path, *(path.parent / each for each in study.paths())])
    engine = Engine(Cache(private_folder(home()) / "cache"), path.parent)
    with stage("features"):
        study = engine.resolve(study)
        engine.features(study)
    ALGORITHMS[study.model.algorithm].load()
    with stage("fit"):
        engine.fit(study)
    scan = []
    if study.scan:
        with stage("scan"):
            scan = list(engine.scan(study))
    with stage("facies"):
        facies = engine.facies(study)
    with stage("scores"):
        found = summary(engine, study, scan)
    with folder.draft() as draft:
        for name, columns, rows in (("facies.csv", SAMPLE_COLUMNS, sample_rows), ("beds.csv", BED_COLUMNS, bed_rows)):
            with (draft / name).open("wb") as stream:
                stream.write(heading(columns))
                stream.writelines(rows(column, facies.legend) for column in facies.wells.values())
        if features:
            with (draft / "features.csv").open("wb") as stream:
                stream.writelines(feature_text(engine.features(study)))
        if study.scan:
            (draft / "scan.csv").write_bytes(delimited(scan_table(scan)).encode())
        (draft / "vsp.csv").write_bytes(delimited(vsp_table(engine, study)).encode())
        (draft / "pca.csv").write_bytes(delimited(pca_table(study_components(engine, study))).encode())
        (draft / "summary.json").write_bytes(
            msgspec.json.format(msgspec.json.encode(found | {"seconds": seconds}, enc_hook=lambda v: v.item()))
        )
        return folder.publish(draft)
