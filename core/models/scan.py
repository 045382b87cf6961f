"""The scan over k."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.base.arrays import Ints
from core.base.cache import Cache, Observer
from core.base.errors import InputError
from core.base.threads import blocks, check_cancelled, in_parallel
from core.models.clustering.subclusters import sample_rows
from core.models.fit import fit_together
from core.models.metrics import bic, scatter
from core.models.registry import ALGORITHMS
from core.models.settings import ModelSettings
from core.models.silhouette import silhouettes
from core.prepare.recipe.samples import Samples

EXACT_SILHOUETTE_ROWS = 40_000
SILHOUETTE_SAMPLE = 20_000
SLOW_BATCH = 6
FITTING_SHARE = 0.7


@dataclass(frozen=True)
class ScanRow:
    """The five metrics of the partition that `fit` gives at k.

    `bic_model` names the model whose likelihood the BIC uses. `note` says what was approximated. Where k could not
    be fitted, `problem` says why and the metrics are NaN. `suggested` are the algorithm's own values of k.
    """

    k: int
    sse: float = np.nan
    silhouette: float = np.nan
    davies_bouldin: float = np.nan
    calinski_harabasz: float = np.nan
    bic: float = np.nan
    bic_model: str = ""
    note: str = ""
    problem: str = ""
    suggested: tuple[int, ...] = ()


def scan_rows(
    samples: Samples,
    settings: ModelSettings,
    ks: Iterable[int],
    cache: Cache,
    progress: Callable[[float], None] | None = None,
) -> Iterator[ScanRow]:
    """A row for each of `ks`, in that order.

    Rows come in batches that share a pass over the distances: one batch, or several if the algorithm is slow.
    Meanwhile `progress` is told the share done, from any thread.
    """
    ks = list(ks)
    fitted: list[int] = []

    def report(k: int, scored: int) -> None:
        fitted.append(k)
        if progress:
            progress((FITTING_SHARE * len(fitted) + (1 - FITTING_SHARE) * scored) / len(ks))

    for batch in blocks(len(ks), SLOW_BATCH if ALGORITHMS[settings.algorithm].slow else len(ks)):
        check_cancelled()
        observer = Observer(partial(report, scored=batch.start))
        rows = cache.call(_rows, samples, settings.at(ks[0]), ks[batch], cache, observer)
        fitted[:] = ks[: batch.stop]
        if progress:
            progress(batch.stop / len(ks))
        yield from rows


def _rows(samples: Samples, settings: ModelSettings, ks: list[int], cache: Cache, observer: Observer) -> list[ScanRow]:
    count = len(samples.matrix)
    exact = count <= EXACT_SILHOUETTE_ROWS
    scored = sample_rows(count, count if exact else SILHOUETTE_SAMPLE, settings.seed)
    notes = () if exact else (f"The silhouette is that of a random {SILHOUETTE_SAMPLE:,} of the {count:,} samples.",)
    labellings: dict[int, Ints] = {}
    fit_at = fit_together(samples, settings, ks, cache)

    def measure(k: int) -> ScanRow:
        try:
            result = fit_at(k)
        except InputError as error:
            return ScanRow(k, problem=str(error))
        finally:
            observer.tell(k)
        labellings[k] = result.labels[scored]
        spread = scatter(samples.matrix, result.labels, result.k)
        likelihood = result.likelihood or spread.likelihood
        return ScanRow(
            k,
            spread.sse,
            davies_bouldin=spread.davies_bouldin,
            calinski_harabasz=spread.calinski_harabasz,
            bic=bic(likelihood, count),
            bic_model=likelihood.model,
            note=" ".join((*result.notes, *notes)),
            suggested=result.suggested,
        )

    rows = in_parallel(measure, ks)
    found = sorted(labellings)
    scores = silhouettes(samples.matrix[scored], [labellings[k] for k in found]).tolist() if found else []
    return [replace(row, silhouette=scores[found.index(row.k)]) if row.k in found else row for row in rows]
