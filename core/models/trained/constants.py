"""The numbers that turn a trained model's weights into facies. Each model holds its own copy of them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Constants:
    """Changing `CONSTANTS` changes the models that are trained from then on, and no saved one.

    Attributes
    ----------
    windows_m, trend_m
        The lengths of rock whose means and deviations the model sees, and the length above and below for the trend.
    limit, ridge
        Standard scores are held within this limit. A missing one is regressed on the others with this penalty.
    doubt
        Added to each learner's probabilities, so that none can rule a class out alone.
    missing_doubt
        The logs' evidence is multiplied by the share of the curves that a row has, to this power.
    probe_m, steady_probes, evening
        A well's lean towards a class is measured at this spacing, as if it had so many more probes of the usual
        rock, and this share of it is taken back.
    sure_bed_m, sure_bed_share, barred_margin
        A row's rock counts if this share of the bed about it is the same. Barred classes score so much less there.
    convincing_m, surprise, formation_strength
        The labelled thickness at which a formation's own shares count as much as those of the unit around it; the
        chance that they do not hold; and their weight, which is under 1 since the logs say part of the same.
    """

    windows_m: tuple[float, float, float]
    trend_m: float
    limit: float
    ridge: float
    doubt: float
    missing_doubt: float
    probe_m: float
    steady_probes: int
    evening: float
    sure_bed_m: float
    sure_bed_share: float
    barred_margin: float
    convincing_m: float
    surprise: float
    formation_strength: float


CONSTANTS = Constants((1.5, 5.0, 30.0), 3.0, 6.0, 0.02, 0.003, 0.15, 4.0, 50, 0.5, 1.5, 0.3, 0.1, 150.0, 0.1, 0.45)
