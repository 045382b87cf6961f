import re

from components.pages import PAGES
from components.server.lab import Lab
from components.shared.tour.guide import TOURS
from core.commands.opening import open_demo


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
