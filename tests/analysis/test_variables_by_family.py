from core.analysis.statistics.variables import study_variables
from tests.wells import planted_logs, study_of


def test_a_variable_is_what_the_user_said_and_not_what_its_name_suggests(tmp_path):
    logs = planted_logs()[0].rename(columns={"NPHI": "Q7"})
    logs = logs.assign(Q8=logs.Q7 / 2 + 0.01, SW=logs.GR / 200)
    said = {"families": {"Q7": "neutron", "Q8": "porosity", "SW": ""}}
    engine, study = study_of(tmp_path, logs, imports={"A.las": said})
    found = {each.name: (each.family, each.interpreted) for each in study_variables(engine, study)}
    assert [found[name] for name in ("Q7", "Q8", "SW")] == [("neutron", False), ("porosity", True), ("", False)]
