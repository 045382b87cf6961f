from core.base.cache import Cache
from core.engine import assembly
from core.engine.engine import Engine
from core.study.schema import parse_study
from tests.wells import planted_logs, write_las


def test_a_well_finds_its_rows_in_a_table_of_many_without_comparing_every_name(tmp_path, monkeypatch):
    write_las(tmp_path / "well.las", planted_logs()[0], "Alder-07")
    rows = "".join(f"Alder {number},Unit {number},1010\n" for number in range(50))
    (tmp_path / "tops.csv").write_text(f"well,formation,top_m\n{rows}")
    compared, identity = set(), assembly.Identity
    monkeypatch.setattr(assembly, "same_well", lambda first, _: compared.add(first) is None)
    monkeypatch.setattr(assembly, "Identity", lambda name, site: compared.add(name) or identity(name, site))
    for name in ("ALDER_7", "Renamed"):
        study = parse_study({"format": 2, "wells": [{"name": name, "logs": ["well.las"], "tops": "tops.csv"}]})
        assert Engine(Cache(), tmp_path).loaded(study, name).tops.labels == ("Unit 7",)
    assert compared == {"Alder-07", "Alder 7", "ALDER_7", "Renamed"}
