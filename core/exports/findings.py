"""What a study found and how well that agrees with core, in a few sentences for the report's first page."""

from collections.abc import Iterator, Sequence

import numpy as np

from core.analysis.reservoir.pay import well_properties
from core.analysis.reservoir.permeability import permeability_model
from core.analysis.reservoir.plugs import well_plugs
from core.analysis.reservoir.ranges import ZoneRange
from core.analysis.scoring.scorecard import scorecard
from core.base.arrays import Floats
from core.base.notes import Length
from core.base.text import counted, listed
from core.engine.engine import Engine
from core.exports.zone_tables import worth
from core.models.stability import stability
from core.study.schema import Study
from core.wells.lithology import rock_title
from core.wells.resample import resample

LEAST_PAY_M = 1.0
FEWEST_PLUGS = 5


def _range_words(values: Sequence[float], unit: str) -> str:
    low, high = (Length(each, ".0f" if max(values) >= 20 else ".1f").text(unit) for each in (min(values), max(values)))
    return high if low == high else f"{low.split()[0]} to {high}"


def _net_words(wholes: Sequence[ZoneRange], unit: str) -> Iterator[str]:
    sums = [each.row.along for each in wholes if np.isfinite(each.row.along.net_m)]
    net_m, decided_m = sum(each.net_m for each in sums), sum(each.gross_m - each.unknown_m for each in sums)
    if not sums:
        yield "The logs do not tell net reservoir from the rest."
    elif not net_m:
        yield "No rock counts as net reservoir."
    else:
        porous = [each for each in sums if np.isfinite(each.porosity)]
        mean = np.average([each.porosity for each in porous], weights=[each.net_m for each in porous]) if porous else 0
        nets = _range_words([each.net_m for each in sums], unit)
        yield (
            f"Net reservoir is {nets}{' a well' if len(sums) > 1 else ''}, "
            f"or {net_m / decided_m:.0%} of the rock" + (f", with a mean porosity of {mean:.0%}." if porous else ".")
        )


def _pay_words(wholes: Sequence[ZoneRange], zones: Sequence[ZoneRange], unit: str) -> Iterator[str]:
    told = [each.row for each in wholes if np.isfinite(each.row.along.pay_m)]
    paying = [row for row in told if row.along.pay_m >= LEAST_PAY_M]
    least = Length(LEAST_PAY_M, ".2g").text(unit)
    if not told:
        yield "Pay is not worked out: that takes a water resistivity, Rw, and a resistivity log."
        return
    if not paying:
        yield f"No well has as much as {least} of pay."
        return
    if len(wholes) > 1:
        pays = _range_words([row.along.pay_m for row in paying], unit)
        wells = f"All {len(wholes)}" if len(paying) == len(wholes) else f"{len(paying)} of the {len(wholes)}"
        yield f"{wells} wells {'has' if len(paying) == 1 else 'have'} over {least} of pay: {pays}."
    best = max(zones, key=worth)
    row, pay = best.row, best.spread("pay_m")
    ends = f" (low to high, {_range_words([pay.low, pay.high], unit)})" if pay.high - pay.low >= LEAST_PAY_M else ""
    fluids = {"gas": row.gas_pay_m, "oil": row.oil_pay_m}
    parts = " and ".join(f"{Length(m).text(unit)} is {fluid}" for fluid, m in fluids.items() if m >= LEAST_PAY_M)
    yield (
        f"The thickest pay is in {row.well}{'' if row.whole else f', {row.title}'}: {Length(pay.base).text(unit)} "
        f"along the hole{ends}, with a porosity of "
        f"{row.along.pay_porosity:.0%} and a water saturation of {row.along.pay_sw:.0%}."
        + (f" Of that pay, {parts}." if parts else "")
    )


