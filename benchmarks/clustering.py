"""Clustering beside its peers: ``python -m benchmarks.clustering``. Set FACIESLAB_DATA to add the FORCE wells.

A ratio is the peer's wall-clock time over ours, in this run. Ours starts from an empty cache on disk. Each peer runs
at whichever numbers of BLAS and OpenMP threads were fastest on a trial of the same work.
"""

import itertools
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import faiss
import fastcluster
import numpy as np
from minisom import MiniSom
from sklearn import metrics
from sklearn.cluster import Birch, KMeans, SpectralClustering
from sklearn.mixture import GaussianMixture
from threadpoolctl import threadpool_limits

from benchmarks.numerics import (
    KS,
    Result,
    Row,
    force_wells,
    in_fresh_process,
    paper_a,
    row,
    show,
    sse,
    timed,
    timed_cold,
    z_scores,
)
from benchmarks.workloads import PAPER_KS, paper_a_in_full, seconds_for
from core.base.arrays import Floats, Ints
from core.base.cache import Cache
from core.base.threads import CORES, in_parallel
from core.models.clustering import som
from core.models.clustering.hierarchical import exact_merges
from core.models.clustering.map_view import map_errors
from core.models.clustering.merging import cut
from core.models.fit import fit
from core.models.scan import scan_rows
from core.models.settings import ModelSettings
from core.prepare.recipe.samples import Samples

RESTARTS = 10
SEEDS = range(3)
REAL_WELLS = ("16_2-16", "25_11-24")
KMEANS = ModelSettings(algorithm="kmeans")


def at_best_threads(trial: Callable[[], object], work: Callable[[], Result]) -> tuple[float, Result]:
    """Time `work` under the thread limits at which `trial` ran fastest."""

    def under(limits: tuple[int, int], job: Callable[[], Result]) -> tuple[float, Result]:
        with threadpool_limits({"blas": limits[0], "openmp": limits[1]}):
            return timed(job)

    return under(min(itertools.product({1, CORES}, repeat=2), key=lambda limits: under(limits, trial)[0]), work)


@dataclass(frozen=True)
class PeerScan:
    seconds: float
    sse: Floats


def peer_scan(matrix: Floats) -> PeerScan:
    """The fits, which give the SSE, and three scores of each. The BIC, which follows from the SSE, is left out."""

    def labels_at(k: int) -> Ints:
        return KMeans(k, n_init=RESTARTS, random_state=0).fit(matrix).labels_

    def measure(labels: Ints) -> list[float]:
        scores = (metrics.silhouette_score, metrics.davies_bouldin_score, metrics.calinski_harabasz_score)
        return [score(matrix, labels) for score in scores]

    fitting, labellings = at_best_threads(lambda: labels_at(12), lambda: [labels_at(k) for k in KS])
    measuring, _ = at_best_threads(lambda: measure(labellings[10]), lambda: [measure(each) for each in labellings])
    return PeerScan(fitting + measuring, np.array([sse(matrix, labels) for labels in labellings]))


def _excess(ours: Floats, theirs: Floats) -> str:
    return f"SSE {np.mean(ours / theirs - 1):+.1%} on average and {np.max(ours / theirs - 1):+.1%} at worst"


def scan_row(name: str, matrix: Floats, peer: PeerScan, target: float = 40) -> Row:
    seconds, scanned = timed_cold(lambda cache: list(scan_rows(Samples(matrix), KMEANS, KS, cache)))
    error = max(
        abs(each.silhouette - metrics.silhouette_score(matrix, fit(Samples(matrix), KMEANS.at(each.k), Cache()).labels))
        for each in scanned[::14]
    )
    quality = (
        f"{_excess(np.array([each.sse for each in scanned]), peer.sse)}; silhouette off by {error:.0e} at k = 2, 16 "
        f"and 30; {seconds:.2f} s against {peer.seconds:.1f} s"
    )
    return row(
        f"Scan of k = 2…30, five metrics, {name}", "scikit-learn, 10 restarts", target, peer.seconds / seconds, quality
    )


def fits_row(name: str, matrix: Floats, restarts: int = RESTARTS) -> Row:
    single = matrix.astype(np.float32)

    def by_faiss(k: int) -> Ints:
        model = faiss.Kmeans(single.shape[1], k, nredo=restarts, seed=1)
        model.train(single)
        return model.assign(single)[1]

    def by_us(cache: Cache) -> list[Ints]:
        samples = Samples(matrix)
        return in_parallel(lambda k: fit(samples, KMEANS.at(k), cache).labels, KS)

    theirs, peer_labels = at_best_threads(lambda: [by_faiss(k) for k in (8, 24)], lambda: [by_faiss(k) for k in KS])
    ours, labels = timed_cold(by_us)
    excess = _excess(*(np.array([sse(matrix, each) for each in found]) for found in (labels, peer_labels)))
    peer, target = (f"faiss, {restarts} restarts", 2) if restarts > 1 else ("faiss, one start", None)
    return row(
        f"The k-means fits of that scan, {name}",
        peer,
        target,
        theirs / ours,
        f"{excess}; {ours:.2f} s against {theirs:.2f} s",
    )


def peer_mixtures(matrix: Floats, runs: list[tuple[int, int]]) -> tuple[float, list[GaussianMixture]]:
    return at_best_threads(
        lambda: GaussianMixture(8, max_iter=3, random_state=0).fit(matrix),
        lambda: [GaussianMixture(k, random_state=seed).fit(matrix) for k, seed in runs],
    )


