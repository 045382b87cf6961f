"""The scan over k."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from sklearn import metrics

from core.cache import Cache
from core.clustering.base import Cancel, Samples, never
from core.clustering.fit import fit
from core.clustering.settings import ModelSettings
from core.errors import Cancelled, InputError


@dataclass(frozen=True)
class ScanRow:
    """The five metrics of the partition that `fit` gives at k.

    `bic_model` names the model whose likelihood the BIC uses. `note` says what was approximated. Where k could not
    be fitted, `problem` says why and the metrics are NaN.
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


def scan_rows(
    samples: Samples, settings: ModelSettings, ks: Iterable[int], cache: Cache, cancelled: Cancel = never
) -> Iterator[ScanRow]:
    """A row for each of `ks`, in that order. Raises `Cancelled` soon after `cancelled()` turns true."""
    x = samples.matrix
    for k in ks:
        if cancelled():
            raise Cancelled
        try:
            labels = fit(samples, settings.at(k), cache).labels
        except InputError as error:
            yield ScanRow(k, problem=str(error))
            continue
        sse = float(sum(x[labels == j].var(axis=0).sum() * (labels == j).sum() for j in range(k)))
        yield ScanRow(
            k,
            sse,
            float(metrics.silhouette_score(x, labels, sample_size=1000, random_state=0)),
            float(metrics.davies_bouldin_score(x, labels)),
            float(metrics.calinski_harabasz_score(x, labels)),
            float(x.size * np.log(sse / x.size) + k * x.shape[1] * np.log(len(x))),
            "spherical Gaussians",
        )
