"""Every speed and memory figure, as one table: ``make bench``. Name parts to run only those.

Set FACIESLAB_DATA to add the rows on real wells. Run it on an idle machine.
"""

import platform
import sys
from importlib import import_module

from benchmarks.numerics import Row
from core.base.threads import CORES

PARTS = (
    "clustering",
    "training",
    "reading",
    "writing",
    "start",
    "clicks",
    "frames",
    "report",
    "viewer",
    "growth",
    "basin",
    "real_basin",
    "rock_speed",
    "features",
    "apply",
)


def table_line(line: Row) -> str:
    target, ratio, at_most = line["target"], line["ratio"], line.get("at_most", False)
    aim = "" if target is None else f"at most {target:g}×" if at_most else f"{target:g}×"
    measured = "" if ratio is None else f"{ratio:.1f}×"
    if target is not None and (ratio > target if at_most else ratio < target):
        measured += " **missed**"
    return f"| {line['job']} | {line['peer']} | {aim} | {measured} | {line['quality']} |"


def main(parts: list[str]) -> None:
    print(f"{platform.machine()}, {CORES} cores, Python {platform.python_version()}\n")
    print("| Job | Peer | Target | Measured | Quality |\n|---|---|---|---|---|", flush=True)
    for part in parts or PARTS:
        for line in import_module(f"benchmarks.{part}").rows():
            print(table_line(line), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