def findings(
    engine: Engine, study: Study, names: Sequence[str], ranges: Sequence[ZoneRange], zones: Sequence[ZoneRange]
) -> list[str]:
    """Sentences on net, pay and facies. `names` have the zone, and `zones` are those of `ranges` that are listed."""
    unit, wholes, said = study.display.depth_unit, [each for each in ranges if each.row.whole], list[str]()
    if wholes:
        said += [*_net_words(wholes, unit), *(_pay_words(wholes, zones, unit) if zones else ())]
    facies = sorted(engine.legend(study).facies, key=lambda each: -each.share)
    commonest = " and ".join(f"{each.title} ({each.share:.0%})" for each in facies[:2])
    said.append(f"The logs fall into {len(facies)} facies, of which the commonest are {commonest}.")
    if absent := [name for name in study.names if name not in names]:
        said.append(f"There are no results in the zone for {listed(absent, 6)}.")
    return said


def _facies_agreement(engine: Engine, study: Study) -> Iterator[tuple[str, str]]:
    if not (card := scorecard(engine, study)):
        steady = stability(engine.features(study).samples, study.model, engine.cache)
        again = (
            f" They come back with an ARI of {steady.mean:.2f} when a third of the rock is left out." if steady else ""
        )
        yield "Facies", f"No described core checks them.{again}"
    elif named := card.held_out or card.in_sample:
        basis = "held-out core" if card.held_out else "the core that named them, which flatters them"
        kappa = "" if named.kappa is None else f" (kappa {named.kappa:.2f})"
        guess = f"Always guessing {rock_title(named.commonest).lower()} gives {named.commonest_accuracy:.0%}."
        yield "Facies", f"The right rock in {named.accuracy:.0%} of {basis}{kappa}. {guess}"


def _porosity_agreement(engine: Engine, study: Study, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """A dried plug has lost some of its bound water, so it should lie between the total and the effective porosity."""
    errors = [np.empty((2, 0))]
    for name in names:
        found, (at, measured, _) = well_properties(engine, study, name), well_plugs(engine, study, name)
        logs = np.where(found.in_zone, [found.volumes.porosity, found.volumes.total_porosity], np.nan)
        errors.append(100 * np.array([resample(found.depth_m, log, at) - measured for log in logs]))
    effective, total = (error[np.isfinite(error)] for error in np.hstack(errors))

    def bias(error: Floats) -> str:
        return f"{abs(error.mean()):.1f} p.u. {'under' if error.mean() < 0 else 'over'}"

    if len(effective) >= FEWEST_PLUGS:
        other = f", and total porosity {bias(total)}" if len(total) and not study.pay.porosity else ""
        yield (
            "Porosity",
            f"The porosity that is summed averages {bias(effective)} that of {len(effective):,} plugs{other}.",
        )


def core_agreement(
    engine: Engine, study: Study, names: Sequence[str], ranges: Sequence[ZoneRange]
) -> list[tuple[str, str]]:
    """A sentence for each of facies, net, porosity and permeability that core can check."""
    said = list(_facies_agreement(engine, study))
    cores = [each.row.core for each in ranges if each.row.whole]
    if cores := [each for each in cores if np.isfinite(each.net_to_gross + each.log_net_to_gross)]:
        lengths = [each.length_m for each in cores]
        logs, core = np.average([(c.log_net_to_gross, c.net_to_gross) for c in cores], axis=0, weights=lengths)
        cored = Length(sum(lengths), ",.0f").text(study.display.depth_unit)
        said.append(("Net-to-gross", f"{logs:.2f} from the logs, against {core:.2f} over {cored} of core."))
    said += _porosity_agreement(engine, study, names)
    model = permeability_model(engine, study)
    for score in model.scores if model else ():
        if model and score.method == model.method and score.r_squared is not None:
            kh = "" if score.kh_ratio is None else f", and kh is {score.kh_ratio:.2g} times theirs"
            said.append(("Permeability", f"On held-out plugs, R² of its logarithm is {score.r_squared:.2f}{kh}."))
    if coded := [name for name in names if study.entry(name).core_curve]:
        said.append(("Core", f"In {counted(len(coded), 'well')} a lithology curve stands in for a core description."))
    return said