def mixture_row(matrix: Floats, k: int) -> Row:
    theirs, peers = peer_mixtures(matrix, [(k, seed) for seed in SEEDS])
    settings = [ModelSettings(algorithm="gmm", k=k, seed=seed, covariance="full") for seed in SEEDS]
    runs = [timed_cold(partial(fit, Samples(matrix), each), repeats=1) for each in settings]
    ours = sum(seconds for seconds, _ in runs)
    likelihood = np.mean([result.likelihood.logarithm for _, result in runs if result.likelihood]) / len(matrix)
    quality = (
        f"log-likelihood per row {likelihood:.2f} against {np.mean([peer.score(matrix) for peer in peers]):.2f}, over "
        f"{len(SEEDS)} seeds; {ours / len(SEEDS):.2f} s against {theirs / len(SEEDS):.1f} s"
    )
    return row(f"Full-covariance mixture, k = {k}", "scikit-learn", 5, theirs / ours, quality)


def map_row(matrix: Floats) -> Row:
    """MiniSom gets the fewest steps, at the best of several settings, that bring its error within 5% of ours."""
    ours, weights = timed_cold(lambda _: som.train(matrix, 10, 0), repeats=5)
    error, torn = map_errors(Samples(matrix), weights)
    shuffled = np.random.default_rng(0).permutation(matrix)

    def by_minisom(radius: float, rate: float, steps: int) -> Floats:
        peer = MiniSom(10, 10, matrix.shape[1], sigma=radius, learning_rate=rate, random_seed=0)
        peer.random_weights_init(matrix)
        peer.train(shuffled, steps)
        return peer.get_weights()

    for steps in (500 * 2 ** np.arange(0, 7.5, 0.5)).astype(int):
        tried = [timed(partial(by_minisom, *each, steps)) for each in itertools.product((0.5, 1), (0.5, 1))]
        (peer_error, peer_torn), theirs = min((map_errors(Samples(matrix), found), seconds) for seconds, found in tried)
        if peer_error <= 1.05 * error:
            break
    quality = (
        f"quantisation error {error:.3f} against {peer_error:.3f}, topographic error {torn:.2f} against "
        f"{peer_torn:.2f}; training takes {1000 * ours:.0f} ms against {1000 * theirs:.0f} ms"
    )
    return row("SOM, 10 × 10", f"MiniSom, {steps:,} steps", 10, theirs / ours, quality)


def ward_row(name: str, matrix: Floats) -> Row:
    theirs, peer = timed(lambda: fastcluster.linkage_vector(matrix, "ward"))
    ours, (tree, leaves) = timed_cold(lambda _: exact_merges(matrix, "ward"))
    # Leaves are numbered differently, so trees are compared by the height and size of every merge, and by their cuts.
    same = np.allclose(tree[:, 2:], peer[-len(tree) :, 2:], rtol=1e-6) and all(
        metrics.adjusted_rand_score(cut(tree, k)[leaves], cut(peer, k)) == 1 for k in KS
    )
    _, peak = in_fresh_process(seconds_for, "ward", matrix, 1)
    quality = f"{'the same' if same else 'a DIFFERENT'} tree; {peak:.0f} MB in all; {ours:.2f} s against {theirs:.2f} s"
    return row(f"Ward, {name}", "fastcluster", 1, theirs / ours, quality)


def paper_row(fine_scan: PeerScan) -> Row:
    """The peer's k-means models are those of its scans. Its spectral graph is sparse, as a dense one takes 1.3 GB."""
    matrices = paper_a()
    theirs = fine_scan.seconds + peer_scan(matrices["vsp"]).seconds
    for matrix in matrices.values():
        theirs += peer_mixtures(matrix, [(k, 0) for k in PAPER_KS])[0]
        for model in (Birch, partial(SpectralClustering, affinity="nearest_neighbors", random_state=0)):
            theirs += at_best_threads(
                partial(model(n_clusters=4).fit, matrix[:3000]),
                lambda model=model, matrix=matrix: [model(n_clusters=k).fit(matrix) for k in PAPER_KS],  # type: ignore[misc]
            )[0]
    ours, peak = in_fresh_process(paper_a_in_full, list(matrices.values()))
    quality = f"peak memory {peak:.0f} MB (limit 600); {ours:.1f} s against {theirs:.0f} s"
    return row("Paper A's 32 models and both scans", "scikit-learn", 15, theirs / ours, quality)


def measure() -> Iterator[Row]:
    """The rows, as they are measured."""
    warnings.filterwarnings("ignore", module="sklearn")
    fine, wells = paper_a()["log"], force_wells()
    fine_scan = peer_scan(fine)
    yield scan_row("demo", fine, fine_scan)
    real = {f"FORCE {name.replace('_', '/')}": z_scores(wells[name]) for name in REAL_WELLS if wells}
    for name, matrix in real.items():
        yield scan_row(name, matrix, peer_scan(matrix), 100)
    if wells:
        name = min(wells, key=lambda name: len(wells[name]))
        shortest = z_scores(wells[name])
        yield scan_row(f"FORCE {name.replace('_', '/')}, the shortest", shortest, peer_scan(shortest), 100)
    for name, matrix in ({"demo": fine} | real).items():
        yield fits_row(name, matrix)
    if wells:
        yield fits_row(f"{len(wells)} FORCE wells", z_scores(np.vstack(list(wells.values()))))
    yield fits_row("demo", fine, restarts=1)
    yield mixture_row(fine, 8)
    yield mixture_row(fine, 16)
    yield map_row(fine)
    for name, matrix in list(({"demo": fine} | real).items())[:2]:
        yield ward_row(name, matrix)
    yield paper_row(fine_scan)


def rows() -> list[Row]:
    """The measured rows: job, peer, target, ratio and quality."""
    return list(measure())


if __name__ == "__main__":
    for line in measure():
        show(line)
