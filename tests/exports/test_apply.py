import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import psutil
import pytest

from core.commands.apply import tasks, workers
from core.commands.apply.tasks import Task, unpacked
from core.engine import engine
from core.engine import wells as engine_wells
from tests.exports.commands import contents, facieslab, run, summary, table, two_wells, write_study
from tests.wells import planted_logs, write_core, write_las

ROOT = Path(__file__).parents[2]
PATIENCE_S = 120


def write_wells(folder, count):
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        write_las(folder / f"w{number:02}.las", planted_logs(seed=number, rows=300)[0], f"W{number:02}")
    return folder


def apply(results, *files, out, more=("--jobs", 1), code=0):
    return facieslab("apply", results / "model.json", *files, "--out", out, *more, code=code)


def visible(folder):
    return {name: content for name, content in contents(folder).items() if not name.startswith(".")}


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


def test_bad_files_are_reported_and_stop_nothing(results, tmp_path):
    wells = write_wells(tmp_path / "wells/deeper", 2).parent
    (wells / "broken.las").write_text("not a log")
    (wells / "picture.png").write_bytes(b"\x89PNG")
    write_las(wells / "caliper.las", planted_logs()[0][["DEPTH", "GR"]].rename(columns={"GR": "CALI"}), "Caliper")
    told = apply(results, wells, tmp_path / "missing.las", out=tmp_path / "out")
    found = summary(tmp_path / "out")
    assert list(found["wells"]) == ["W00", "W01"]
    assert len(found["problems"]) == 3
    for words in ("broken.las", "missing.las", "caliper.las, well Caliper: no depth has", ".png", "Labelling: 100%"):
        assert words in told.error
    facies = table(tmp_path / "out/facies.csv")
    assert (facies.lithology == [*planted_logs(rows=300)[1]] * 2).mean() > 0.98
    assert sorted(visible(tmp_path / "out")) == [
        "beds.csv",
        "facies.csv",
        "las/W00.las",
        "las/W01.las",
        "properties.csv",
        "rock.csv",
        "summary.json",
        "zones.csv",
    ]


def test_with_no_usable_well_it_is_refused_and_writes_nothing(results, tmp_path):
    (tmp_path / "broken.las").write_text("not a log")
    (tmp_path / "empty").mkdir()
    assert "broken.las" in apply(results, tmp_path / "broken.las", out=tmp_path / "out", code=2).error
    assert "No well logs" in apply(results, tmp_path / "empty", out=tmp_path / "out", code=2).error
    assert not (tmp_path / "out").exists()


def test_it_keeps_out_of_a_studys_results_and_reads_no_result_as_a_well(tmp_path):
    folder = tmp_path / "field"
    folder.mkdir()
    run(two_wells(folder), folder / "out", "--features")
    before = contents(folder / "out")
    assert "results of `facieslab run`" in apply(folder / "out", folder / "B.las", out=folder / "out", code=2).error
    assert contents(folder / "out") == before
    for _ in range(2):
        apply(folder / "out", folder, out=folder / "applied")
        found = summary(folder / "applied")
        assert {name: len(well["files"]) for name, well in found["wells"].items()} == {"A": 1, "B": 1}
        assert not found["problems"]


def test_runs_are_spliced_but_namesakes_and_the_wells_of_one_file_stay_apart(results, tmp_path):
    logs = planted_logs()[0]
    for name, well, rows in (
        ("run1", "R", logs[:500]),
        ("run2", "R", logs[480:]),
        ("x", "Twin", logs),
        ("y", "Twin", logs),
    ):
        write_las(tmp_path / f"{name}.las", rows, well)
    pd.concat([logs.assign(WELL="P"), logs.assign(WELL="Q")]).to_csv(tmp_path / "many.csv", index=False)
    told = apply(results, *sorted(tmp_path.glob("*.*")), out=tmp_path / "out")
    counts = table(tmp_path / "out/facies.csv").well.value_counts().to_dict()
    assert counts == dict.fromkeys(["P", "Q", "R", "Twin", "Twin (y)"], 900)
    assert "labelled by itself" in told.error


def test_a_study_file_can_list_the_wells(results, tmp_path):
    write_wells(tmp_path, 2)
    wells = [
        {"logs": "w00.las", "name": "Upper", "base_m": 1010.0},
        {"logs": "gone.las"},
        {"logs": "w01.las", "core": "gone.csv"},
    ]
    assert "gone.las" in apply(results, write_study(tmp_path, wells), out=tmp_path / "out").error
    assert table(tmp_path / "out/facies.csv").well.value_counts().to_dict() == {"Upper": 100, "W01": 300}


def test_a_table_of_all_wells_is_parsed_once_and_again_when_it_changes(results, tmp_path, monkeypatch):
    wells, kinds, real = write_wells(tmp_path / "wells", 3), [], engine_wells.read_file
    monkeypatch.setattr(
        engine_wells, "read_file", lambda path, kind, *more: kinds.append(kind) or real(path, kind, *more)
    )
    for count, unit in enumerate(("Upper", "Lower"), start=1):
        (wells / "tops.csv").write_text("well,formation,top_m\n" + "".join(f"W0{n},{unit},1001\n" for n in range(3)))
        apply(results, wells, out=tmp_path / unit)
        assert list(pd.read_csv(tmp_path / unit / "zones.csv").zone) == [unit] * 3
        assert kinds.count("tops") == count


