"""The algorithms on offer, and all that a panel needs to know of each. Importing this loads none of them."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType


@dataclass(frozen=True)
class Option:
    """An advanced setting: the `[model]` key `name`. It is one of `choices` (value to label), or a whole number."""

    name: str
    label: str
    help: str
    default: str | int
    choices: dict[str, str] | None = None
    least: int | None = None
    most: int | None = None


@dataclass(frozen=True)
class Algorithm:
    """An algorithm, whose `module` in this package follows `interface`.

    With `has_tree` the module also has `tree`, for a dendrogram; with `has_map` it has `trained_map`.
    A `slow` algorithm starts afresh at each k, so its scan is delivered in parts.
    """

    module: str
    title: str
    help: str
    options: tuple[Option, ...] = ()
    has_tree: bool = False
    has_map: bool = False
    slow: bool = False
    needs_labels: bool = False
    chooses_k: bool = False

    def load(self) -> ModuleType:
        """The module that does the work."""
        return import_module(f"{__package__}.{self.module}")


COVARIANCE = Option(
    "covariance",
    "Covariance",
    "The shape that each facies may take. Automatic suits the algorithm and the number of samples.",
    "auto",
    {"auto": "Automatic", "full": "Full", "tied": "Shared by all", "diagonal": "Diagonal", "spherical": "Spherical"},
)
LINKAGE = Option(
    "linkage",
    "Linkage",
    "How the distance between two groups is measured. Ward gives compact groups; single follows chains.",
    "ward",
    {"ward": "Ward", "single": "Single", "complete": "Complete", "average": "Average", "median": "Median"},
)
NEIGHBOURS = Option("neighbours", "Neighbours", "How many neighbours each point is linked to.", 10, least=2, most=100)
MAP_SIZE = Option("map_size", "Map size", "Nodes along each side of the square map.", 10, least=2, most=30)
RARE_FACIES = Option(
    "rare_facies",
    "Weight of rare facies",
    "More weight finds more of a rare facies, and also calls more of the common ones by its name.",
    "some",
    {"none": "No extra weight", "some": "Some", "more": "More", "equal": "All facies equal"},
)
FORMATIONS = Option(
    "formations",
    "Formation tops",
    "Where wells have tops, a facies is likelier in the formations that it was seen in.",
    "use",
    {"use": "Use tops", "ignore": "Logs alone"},
)

ALGORITHMS: dict[str, Algorithm] = {
    "kmeans": Algorithm(
        "clustering.kmeans", "k-means", "Compact groups about k centres. Fast, and a sound first choice."
    ),
    "gmm": Algorithm(
        "clustering.gmm",
        "Mixture",
        "A Gaussian mixture: overlapping groups, each with its own size and shape.",
        (COVARIANCE,),
        slow=True,
    ),
    "birch": Algorithm(
        "clustering.birch", "BIRCH", "Gathers like samples into small subclusters in one pass, then merges those."
    ),
    "spectral": Algorithm(
        "clustering.spectral",
        "Spectral",
        "Follows chains of similar samples, so a group may have any shape.",
        (NEIGHBOURS,),
    ),
    "ward": Algorithm(
        "clustering.hierarchical",
        "Ward",
        "Hierarchical clustering: merges the closest groups into a tree, by Ward's or another linkage.",
        (LINKAGE,),
        has_tree=True,
    ),
    "som": Algorithm(
        "clustering.som",
        "SOM",
        "Kohonen's self-organising map, whose nodes are grouped into facies.",
        (MAP_SIZE,),
        has_map=True,
    ),
    "hmm": Algorithm(
        "clustering.hmm",
        "Markov",
        "A hidden Markov model: weighs the samples above and below, so it gives beds and little speckle.",
        (COVARIANCE,),
        slow=True,
    ),
    "mrgc": Algorithm(
        "clustering.mrgc", "MRGC", "Ye and Rabiller's graph-based method. It suggests its own values of k."
    ),
    "trained": Algorithm(
        "trained.classifier",
        "Trained",
        "Learns the facies from core and picks, reading the logs above and below each depth too.",
        (RARE_FACIES, FORMATIONS),
        needs_labels=True,
        chooses_k=True,
    ),
}
CLUSTERINGS = tuple(key for key, algorithm in ALGORITHMS.items() if not algorithm.needs_labels)
