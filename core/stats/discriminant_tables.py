"""The tables of a discriminant analysis."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.base.arrays import Floats, Ints
from core.base.libraries import special
from core.stats.discriminant import Discriminant, f_to_remove, partial_lambdas, tolerances


def labelled_table(heading: str, rows: Sequence[str], values: Floats | Ints, columns: Sequence[str]) -> pd.DataFrame:
    """A matrix as a table whose first column, under `heading`, names the rows. Names may repeat."""
    table = pd.DataFrame(values, columns=list(columns))
    table.insert(0, heading, list(rows), allow_duplicates=True)
    return table


def _roots(model: Discriminant) -> list[str]:
    return [f"Root {number + 1}" for number in range(len(model.eigenvalues))]


def overall_table(model: Discriminant) -> pd.DataFrame:
    """One row: Wilks' lambda of the whole model and its test."""
    f, first, second = model.rao()
    row = {"Training samples": model.cases, "Groups": len(model.groups), "Variables": len(model.names)}
    test = {"Wilks' lambda": model.wilks, "F": f, "df 1": first, "df 2": second, "p": special.fdtrc(first, second, f)}
    return pd.DataFrame([row | test])


def variable_table(model: Discriminant) -> pd.DataFrame:
    """What each variable adds. Its Wilks' lambda is that of the model without it."""
    groups = len(model.groups)
    partial = partial_lambdas(model.within, model.total)
    f = f_to_remove(model.within, model.total, model.cases, groups)
    return pd.DataFrame(
        {
            "Variable": model.names,
            "Wilks' lambda": model.wilks / partial,
            "Partial lambda": partial,
            "F to remove": f,
            "p": special.fdtrc(groups - 1, model.cases - groups - len(model.names) + 1, f),
            "Tolerance": tolerances(model.within),
        }
    )


def root_table(model: Discriminant) -> pd.DataFrame:
    """Each root's share of the separation, and the test of it together with the roots after it."""
    values, variables, groups = model.eigenvalues, len(model.names), len(model.groups)
    removed = np.arange(len(values))
    logarithms = np.log1p(values)[::-1].cumsum()[::-1]
    chi_squared = (model.cases - 1 - (variables + groups) / 2) * logarithms
    freedom = (variables - removed) * (groups - removed - 1)
    return pd.DataFrame(
        {
            "Root": _roots(model),
            "Eigenvalue": values,
            "Share, %": 100 * values / (values.sum() or 1),
            "Canonical R": np.sqrt(values / (1 + values)),
            "Wilks' lambda": np.exp(-logarithms),
            "Chi-squared": chi_squared,
            "df": freedom,
            "p": special.chdtrc(freedom, chi_squared),
        }
    )


def raw_table(model: Discriminant) -> pd.DataFrame:
    """The coefficients and constant that turn a sample into its place on each root."""
    values = np.vstack([model.coefficients, -model.grand_mean @ model.coefficients])
    return labelled_table("Variable", [*model.names, "Constant"], values, _roots(model))


def standardised_table(model: Discriminant) -> pd.DataFrame:
    """The coefficients for variables of unit variance within groups."""
    spread = np.sqrt(model.pooled.diagonal())[:, None]
    return labelled_table("Variable", model.names, model.coefficients * spread, _roots(model))


def structure_table(model: Discriminant) -> pd.DataFrame:
    """The correlation, within groups, of each variable with each root."""
    spread = np.sqrt(model.pooled.diagonal())[:, None]
    return labelled_table("Variable", model.names, model.pooled @ model.coefficients / spread, _roots(model))


def function_table(model: Discriminant, headings: Sequence[str]) -> pd.DataFrame:
    """A classification function per group, with its prior. A sample goes to the group whose function is largest."""
    weights, constants = model.functions()
    values = np.vstack([weights, constants, model.priors])
    return labelled_table(
        "Variable", [*model.names, "Constant", "Prior"], values, [headings[at] for at in model.groups]
    )


def distance_table(model: Discriminant, group_names: Sequence[str], headings: Sequence[str]) -> pd.DataFrame:
    """Squared Mahalanobis distances between the groups' means."""
    rows, columns = ([names[at] for at in model.groups] for names in (group_names, headings))
    squares = ((model.centroids()[:, None] - model.centroids()) ** 2).sum(axis=2)
    return labelled_table("Group", rows, squares, columns)


def classification_table(counts: Ints, group_names: Sequence[str], headings: Sequence[str]) -> pd.DataFrame:
    """A classification matrix, observed groups in rows and predicted in columns, with totals and percent correct."""
    with_totals = np.vstack([counts, counts.sum(axis=0)])
    table = labelled_table("Observed", [*group_names, "All"], with_totals, headings)
    cases = with_totals.sum(axis=1)
    correct = 100 * np.r_[counts.diagonal(), counts.trace()] / np.where(cases, cases, np.nan)
    table.insert(1, "Correct, %", correct, allow_duplicates=True)
    table.insert(len(table.columns), "Samples", cases, allow_duplicates=True)
    return table
