"""How the work grows with the rows, and how far each approximation is from exact: ``python -m benchmarks.growth``.

Set FACIESLAB_DATA to measure the approximations on real wells; without it they are measured on the synthetic demo.
"""

import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.cluster import SpectralClustering
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import kneighbors_graph

from benchmarks.numerics import Row, force_wells, in_fresh_process, paper_a, row, show, sse, z_scores
from benchmarks.synthetic_field import write_study
from benchmarks.workloads import noisy_copies, seconds_at_size, seconds_for_studies
from core.base.arrays import Floats, Ints
from core.base.cache import Cache
from core.models.clustering import birch, gmm, hierarchical, hmm, kmeans, som, spectral
from core.models.clustering.map_view import map_errors
from core.models.clustering.merging import cut
from core.models.fit import fit
from core.models.interface import Fit
from core.models.registry import ALGORITHMS, CLUSTERINGS
from core.models.scan import scan_rows
from core.models.settings import ModelSettings
from core.models.silhouette import silhouettes
from core.prepare.recipe.samples import Samples

ALLOWED_GROWTH = 15
BASIN_ROWS = 3_000_000
PAST_EXACT_ROWS = 45_000
STUDY_WELLS, STUDY_ROWS = 4, 5000
K = 8


def _growth(job: str, before: float, after: float) -> Row:
    """The ratio is the growth in time that is allowed over the growth measured."""
    quality = f"{after / before:.1f} times as long: {before:.2f} s, then {after:.2f} s"
    return row(f"Ten times the rows, {job}", "15 times as long", 1, ALLOWED_GROWTH * before / after, quality)


def growth_rows(name: str, matrix: Floats) -> Iterator[Row]:
    jobs, count = [*CLUSTERINGS, "scan"], len(matrix)
    before, _ = in_fresh_process(seconds_at_size, jobs, matrix, count, 3)
    after, peak = in_fresh_process(seconds_at_size, jobs, matrix, 10 * count)
    for job in jobs:
        title = ALGORITHMS[job].title if job in ALGORITHMS else "the scan"
        yield _growth(f"{name}: {title}", before[job], after[job])
    quality = f"{peak:.0f} MB for all of them in turn, on {10 * count:,} × {matrix.shape[1]}"
    yield row(f"Ten times the rows, {name}: peak memory", "1.5 GB", 1, 1500 / peak, quality)


def study_rows() -> Iterator[Row]:
    """A synthetic study with core and plugs, against one with ten times the wells or with ten times their length."""
    sizes = (STUDY_WELLS, STUDY_ROWS), (10 * STUDY_WELLS, STUDY_ROWS), (STUDY_WELLS, 10 * STUDY_ROWS)
    with tempfile.TemporaryDirectory() as folder:
        paths = [write_study(Path(tempfile.mkdtemp(dir=folder)), *size) for size in sizes]
        (before, *larger), _ = in_fresh_process(seconds_for_studies, paths)
    for name, after in zip(("in more wells", "in longer wells"), larger, strict=True):
        yield from (_growth(f"{name}: {job}", before[job], after[job]) for job in before)


def basin_row(matrix: Floats) -> Row:
    seconds, peak = in_fresh_process(seconds_at_size, list(CLUSTERINGS), matrix[:, :5], BASIN_ROWS)
    times = ", ".join(f"{ALGORITHMS[job].title} {each:.1f} s" for job, each in seconds.items())
    return row("Every algorithm on 3 million × 5: peak memory", "1.5 GB", 1, 1500 / peak, f"{peak:.0f} MB; {times}")


def _fit(matrix: Floats, algorithm: str, **options: str) -> Fit:
    return fit(Samples(matrix), ModelSettings.model_validate({"algorithm": algorithm, "k": K, **options}), Cache())


def _distance(job: str, matrix: Floats, peer: str, quality: str) -> Row:
    return row(f"{job} on {len(matrix):,} rows, distance from exact", peer, None, None, quality)


def _partitions(matrix: Floats, ours: Ints, exact: Ints) -> str:
    return f"SSE {sse(matrix, ours) / sse(matrix, exact) - 1:+.1%}, ARI {adjusted_rand_score(ours, exact):.2f}"


