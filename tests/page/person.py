"""What a person does at the page, with or without a browser. A control goes by its tap, such as 'key r7'."""

import json
import pickle
from functools import partial

import tilesense
from tests.support import messages
from tilesense_page import routes, widgets
from tilesense_page.work import Work

_WORDED = ("content", "title", "off", "note", "label", "caption", "tick")


class Person:
    is_patient = True
    """Whether they wait for the solver before they tap on."""

    def keys(self, tiles):
        self.tap(*(f"key {tile}" for tile in tiles.split()))

    def paste(self, text):
        if "dialog paste" not in self.taps:
            self.tap("dialog menu", "home")
        self.tap("dialog paste")
        self.fill("paste", text)
        self.tap("open")

    def tap_first(self, start):
        self.tap(next(name for name in self.taps if name.startswith(start)))

    def menu(self, item):
        self.tap("dialog menu", item)

    def choose_move(self, index, action):
        self.tap("dialog moves", f"dialog move {index}", f"{action}-move {index}")

    @property
    def text(self):
        return self.state["text"]

    @property
    def position(self):
        return tilesense.read(self.text)

    @property
    def moves(self):
        return [str(move) for move in tilesense.replay(self.text).moves]

    @property
    def table(self):
        return sorted(map(str, self.position.table))


def walk(value):
    """Each widget in a reply."""
    if isinstance(value, dict):
        if "is" in value:
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from walk(each)


def name_of(tap):
    parts = (tap["op"], "" if tap["op"] == "accept" else tap.get("name"), tap.get("pile"), tap.get("at"))
    return " ".join(str(part) for part in parts if part or part == 0)


class Caller(Person):
    """Stands in for the scripts, so that what the server decides is tested fast."""

    def __init__(self, monkeypatch):
        self._said, rich = [], widgets.rich
        monkeypatch.setattr(widgets, "rich", lambda content, *more: self._said.append(content) or rich(content, *more))
        self._fields, self.reply = {}, {"state": None, "focus": {}, "preferences": {}}
        self.refusals, self.language = 0, "en"
        self.send(None)

    def send(self, tap):
        self._said.clear()
        self.reply = self._ask(routes.screen, tap)
        notice, refused = self.reply["notice"], self.reply["refused"]
        self.refusals += refused
        while self.reply["wanted"] and self.is_patient:
            solving = Work(may_solve=True)
            self.reply = self._ask(partial(routes.answer, work=solving), None) | {"notice": notice, "refused": refused}
            # On the site, results and their keys go from one worker to another.
            assert pickle.loads(pickle.dumps(solving.found)).keys() == solving.found.keys()

    def _ask(self, route, tap):
        kept = {name: self.reply[name] for name in ("state", "focus", "preferences")}
        return json.loads(json.dumps(route(json.dumps(kept | {"tap": tap, "lang": self.language}).encode())))

    def widgets(self, part=None):
        shown = (
            self.reply["screen"].get(part)
            if part
            else [self.reply["dialog"] or self.reply["screen"], self.reply["notice"]]
        )
        return list(walk(shown))

    @property
    def _controls(self):
        found = {name_of(each["tap"]): each["tap"] for each in self.widgets() if "tap" in each and "off" not in each}
        return (
            found | {"dialog": {"op": "dialog"}}
            if self.reply["dialog"]
            else found | {"dialog menu": {"op": "dialog", "name": "menu"}}
        )

    @property
    def taps(self):
        return list(self._controls)

    def tap(self, *names):
        for name in names:
            assert name in self._controls, f"No '{name}' among: {self.taps}"
            tap = self._controls[name]
            if name == "home":
                self.reply |= {"state": None, "focus": {}}
            elif name == "back":
                self.reply |= self._aside_from
            elif tap["op"] == "retry":
                self._aside_from = {"state": self.state, "focus": {"view": self.reply["focus"].get("view")}}
            fields = {each["name"]: each["value"] for each in self.widgets() if each["is"] == "Field"}
            self.send(None if tap.get("local") else tap | {"fields": fields | self._fields})
            self._fields = {}

    def fill(self, field, value):
        self._fields[field] = value

    @property
    def state(self):
        return self.reply["state"]

    @property
    def words(self):
        """All that can be read or heard, but for what is in a field."""
        said = [each.get(name, "") for each in self.widgets() for name in _WORDED]
        return [part for each in said for part in (each if isinstance(each, list) else [each]) if isinstance(part, str)]

    @property
    def codes(self):
        """Of all that was said since the last tap."""
        return {each.code for each in messages(self._said)}

    @property
    def melds(self):
        melds = [each for each in self.widgets("board") if each.get("style", "").split()[:1] == ["meld"]]
        return [[tile["name"] for tile in meld["children"]] for meld in melds]

    @property
    def ways(self):
        """The melds that each answer to 'where did it go?' shows."""
        buttons = [each for each in self.widgets("keys") if each["is"] == "Button"]
        return [
            [[tile["name"] for tile in part] for part in each["content"] if isinstance(part, list)] for each in buttons
        ]

    @property
    def counts(self):
        return [each["note"][0] for each in self.widgets("seats")]

    @property
    def rack(self):
        return [each["name"] for each in self.widgets("rack") if each["is"] == "Tile"]
