"""FaciesLab's commands. Each imports what it needs when it runs, so that help and `inspect` start quickly."""

import io
import json
import sys
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from core.base.disk import disk_trouble
from core.base.errors import InputError
from core.base.processes import limit_blas_threads

commands = typer.Typer(
    help="Facies from well logs and borehole seismic. With no command, opens FILES, a study or the demo in a browser.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
Out = Annotated[Path, typer.Option(help="The folder to write to.")]


class ViewerPart(StrEnum):
    ALGORITHMS = "algorithms"
    RESOLUTIONS = "resolutions"
    SCENARIOS = "scenarios"


@commands.command("open")
def open_dashboard(
    files: Annotated[
        list[Path] | None, typer.Argument(help="Logs and tables, folders or archives of them, or one study or bundle.")
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="By default 8050, or any free port.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    share: Annotated[
        bool, typer.Option("--share", help="Let colleagues on the network open copies of the studies that you link to.")
    ] = False,
) -> None:
    """Open the dashboard. The word `open` can be left out."""
    from components.server.starting import run_dashboard

    run_dashboard(files or (), port, browser=not no_browser, share=share)


@commands.command()
def inspect(file: Path, as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """Say what a file holds and what was assumed."""
    from core.files.inspection import inspect_file, inspection_text

    found = inspect_file(file)
    typer.echo(json.dumps(found, indent=2) if as_json else inspection_text(found))


@commands.command()
def run(
    study: Annotated[Path, typer.Argument(help="A study file, or a bundle.")],
    out: Out,
    features: Annotated[bool, typer.Option("--features", help="Also write the matrix that was clustered.")] = False,
    report: Annotated[bool, typer.Option(help="Write the report, the figures and the workbook.")] = True,
    well: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Draw this well. Repeat for more.")] = None,
    scale: Annotated[
        list[int] | None, typer.Option(min=20, max=10000, metavar="N", help="Also draw the tracks at 1:N, such as 200.")
    ] = None,
    viewer: Annotated[bool, typer.Option("--viewer", help="Also write viewer.html, one interactive page.")] = False,
    viewer_well: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Put only this well in the viewer. Repeat for more.")
    ] = None,
    viewer_k: Annotated[
        tuple[int, int] | None, typer.Option(metavar="LOW HIGH", help="The viewer's values of k. By default, 2 to 30.")
    ] = None,
    viewer_without: Annotated[
        list[ViewerPart] | None,
        typer.Option(help="Keep the viewer to the study's own choice of this. Repeat for more."),
    ] = None,
) -> None:
    """Run a study with no browser, and write its results."""
    from core.base.processes import long_imports

    if not report and (well or scale):
        raise InputError("--well and --scale choose figures, which --no-report leaves out. Drop one or the other.")
    with long_imports():
        from core.commands.apply.find_wells import SUFFIXES
        from core.commands.run import write_results
        from core.exports.viewer.choices import viewer_choices
        from core.workspace.scratch import study_to_run

    if study.suffix.lower() in SUFFIXES:
        raise InputError(
            f"{study}: this is a data file, and `run` takes a study. A minimal study file has three lines: "
            f'format = 2, [[wells]] and logs = ["{study.name}"].'
        )
    extras = ["features"] if features else []
    choices, without = None, viewer_without or []
    if viewer or viewer_well or viewer_k or without:
        choices = viewer_choices(
            wells=viewer_well or None,
            k=viewer_k,
            algorithms=() if ViewerPart.ALGORITHMS in without else None,
            both_resolutions=ViewerPart.RESOLUTIONS not in without,
            scenarios=ViewerPart.SCENARIOS not in without,
        )
    try:
        with study_to_run(study) as (opened, engine):
            told = write_results(
                engine,
                opened,
                out,
                source=study,
                extras=extras,
                report=report,
                wells=well or (),
                scales=scale or (),
                viewer=choices,
            )
    except InputError as error:
        named = str(error).startswith((study.name, str(study), str(out)))
        raise error if named else InputError(f"{study.name}: {error}") from None
    typer.echo("\n".join(told))


@commands.command()
def apply(
    model: Annotated[Path, typer.Argument(help="The model.json of a study.")],
    files: Annotated[list[Path], typer.Argument(help="Log files and folders of them, or one study that lists wells.")],
    out: Out,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Send the files to this Dask cluster, and work there.")
    ] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes to use here. By default one per core.")] = None,
) -> None:
    """Label more wells with a saved model. Run it again to resume."""
    from core.commands.apply.command import apply_model

    done = apply_model(model, files, out, scheduler=scheduler, jobs=jobs)
    for line in (*done.notes, *done.problems):
        typer.echo(line, err=True)
    typer.echo(
        f"{out}: wells labelled: {done.wells} ({done.resumed} by an earlier run); problems: {len(done.problems)}."
    )


@commands.command()
def demo(folder: Path) -> None:
    """Write the synthetic demos as ordinary files and studies."""
    from core.commands.opening import DEMOS

    with tempfile.TemporaryDirectory() as scratch:
        studies = [folder / write(Path(scratch)).name for write in DEMOS.values()]
        files = {folder / each.name: each.read_bytes() for each in sorted(Path(scratch).iterdir())}
    for path, content in files.items():
        if path.exists() and path.read_bytes() != content:
            raise InputError(f"{path} differs from the demo's own, which would replace it. Give another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    typer.echo("\n".join(map(str, studies)))


def main(arguments: list[str] | None = None) -> None:
    """Run a command. Refused input exits 2 with one message."""
    limit_blas_threads()
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows has a code page, which may lack a letter of a name or unit.
        sys.stdout.reconfigure(errors="backslashreplace")
    named = {*typer.main.get_group(commands).commands, "--help"}
    try:
        commands(arguments if arguments and arguments[0] in named else ["open", *arguments], prog_name="facieslab")
    except (InputError, OSError) as error:
        typer.echo(disk_trouble(error) if isinstance(error, OSError) else str(error), err=True)
        sys.exit(2)


if __name__ == "__main__":
    main()
