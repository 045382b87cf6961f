import re

import pytest

from components.pages import PAGES
from components.server.lab import Lab, Scene
from components.shared.tour.guide import TOURS, begin_tour
from core.commands.opening import open_demo
from core.study.scenarios import pin


def test_every_stop_is_a_page_that_exists():
    pages = {page.key for page in PAGES} | {f"{page.key}/{tab}" for page in PAGES for tab in page.tabs}
    assert {stop.page for tour in TOURS.values() for stop in tour} <= pages


def test_the_vsp_tour_reports_what_the_demo_shows(tmp_path):
    lab = Lab(tmp_path)
    study = open_demo("a", lab.library.files, lab.engine)
    said = [stop.words(lab.engine, study.updated(stop.changes)) for stop in TOURS["a"] if callable(stop.words)]
    published, default = map(int, re.findall(r"(\d+)%", said[0]))
    assert published > default
    ours, initial = map(float, re.findall(r"([\d.]+) ms", said[1]))
    assert ours < initial
    assert said[2].count("borne out here") == 3


@pytest.mark.parametrize("work", [{"title": "Mine"}, {"model.k": 5}, {"view.cross-x": "GR"}, "scenario"])
def test_a_tour_replaces_an_earlier_tour_only_if_the_user_changed_nothing(tmp_path, work):
    lab = Lab(tmp_path)
    library, scene = lab.library, Scene(lab, open_demo("b", lab.library.files, lab.engine), "")
    first = begin_tour(scene, "b")
    library.write(first.id, first.study.updated(TOURS["b"][-1].changes))
    again = begin_tour(scene, "b")
    assert (again.id, again.study) == (first.id, first.study)

    changed = pin(first.study, "Mine") if work == "scenario" else first.study.updated(work)
    unsaved = begin_tour(Scene(lab, changed, "", saved_as=first.id), "b")
    library.write(first.id, changed)
    assert begin_tour(scene, "b").id == unsaved.id != first.id
    assert (library.open(first.id).study, len(library.listing())) == (changed, 2)
