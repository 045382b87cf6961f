"""The statistics of a study as tables, for its pages and its exports."""

import pandas as pd

from core.analysis.scoring.transfer import standing, standing_table
from core.analysis.statistics.fitted import log_ranking, study_components
from core.analysis.statistics.profiles import facies_profiles, profile_table
from core.analysis.statistics.separability import separability, separability_tables
from core.analysis.statistics.thickness import tallies, thickness_table
from core.analysis.statistics.variables import shown_variables
from core.base.errors import InputError
from core.engine.engine import Engine
from core.stats.discriminant_tables import labelled_table
from core.stats.pca import Components, eigenvalue_table
from core.study.schema import Study


def component_tables(components: Components) -> dict[str, pd.DataFrame]:
    """The correlation matrix, the eigenvalues and the loadings, by title."""
    names = components.names
    eigenvalues = eigenvalue_table(components.eigenvalues).assign(component=components.labels)
    headings = ["Component", "Eigenvalue", "Variance, %", "Cumulative", "Cumulative, %"]
    return {
        "Correlations": labelled_table("Curve", names, components.correlation, names),
        "Eigenvalues": eigenvalues.set_axis(headings, axis=1),
        "Loadings": labelled_table("Curve", names, components.loadings, components.labels),
    }


def statistics_tables(engine: Engine, study: Study) -> dict[str, pd.DataFrame]:
    """Every table, by a title short enough for a sheet. A discriminant analysis that cannot be made says why."""
    legend = engine.legend(study)
    try:
        discriminant = separability_tables(separability(engine, study))
    except InputError as error:
        discriminant = {"Discriminant model": pd.DataFrame({"Not made": [str(error)]})}
    profiles = facies_profiles(engine, study, shown_variables(engine, study), study.fitted)
    return {
        **component_tables(study_components(engine, study)),
        "Log ranking": log_ranking(engine, study),
        **discriminant,
        "Facies profiles": profile_table(profiles, legend),
        "Thickness": thickness_table(tallies(engine, study, study.names), legend, study.display.depth_unit),
        "Wells": standing_table([standing(engine, study, name) for name in study.names], legend),
    }
