from tests.wells import planted_logs, study_of


def test_a_step_can_name_a_top_that_was_picked_by_hand(tmp_path):
    picks = [{"formation": "Upper", "top_m": 1020.0}, {"formation": "Lower", "top_m": 1070.0}]
    steps = [{"kind": "normalise", "curve": "GR", "low": 20, "high": 120, "formations": ["Upper"]}]
    engine, study = study_of(
        tmp_path,
        planted_logs()[0],
        well={"top_picks": picks},
        prepare={"steps": steps},
        zone={"limits": [{"formations": "Upper"}]},
    )
    assert list(engine.facies_log(study, "A").depth_m[[0, -1]]) == [1020.05, 1069.95]
