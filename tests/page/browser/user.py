"""A person at the page, with a finger."""

import json
import os
import shutil
from urllib.parse import urlsplit

import pytest

from tests.page.person import Person

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

# The page's clock can be put forward, so that a test need not wait between taps that a person means as two.
_CLOCK = """{
  const now = performance.now.bind(performance);
  Object.assign(window, { skipped: 0, frozen: null });
  performance.now = () => window.frozen ?? now() + skipped;
}"""
_FIND = """(name) => {
  skipped += 1000;
  const scope = document.querySelector("dialog[open]") ?? document;
  const all = [...scope.querySelectorAll("[data-tap]")].filter((each) => each.dataset.tap === name);
  const found = all.findLast((each) => each.offsetParent);
  if (!found) return all.length ? "hidden" : "missing";
  document.getAnimations().forEach((each) => each.finish());
  found.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = found.getBoundingClientRect();
  const spot = found.matches("div") ? [x + 3, y + 3] : [x + width / 2, y + height / 2];
  const covered = document.elementFromPoint(...spot)?.closest("[data-tap]") !== found;
  return covered ? "covered" : spot;
}"""
_IDLE = """(part) => new Promise((done) => {
  const look = () => (document.querySelector(part)?.ariaBusy === "false" ? done() : setTimeout(look, 2));
  look();
})"""
_TILES = "(pile) => [...pile.querySelectorAll('.tile')].map((each) => each.dataset.tile)"
_STATE = """async () => {
  const { Game } = await import(new URL("games.js", document.querySelector("script[src]").src));
  return Game.load(JSON.parse(sessionStorage["tilesense.session"]).id)?.state;
}"""


def find_browser():
    names = (os.environ.get("TILESENSE_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def required(path, name):
    if path is None:
        missing = pytest.fail if os.environ.get("TILESENSE_REQUIRE_BROWSER") else pytest.skip
        missing(f"This test needs {name} on PATH.")
    return path


def phone(address, stored=None):
    """The options of a browser's context. `stored` is what its localStorage holds already."""
    items = [{"name": f"tilesense.{key}", "value": json.dumps(value)} for key, value in (stored or {}).items()]
    origin = f"http://{urlsplit(address).netloc}"
    return {
        "viewport": {"width": 360, "height": 640},
        "has_touch": True,
        "is_mobile": True,
        "reduced_motion": "reduce",
        "locale": "en-GB",
        "storage_state": {"cookies": [], "origins": [{"origin": origin, "localStorage": items}] if items else []},
    }


def watched(page, address):
    """The page's errors, and any request that leaves its own server."""
    errors, origin = [], f"http://{urlsplit(address).netloc}/"
    page.set_default_timeout(15_000)
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("request", lambda sent: sent.url.startswith((origin, "blob:")) or errors.append(sent.url))
    return errors


class User(Person):
    def __init__(self, page, address, errors=None):
        self.page, self.errors = page, watched(page, address) if errors is None else errors
        page.add_init_script(_CLOCK)
        page.goto(address)
        self.wait()

    def wait(self):
        self.page.evaluate(_IDLE, "body" if self.is_patient else "main")

    def wait_for(self, selector):
        """For what no tap brings about. A notice is drawn before the screen under it, so wait for that too."""
        self.page.wait_for_selector(selector, timeout=120_000)
        self.wait()

    def spot(self, name):
        """Where a control is, once the keypad shows its colour."""
        found = self.page.evaluate(_FIND, name)
        if found == "hidden":
            self.tap(f"colour {name.split()[1][0]}")
            found = self.page.evaluate(_FIND, name)
        assert isinstance(found, list), f"'{name}' is {found}. There are: {self.taps}"
        return found

    def tap(self, *names):
        for name in names:
            self.page.touchscreen.tap(*self.spot(name))
            self.wait()

    def is_quick(self, name):
        """Whether the control stays as it is after a tap, as most keys do."""
        return self.page.locator(f'[data-tap="{name}"]').last.evaluate("(control) => Boolean(control.does.quick)")

    def double_tap(self, name):
        """The second tap comes once the first has been answered, when other controls are under the finger."""
        spot = self.spot(name)
        self.page.evaluate("window.frozen = performance.now()")
        for _ in range(2):
            self.page.touchscreen.tap(*spot)
            self.wait()
        self.page.evaluate("window.frozen = null")

    def drag(self, name, onto):
        (x, y), (to_x, to_y) = self.spot(name), self.spot(onto)
        self._stroke([("touchStart", x, y), ("touchMove", x + 20, y), ("touchMove", to_x, to_y)])

    def swipe_up(self, name):
        x, y = self.spot(name)
        self._stroke([("touchStart", x, y), *(("touchMove", x, y - rise) for rise in range(20, 200, 20))])

    def _stroke(self, path):
        touch = self.page.context.new_cdp_session(self.page)
        for kind, at_x, at_y in path:
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": at_x, "y": at_y}]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.wait()

    def fill(self, field, value):
        self.page.fill(f'[name="{field}"]', value)

    def back(self):
        self.page.evaluate("new Promise((done) => { addEventListener('popstate', () => done()); history.back(); })")
        self.wait()

    def reload(self):
        self.page.reload()
        self.wait()

    @property
    def state(self):
        return self.page.evaluate(_STATE)

    def _each(self, selector, read):
        return self.page.evaluate(f"(selector) => [...document.querySelectorAll(selector)].map({read})", selector)

    @property
    def taps(self):
        usable = "[data-tap]:not([aria-disabled])"
        return self._each(f"dialog[open] {usable}, body:not(:has(dialog[open])) {usable}", "(each) => each.dataset.tap")

    @property
    def melds(self):
        return self._each("#board .meld", _TILES)

    @property
    def rack(self):
        return self._each("#rack .rack", _TILES)[0]

    @property
    def ways(self):
        return self._each(".choices button", f"(way) => [...way.querySelectorAll('.inline')].map({_TILES})")

    @property
    def counts(self):
        return self._each(".seat small", "(each) => each.innerText")

    def sees(self, part):
        return self.page.inner_text(f"#{part}")
