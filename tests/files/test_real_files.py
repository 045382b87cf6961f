import warnings

import lasio
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core.base.errors import InputError
from core.files.inspection import inspect_file
from core.files.read import read_file
from core.study.sorting import sort_files
from core.wells.families import family_of

# Every other log file among the format examples must be read.
REFUSED = {
    "indexed by time": "206_05a* *_based.las *Unknown* Curve*#[679]?(SS).LAS Curve*#1[02-6]?(SS).LAS",
    "which is not a depth": "Curve*(MS).LAS Good*",
    "values and the header lists": "excess_curves* issue83* *runon* *lastcolblanked* *widths_12*",
    "~A section": "blank_line.las missing_a_section.las header_only.las not_a_las_file.las",
    "no ~Curve section": "barebones2.las",
    "same DEPT": "alog.las",
    "STRT is in M but DEPT is in FT": "issue-264*",
}


def test_format_examples_are_read_as_lasio_reads_them_or_refused_with_their_cause(real_data):
    paths = [path for path in (real_data / "formats").rglob("*.*") if path.is_file() and path.suffix != ".md"]
    compared = 0
    for path in paths:
        causes = [cause for cause, patterns in REFUSED.items() if any(map(path.match, patterns.split()))]
        if causes:
            with pytest.raises(InputError, match=causes[0]):
                read_file(path)
            continue
        logs = read_file(path).wells[0].logs
        if (
            path.suffix != ".las"
            or path.parent.name == "3.0"
            or path.stem.startswith(("encod", "null", "issue", "data"))
        ):
            continue
        with path.open(encoding="utf-8") as stream, warnings.catch_warnings(action="ignore"):
            peer = lasio.read(stream, ignore_header_errors=True)
        _, rows = np.unique(peer.index, return_index=True)
        for ours, theirs in zip(logs.curves.values(), peer.curves[1:], strict=True):
            if not ours.classes:
                assert_array_equal(ours.values, np.where(theirs.data == -999.25, np.nan, theirs.data)[rows], path.name)
                compared += 1
    assert len(paths) > 130 and compared > 500


def test_binary_formats(real_data):
    folder = real_data / "formats" / "binary"
    for name, expected in {
        "BASIC_FILE.dlis": ("VALHALLA NORTH 1", 649, 2889.4, 2954.2),
        "DILLSON-1_WELL_LOGS_FILE-013.LIS": ("DILLSON #1", 412, 686.8668, 749.5032),
        "MUD_LOG_1.LIS": ("15/9-F-15", 3946, 145, 4090),
    }.items():
        (well,) = inspect_file(folder / name)["wells"]
        assert (well["name"], well["rows"], well["top_m"], well["base_m"]) == expected
    curves = read_file(folder / "DILLSON-1_WELL_LOGS_FILE-013.LIS").wells[0].logs.curves
    assert_allclose(curves["ILD"].values[-1], 0.8575648)
    assert np.isfinite(curves["MSFL"].values).sum() > 400


@pytest.mark.parametrize("name", ["BASIC_FILE.dlis", "DILLSON-1_WELL_LOGS_FILE-013.LIS"])
def test_a_binary_file_cut_short_is_refused(real_data, write, name):
    content = (real_data / "formats" / "binary" / name).read_bytes()
    with pytest.raises(InputError, match="damaged or cut short"):
        read_file(write(name, content[: len(content) * 3 // 4]))


def sorted_folder(folder, pattern="*.*"):
    found = sort_files([path.relative_to(folder).as_posix() for path in sorted(folder.rglob(pattern))], folder)
    return found.study, [file.path for file in found.files if file.problem]


def test_uk_wells_find_their_core_and_plugs(real_data):
    study, left = sorted_folder(real_data / "ukcs")
    assert (len(study.wells), left) == (8, [])
    entry = study.entry("204/20-6A")
    assert (entry.core, entry.plugs) == ("core/204-20-6a.csv", "plugs/204_20_6A.csv")
    assert sum(bool(each.core) + bool(each.plugs) for each in study.wells) == 14


def test_volve_and_torosa_find_their_tables(real_data):
    study, left = sorted_folder(real_data / "volve")
    assert {entry.name: [kind for kind, _ in entry.files()] for entry in study.wells} == {
        "15/9-19 SR": ["logs", "tops", "positions"],
        "15/9-F-4": ["logs", "logs", "tops"],
        "NO 15/9-19 A": ["logs", "plugs", "tops", "survey", "vsp"],
    }
    assert not left
    assert len(read_file(real_data / "volve" / "15_9-19A-CORE.csv").wells[0].plugs.depth_m) == 728
    study, left = sorted_folder(real_data / "torosa")
    assert [kind for kind, _ in study.entry("Torosa 1").files()] == ["logs", "survey", "vsp"]


def test_force_wells_find_their_tops_and_every_curve_is_recognised(real_data):
    folder = real_data / "force"
    found = sort_files(["tops.csv", *(f"las/{path.name}" for path in (folder / "las").iterdir())], folder)
    assert len(found.files[0].wells) == 20 and "16/2-16" in found.study.names
    curves = read_file(folder / "las" / "16_2-16.las").wells[0].logs.curves.values()
    rock = [curve.mnemonic for curve in curves if family_of(curve.mnemonic, curve.unit).role == "rock"]
    assert rock == ["RDEP", "RMED", "DTS", "DTC", "NPHI", "PEF", "GR", "RHOB"]