def test_only_what_is_unchanged_is_reused(results, tmp_path, monkeypatch):
    wells, out, labelled = write_wells(tmp_path / "wells", 4), tmp_path / "out", []
    real = engine.label_well
    monkeypatch.setattr(engine, "label_well", lambda well, *more: labelled.append(well.name) or real(well, *more))

    def redone(model):
        labelled.clear()
        apply(model, wells, out=out)
        found = list(labelled)
        apply(model, wells, out=(fresh := tmp_path / f"fresh{time.monotonic_ns()}"))
        assert visible(out) == visible(fresh)
        return found

    assert len(redone(results)) == 4
    assert redone(results) == []
    status = (wells / "w01.las").stat()
    (wells / "w01.las").write_text((wells / "w01.las").read_text().replace("1000.05 3", "1000.05 9"))
    os.utime(wells / "w01.las", ns=(status.st_atime_ns, status.st_mtime_ns))
    (wells / "w03.las").unlink()
    assert redone(results) == ["W01"]
    for kept in (out / ".facieslab-resume").iterdir():
        kept.write_bytes(kept.read_bytes()[:-5])
    assert len(redone(results)) == 3
    run(two_wells(tmp_path, model={"k": 2}), tmp_path / "other")
    assert len(redone(tmp_path / "other")) == 3


def test_a_killed_run_leaves_no_worker_behind_and_resumes(results, tmp_path):
    wells, out = write_wells(tmp_path / "wells", 40), tmp_path / "out"
    command = [sys.executable, ROOT / "app.py", "apply", results / "model.json", wells, "--out", out, "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            until(lambda: len(list(out.glob(".facieslab-resume/[!.]*"))) >= 43 or process.poll() is not None)
            psutil.Process(process.pid).suspend()
            children = psutil.Process(process.pid).children()
        finally:
            process.kill()

    def ended(child):
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert len(children) >= 2
    until(lambda: all(map(ended, children)))
    assert not visible(out)
    done = len(list(out.glob(".facieslab-resume/[!.]*"))) - 40
    assert 0 < done < 40
    assert f"40 ({done} by an earlier run)" in apply(results, wells, out=out).out
    apply(results, wells, out=tmp_path / "whole")
    assert contents(out) == contents(tmp_path / "whole")


@dataclass(frozen=True)
class Deadly(Task):
    """Ends the process that receives it, as a reader that crashes would."""

    def __reduce__(self):
        return os._exit, (1,)


def test_a_worker_that_dies_fails_its_own_task_alone(tmp_path):
    sound = Task({"w00.las": write_wells(tmp_path, 1) / "w00.las"}, {})
    found = {}
    with workers.start_workers(None, 2) as pool:
        workers.perform_all(pool, [("deadly", Deadly({}, {})), ("sound", sound)], found.__setitem__)
    assert found["deadly"] is None
    assert unpacked(found["sound"]).held[0].name == "W00"


def test_a_worker_of_another_release_is_refused():
    with pytest.raises(tasks.InputError, match="another release"):
        tasks.perform(Task({}, {}, version="other"))


@pytest.fixture
def cluster(tmp_path):
    """A Dask scheduler and two workers on loopback. They run in a folder that holds no wells."""
    pytest.importorskip("distributed")
    folder = tmp_path / "cluster"
    folder.mkdir()
    loopback = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        "at.json",
    ]
    with ExitStack() as stack:
        for program, *more in (["scheduler", "--port", "0"], *[["worker", "--no-nanny", "--nthreads", "1"]] * 2):
            command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *loopback, *more]
            environment = os.environ | {"PYTHONPATH": str(ROOT), "DASK_TEMPORARY_DIRECTORY": str(folder)}
            process = subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
        yield folder / "at.json"


def test_a_cluster_gives_identical_results_without_sharing_files(results, cluster, tmp_path, monkeypatch):
    from distributed import Client

    monkeypatch.chdir(tmp_path)
    (write_wells(Path("wells"), 12) / "broken.las").write_text("not a log")
    apply(results, "wells", out="here")
    with Client(scheduler_file=cluster, timeout=PATIENCE_S, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=PATIENCE_S)
        apply(results, "wells", out="there", more=("--scheduler", client.scheduler.address))
        done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert contents(Path("there")) == contents(Path("here"))
    assert len(summary(Path("there"))["wells"]) == 12
    assert sum(done.values()) == 13 + 12
    assert min(done.values()) > 0


def test_a_scheduler_that_does_not_answer_is_named(results, tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "CLUSTER_PATIENCE_S", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        told = apply(results, results.parent / "B.las", out=tmp_path / "out", more=("--scheduler", address), code=2)
    assert f"{address}: no Dask scheduler answers" in told.error
    assert not (tmp_path / "out").exists()


def test_a_model_that_saw_only_a_zone_says_so_when_it_labels_all_depths(results, tmp_path):
    study = two_wells(tmp_path, zone={"kind": "core", "margin_m": 0})
    write_core(tmp_path / "core.csv", beds=4)
    run(study, tmp_path / "zoned")
    assert "fitted on a zone" not in apply(results, tmp_path / "B.las", out=tmp_path / "whole").error
    assert "fitted on a zone" in apply(tmp_path / "zoned", tmp_path / "B.las", out=tmp_path / "part").error
    assert "fitted on a zone" in " ".join(summary(tmp_path / "part")["notes"])
