"""Using the dashboard as a person does, and reading what it drew."""

import json
import os
import time
from pathlib import Path
from urllib.parse import urlencode

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    NoSuchElementException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from core.commands.opening import open_demo, open_paths

PATIENCE_S = float(os.environ.get("FACIESLAB_TEST_PATIENCE_S", 45))
PASSING = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    NoSuchElementException,
    StaleElementReferenceException,
)


class Browser:
    def __init__(self, driver, lab, address, patience_s=PATIENCE_S):
        """`address` may be as the dashboard prints it, with its token."""
        self.driver, self.lab, self.address, self.patience_s = driver, lab, address.partition("?")[0], patience_s

    def open(self, *paths, demo="a", page="interpret", changes=None):
        """Open a new saved study: of these files or this study file, or else a demo."""
        store, engine = self.lab.library.files, self.lab.engine
        study = open_paths([Path(path) for path in paths], store, engine) if paths else open_demo(demo, store, engine)
        saved = self.lab.library.create(study.updated(changes or {}), demo=not paths)
        self.visit(f"{self.address}?{urlencode({'study': saved.id, 'page': page})}")
        return saved

    def visit(self, address):
        """Go to an address: as the owner, if there is a `lab`."""
        if self.lab and "token=" not in address:
            address += f"{'&' if '?' in address else '?'}token={self.lab.token}"
        self.driver.get(address)
        self.find(".page > *")

    def until(self, condition, message=""):
        """Wait for `condition()` to give something true, and return that."""
        try:
            return WebDriverWait(self.driver, self.patience_s, 0.1, PASSING).until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"Timed out: {message}\nThe page reads:\n{self.text('body')[:3000]}") from None

    def run(self, script, *arguments):
        """Run JavaScript, in which `lab` is the page's own namespace."""
        return self.driver.execute_script(f"const lab = window.dash_clientside.facieslab; {script}", *arguments)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def text(self, selector):
        return self.run(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText).join('\\n')", selector
        )

    def shows(self, selector, words):
        self.until(lambda: words in self.text(selector), f"{selector} never showed {words!r}")

    def _press(self, selector, words, press):
        script = """return [...document.querySelectorAll(arguments[0])].find(e => e.checkVisibility()
            && (arguments[1] === null || e.textContent.trim() === arguments[1]))"""

        def pressed():
            element = self.run(script, selector, words)
            return element is not None and press(element) is None

        self.until(pressed, f"nothing to click: {selector} {words}")

    def click(self, selector, words=None):
        """Click the first visible match, or the first whose text is `words`."""
        self._press(selector, words, lambda element: element.click())

    def double_click(self, selector, words=None, between=lambda: time.sleep(0.25)):
        """Click twice on one spot. The second click lands on whatever is there after `between`, as a person's does."""

        def twice(element):
            self.run("arguments[0].scrollIntoView({block: 'nearest'})", element)
            self.driver.double_click(element, between)

        self._press(selector, words, twice)

    def screenshot(self, path):
        """Save what the window shows as a PNG file."""
        Path(path).write_bytes(self.driver.get_screenshot_as_png())

    def go(self, page):
        """Click the way to a page or tab, such as "data/files"."""
        for address in dict.fromkeys([page.split("/")[0], page]):
            self.click(f'[data-page="{address}"]')
            self.find(f'[data-page="{address}"][aria-current="page"]')

    def choose(self, control, option):
        """Pick an option, by its label, in the drop-down or segmented control with this `data-control`."""
        field = f'[data-control="{control}"]'
        self.find(field)
        if self.all(f"{field} .mantine-SegmentedControl-root"):
            return self.click(f"{field} label", option)
        several = self.all(f"{field} .mantine-MultiSelect-root")
        if several:
            self.run("arguments[0].click()", self.find(f"{field} .mantine-MultiSelect-input"))
        else:
            self.click(f"{field} input")
        self.click('[role="option"]', option)
        if several:
            self.run("document.activeElement.blur()")
        return None

    def type(self, control, value):
        """Replace what is in the control's box, and press Enter."""
        box = f'[data-control="{control}"] input:not([type=hidden])'
        keys = Keys.CONTROL + "a" + Keys.NULL, Keys.DELETE, str(value), Keys.ENTER
        self.until(lambda: self.find(box).send_keys(*keys) is None)

    def upload(self, *paths):
        self.find("#file-picker").send_keys("\n".join(str(Path(path).resolve()) for path in paths))

    def study(self):
        return self.run("return lab.state.study")

    def figure(self, name, expression="figure"):
        """Part of what a plot last drew. The JavaScript expression can use `figure`, `graph` and `painted`."""
        self.find(f"#plot-{name}[data-drawn]")
        return self.run(f"const {{figure, graph, painted}} = lab.plots.get(arguments[0]); return {expression}", name)

    def traces(self, name):
        """Each drawn trace's `meta`, `type`, `x`, `y` and `z`, as plain lists with None for NaN."""
        plain = "(a) => a?.length ? Array.from(a, v => v?.length ? v[0] : v) : a?.bdata ? [...lab.numbers(a)] : null"
        fields = "({meta: t.meta ?? null, type: t.painted ?? t.type, x: plain(t.x), y: plain(t.y), z: plain(t.z)})"
        drawn = "[...(graph._fullData ?? []).filter(t => t.opacity !== 0), ...painted]"
        return json.loads(self.figure(name, f"((plain) => JSON.stringify({drawn}.map(t => {fields})))({plain})"))

    def painted_colour(self, name, x, y):
        """The colour on the plot's canvas at a point in axis units, or None where it is bare."""
        script = """const {graph, canvas} = lab.plots.get(arguments[0]), {x, y} = lab.frameOf(graph);
            const place = [x.pixel(arguments[1]), y.pixel(arguments[2]), 1, 1];
            return [...canvas.getContext("2d").getImageData(...place).data]"""
        *colour, opacity = self.run(script, name, x, y)
        return "#" + bytes(colour).hex() if opacity else None

    def pointer(self, name, *points):
        """Move over a plot to the first (x, y), in axis units. With more points, drag through them."""
        self.find(f"#plot-{name}[data-drawn]")
        script = """const {graph} = lab.plots.get(arguments[0]), box = graph.getBoundingClientRect();
            const {x, y} = lab.frameOf(graph);
            return arguments[1].map(p => [box.left + x.pixel(p[0]), box.top + y.pixel(p[1])])"""
        actions = ActionChains(self.driver, duration=20)
        mouse = actions.w3c_actions.pointer_action
        for number, (x, y) in enumerate(self.run(script, name, [[float(x), float(y)] for x, y in points])):
            mouse.move_to_location(round(x), round(y))
            if number == 0 and len(points) > 1:
                mouse.pointer_down()
        if len(points) > 1:
            mouse.pointer_up()
        actions.perform()

    def click_at(self, name, x, y):
        self.pointer(name, (x, y))
        ActionChains(self.driver).click().perform()

    def finish(self):
        """Leave the page, and check that it logged no error and asked no other host for anything."""
        errors, urls = self.driver.errors(), self.driver.requests()
        failed = "unexpectedly" in self.text("#messages") if self.all("#messages") else False
        self.driver.get("about:blank")
        self.driver.errors()
        self.driver.requests()
        foreign = [url for url in urls if url.startswith(("http", "ws")) and not url.startswith(self.address)]
        assert not errors, errors
        assert not failed, "a callback failed"
        assert not foreign, foreign