def silhouette_distance(matrix: Floats) -> Row:
    samples, settings, cache = Samples(matrix), ModelSettings(algorithm="kmeans"), Cache()
    sampled = list(scan_rows(samples, settings, range(2, 31), cache))
    exact = silhouettes(matrix, [fit(samples, settings.at(each.k), cache).labels for each in sampled])
    errors = np.abs([each.silhouette for each in sampled] - exact)
    return _distance(
        "Silhouette", matrix, "all pairs", f"off by {errors.mean():.4f} on average, {errors.max():.4f} at worst"
    )


def tree_distances(matrix: Floats) -> Iterator[Row]:
    """A tree is touchy, so the yardstick is how much the exact tree changes when one row in a hundred is left out."""
    for method in ("ward", "single", "complete", "average", "median"):
        limit = hierarchical.EXACT_WARD_ROWS if method == "ward" else hierarchical.EXACT_OTHER_ROWS
        part = matrix[: limit * 8 // 5]
        kept = np.arange(len(part)) % 100 > 0
        trees = (hierarchical.exact_merges(each, method) for each in (part, part[kept]))
        exact, thinned = (cut(merges, K)[leaves] for merges, leaves in trees)
        quality = (
            f"{_partitions(part, _fit(part, 'ward', linkage=method).labels, exact)}; "
            f"leaving out 1% of the rows gives ARI {adjusted_rand_score(exact[kept], thinned):.2f}"
        )
        yield _distance(f"{method.capitalize()} linkage", part, "the exact tree", quality)


def spectral_distance(matrix: Floats) -> Row:
    """The exact graph links each row to the same share of all rows as ours links each subcluster to."""
    graph = kneighbors_graph(
        matrix, ModelSettings().neighbours * len(matrix) // spectral.SUBCLUSTERS, include_self=True
    )
    graph = (graph + graph.T) / 2

    def normalised_cut(labels: Ints) -> float:
        links = np.eye(K)[labels].T @ (graph @ np.eye(K)[labels])
        return float((1 - links.diagonal() / links.sum(axis=1)).sum())

    exact = SpectralClustering(K, affinity="precomputed", random_state=0).fit_predict(graph)
    ours = _fit(matrix, "spectral").labels
    cuts = f"normalised cut {normalised_cut(ours):.2f} against {normalised_cut(exact):.2f}"
    quality = f"{cuts}, {_partitions(matrix, ours, exact)}"
    return _distance("Spectral", matrix, "scikit-learn on all rows", quality)


def sampling_distances(matrix: Floats) -> Iterator[Row]:
    """Each algorithm that fits on a sample, against itself with the limit lifted."""
    for module, key in ((kmeans, "kmeans"), (birch, "birch"), (gmm, "gmm"), (hmm, "hmm")):
        part = matrix if len(matrix) > module.MOST_ROWS else noisy_copies(matrix, 3 * module.MOST_ROWS)
        sampled = _fit(part, key)
        with patch.object(module, "MOST_ROWS", 2 * len(part)):
            whole = _fit(part, key)
        quality = _partitions(part, sampled.labels, whole.labels)
        if sampled.likelihood and whole.likelihood:
            loss = sampled.likelihood.logarithm - whole.likelihood.logarithm
            quality += f", log-likelihood per row {loss / len(part):+.3f}"
        yield _distance(ALGORITHMS[key].title, part, "fitting on all rows", quality)
    error, _ = map_errors(Samples(matrix), som.train(matrix, 10, 0))
    with patch.object(som, "ROWS_PER_NODE", (len(matrix), len(matrix))):
        least, _ = map_errors(Samples(matrix), som.train(matrix, 10, 0))
    yield _distance("SOM", matrix, "all rows in every epoch", f"quantisation error {error / least - 1:+.1%}")


def measure() -> Iterator[Row]:
    """The rows, as they are measured."""
    warnings.filterwarnings("ignore", module="sklearn")
    fine, wells = paper_a()["log"], force_wells()
    field = z_scores(np.vstack(list(wells.values()))) if wells else noisy_copies(fine, 10 * len(fine))
    yield from growth_rows("demo", fine)
    if wells:
        yield from growth_rows("FORCE", field[: len(fine)])
    yield from study_rows()
    yield basin_row(field)
    yield silhouette_distance(field[:PAST_EXACT_ROWS])
    yield from tree_distances(field)
    yield spectral_distance(field[: len(fine)])
    yield from sampling_distances(field)


def rows() -> list[Row]:
    """The measured rows: job, peer, target, ratio and quality. Those on approximations have no target or ratio."""
    return list(measure())


if __name__ == "__main__":
    for line in measure():
        show(line)
