"""The page, late in a long game: from a tap to its first paint, to the server's screen, and to the answer."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import click
from playwright.sync_api import Page, sync_playwright

import tilesense
from benchmarks.positions import TILESENSE, summary

# The clock starts at the touch. A timer that is set in an animation frame runs once that frame is painted.
_STOPWATCH = """() => {
  if (window.times) return;
  window.times = [];
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const until = async (holds) => { while (!holds()) await new Promise((done) => setTimeout(done, 1)); };
  const idle = (part) => document.querySelector(part).ariaBusy === "false";
  const answered = () => idle("main") && (idle("body") || document.querySelector("#say .lead"));
  const since = (start, wait) => wait.then(painted).then(() => performance.now() - start);
  addEventListener("click", ({ timeStamp }) => {
    const waits = [Promise.resolve(), until(() => idle("main")), until(answered)];
    window.times = Promise.all(waits.map((wait) => since(timeStamp, wait)));
  });
}"""
_IDLE = "() => document.body.ariaBusy === 'false'"
_PAUSE_MS = 450
"""Longer than a double tap."""


class Stopwatch:
    def __init__(self, page: Page, address: str) -> None:
        self._page, self._address = page, address
        self.times: dict[str, list[float]] = defaultdict(list)

    def open(self, text: str) -> None:
        if self._page.url != self._address:
            self._page.goto(self._address)
        self._page.wait_for_function(_IDLE)
        self._page.evaluate(f"() => {{ location.hash = 'position=' + encodeURIComponent({json.dumps(text)}); }}")
        self._page.wait_for_function("() => !location.hash")
        self._page.evaluate(_STOPWATCH)
        self._page.wait_for_function(_IDLE)
        while self._page.locator('[data-tap="facing left"]').is_visible():
            self.tap("facing left")
            self._page.wait_for_function(_IDLE)

    def tap(self, name: str, *measured: str) -> None:
        """`measured` are the titles for the first paint, the server's screen and the answer. Any may be empty."""
        self._page.wait_for_timeout(_PAUSE_MS)
        self._page.wait_for_function(_IDLE)
        self._page.locator(f'[data-tap="{name}"]:visible').tap()
        for title, time in zip(measured, self._page.evaluate("window.times"), strict=False):
            if title:
                self.times[title].append(time)

    def key(self, tile: object, *measured: str) -> None:
        self._page.wait_for_function(_IDLE)
        if not self._page.locator(f'[data-tap="key {tile}"]').is_visible():
            self.tap(f"colour {str(tile)[0]}")
        self.tap(f"key {tile}", *measured)


@contextmanager
def server() -> Iterator[str]:
    command = [*TILESENSE, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout is not None
            yield re.findall(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


def late_rummikub(seed: int) -> tilesense.RummikubPosition | None:
    """The last time in a game of four that the player before the user is in turn."""
    game, found = tilesense.deal("rummikub", players=4, seed=seed), None
    while not game.over:
        if game.turn == game.players[-1] and game.view(game.turn).pool:
            found = game.view(game.players[0])
        game = game.after(tilesense.solve(game.view(game.turn)).move)
    return found


def late_davinci(seed: int) -> tuple[str, object] | None:
    """A game of three just before the user's last draw, and the tile drawn."""
    game, found = tilesense.deal("davinci", players=3, seed=seed), None
    while not game.over:
        *earlier, last = str(game.view(game.players[0])).splitlines()
        if last.startswith("me draws") and earlier[-1] != "moves:":
            found = "\n".join(earlier), last.split()[-1]
        game = game.after(tilesense.solve(game.view(game.turn), advice=False).move)
    return found


@click.command()
@click.option("--games", default=15, show_default=True)
def main(games: int) -> None:
    browser_path = shutil.which(os.environ.get("TILESENSE_BROWSER", "chromium"))
    sizes: Counter[str] = Counter()
    with server() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path, args=["--disable-background-networking"])
        page = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True, locale="en")
        watch = Stopwatch(page, address)
        for seed in range(games):
            if position := late_rummikub(seed):
                sizes.update(games=1, tiles=position.on_table.total(), moves=len(tilesense.replay(str(position)).moves))
                watch.open(str(position))
                watch.key(min(position.unseen), "Rummikub key, to paint", "Rummikub key, to the server's screen")
                watch.tap("cancel")
                watch.tap("draw", "", "", "Rummikub move, to the answer")
            if late := late_davinci(seed):
                watch.open(late[0])
                watch.key(late[1], "Da Vinci key, to paint", "", "Da Vinci draw, to the advice")
    print(
        f"Rummikub: on average {sizes['moves'] // sizes['games']} moves, {sizes['tiles'] // sizes['games']} table tiles"
    )
    for title, times in watch.times.items():
        print(f"{title:40} {len(times):3}  {summary(times)}")


if __name__ == "__main__":
    main()
