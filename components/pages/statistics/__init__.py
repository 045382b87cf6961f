"""The Statistics page. Its tabs follow paper B's order."""

TABS = {
    "principal": "Correlations and PCA",
    "tree": "Dendrogram",
    "profiles": "Profiles",
    "crossplots": "Tracks and crossplot",
    "thickness": "Thickness",
    "discriminant": "Discriminant analysis",
    "kohonen": "Kohonen map",
    "ranking": "Log ranking",
}
