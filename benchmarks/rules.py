"""How much of a rare rock a rule finds, and how much of what it takes is that rock.

    FACIESLAB_DATA=path/to/wells python -m benchmarks.rules

A fitted rule is blind: its numbers come from the other folds of wells, and it is counted in the one left out.
"""

import os
from collections import Counter
from contextlib import suppress
from pathlib import Path

from benchmarks.agreement import Wells, force_wells, sergipe_wells
from core.analysis.scheme.rule_preview import fitted_to_core, preview
from core.base.errors import InputError
from core.facies.presets import PRESETS
from core.facies.scheme import Rule


def counted(wells: Wells, rock: str, when: str, *, fitted: bool) -> str:
    """The two shares, as a cell of the table."""
    engine, study, taken, cored = wells.engine, wells.study, Counter[str](), Counter[str]()
    for fold in range(wells.folds):
        blind, rule = study.wells[fold :: wells.folds], Rule(facies=0, when=when)
        others = study.updated_unchecked({"wells": tuple(each for each in study.wells if each not in blind)})
        # Where the other wells lack the rock, there is nothing to fit to.
        with suppress(InputError):
            rule = Rule(facies=0, when=fitted_to_core(engine, others, rule, (), [rock])) if fitted else rule
        found = preview(engine, study.updated_unchecked({"wells": blind}), rule, ())
        taken, cored = taken + found.taken, cored + found.cored
    return f"{taken[rock] / cored[rock]:.0%}; {taken[rock] / max(taken.total(), 1):.0%}"


def main() -> None:
    data, presets = Path(os.environ["FACIESLAB_DATA"]), {each.name: each.condition(bool) for each in PRESETS}
    force, sergipe = force_wells(data / "force"), sergipe_wells(data / "sergipe")
    cut_offs = {"Coal": "RHOB < 1.9 and NPHI > 0.45", "Anhydrite": "RHOB > 2.85 and NPHI < 0.06"}
    cases = (
        ("FORCE", force, "Coal", "90000"),
        ("Sergipe", sergipe, "Anhydrite", "ANIDRITA"),
        ("FORCE", force, "Anhydrite", "86000"),
    )
    print("| Found; right | Cut-offs | Cut-offs, fitted | Preset | Preset, fitted |\n|---|---|---|---|---|")
    for basin, wells, name, rock in cases:
        starts = cut_offs[name], presets[name]
        cells = [counted(wells, rock, when, fitted=fitted) for when in starts for fitted in (False, True)]
        print(f"| {name}, {basin} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
