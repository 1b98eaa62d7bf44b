"""The site beside `serve`, in Chromium on Linux: loading, taps, a photo and memory."""

from __future__ import annotations

import os
import re
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.page import Stopwatch, late_davinci, late_rummikub, server
from benchmarks.positions import TILESENSE
from tilesense.links import Link

_EXAMPLES = Path(__file__).parent.parent / "examples"
_POSITION = "table: r4-9, b8-11, k3 b3 o3 r3, o10 j o12\nrack: k1 k8 b2 b13 o1 o8 o11 r7 r13\nopened: yes\n"
_TWELVE_MEGAPIXELS = (4032, 3024)
_SLICE_SECONDS = 0.002

# When each first shows, since the navigation began, and what has been sent by then.
_MILESTONES = """{
  window.milestones = {};
  const sent = () => performance.getEntries().reduce((sum, each) => sum + (each.encodedBodySize ?? 0), 0);
  new MutationObserver(() => {
    for (const [name, part] of [["tiles", "main .tile"], ["answer", "[data-tap=accept]"]]) {
      if (!milestones[name] && document.querySelector(part)) milestones[name] = [performance.now(), sent()];
    }
  }).observe(document, { childList: true, subtree: true });
}"""


class Renderers:
    """The processes that run the page and its workers."""

    def __init__(self, browser: Browser) -> None:
        found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        self._ids = [each["id"] for each in found if each["type"] == "renderer"]

    def peak_megabytes(self) -> float:
        statuses = "".join(Path(f"/proc/{each}/status").read_text() for each in self._ids)
        return max(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses))) / 1024

    def processor_milliseconds(self) -> float:
        """So far, on all threads. Unlike a wait, this hardly depends on what else the machine is doing."""
        stats = [Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in self._ids]
        return sum(int(stat[11]) + int(stat[12]) for stat in stats) * 1000 / os.sysconf("SC_CLK_TCK")

    @contextmanager
    def slowed(self, times: int) -> Iterator[None]:
        """Chromium's own throttle leaves workers alone, so the processes are stopped for their share of the time."""
        done = threading.Event()

        def brake() -> None:
            while times > 1 and not done.wait(_SLICE_SECONDS):
                self._signal(signal.SIGSTOP)
                time.sleep((times - 1) * _SLICE_SECONDS)
                self._signal(signal.SIGCONT)

        braking = threading.Thread(target=brake)
        braking.start()
        try:
            yield
        finally:
            done.set()
            braking.join()

    def _signal(self, number: int) -> None:
        for each in self._ids:
            with suppress(ProcessLookupError):
                os.kill(each, number)


@contextmanager
def _site(folder: Path) -> Iterator[str]:
    subprocess.run([*TILESENSE, "site", "--out", folder], check=True, stdout=subprocess.DEVNULL)
    command = [sys.executable, "-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", str(folder), "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as files:
        try:
            assert files.stdout is not None
            yield re.findall(r"http://[^)]+", files.stdout.readline())[0]
        finally:
            files.terminate()


def _visit(page: Page, address: str) -> dict[str, list[float]]:
    page.goto(Link(_POSITION).on(address))
    page.wait_for_function("() => milestones.answer && document.body.ariaBusy === 'false'")
    milestones: dict[str, list[float]] = page.evaluate("milestones")
    return milestones


def _taps(watch: Stopwatch, games: int) -> None:
    for seed in range(games):
        if position := late_rummikub(seed):
            watch.open(str(position))
            watch.key(min(position.unseen), "", "A tap to its screen, ms")
            watch.tap("cancel", "", "A tap to its screen, ms")
            watch.tap("draw", "", "", "A tap to the Rummikub advice, ms")
        if late := late_davinci(seed):
            watch.open(late[0])
            watch.key(late[1], "", "", "A tap to the Da Vinci advice, ms")


def _photo_milliseconds(page: Page, watch: Stopwatch, photo: Path) -> float:
    watch.open("game: rummikub\nplayers: me, Ann\nrack:\n")
    watch.tap("dialog photo")
    with page.expect_file_chooser() as chooser:
        watch.tap("gallery table")
    start = time.monotonic()
    chooser.value.set_files(photo)
    page.wait_for_selector("canvas.photo")
    return (time.monotonic() - start) * 1000


def _measured(browser: Browser, address: str, slowdown: int, games: int, photo: Path) -> dict[str, float]:
    page = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True, locale="en")
    page.set_default_timeout(60_000 * slowdown)
    page.add_init_script(_MILESTONES)
    # Any page of the host starts its process, which can then be slowed.
    page.goto(f"{address}icon.svg")
    renderers, watch = Renderers(browser), Stopwatch(page, address)
    with renderers.slowed(slowdown):
        first = _visit(page, address)
        found = {
            "A link's tiles, ms": first["tiles"][0],
            "Sent by then, KB": first["tiles"][1] / 1e3,
            "A first visit, to the answer, ms": first["answer"][0],
            "Sent by then, in all, KB": first["answer"][1] / 1e3,
        }
        _taps(watch, games)
        found |= {title: statistics.median(times) for title, times in watch.times.items()}
        found["Peak memory, MB"] = renderers.peak_megabytes()
        found["The first photo, ms"] = _photo_milliseconds(page, watch, photo)
        before = renderers.processor_milliseconds()
        found["A later photo, ms"] = _photo_milliseconds(page, watch, photo)
        found["Its processor time, with 2 taps, ms"] = renderers.processor_milliseconds() - before
        found["Peak memory with photos, MB"] = renderers.peak_megabytes()
        page.goto(f"{address}icon.svg")
        before = renderers.processor_milliseconds()
        found["A return visit, to the answer, ms"] = _visit(page, address)["answer"][0]
        found["Its processor time, ms"] = renderers.processor_milliseconds() - before
    return found


@click.command(help=__doc__)
@click.option("--games", default=9, show_default=True)
@click.option("--slowdown", "slowdowns", default=[1, 4], multiple=True, show_default=True)
def main(games: int, slowdowns: list[int]) -> None:
    path = shutil.which(os.environ.get("TILESENSE_BROWSER", "chromium"))
    with tempfile.TemporaryDirectory() as folder, server() as served, _site(Path(folder, "site")) as site:
        photo = Path(folder, "table.jpg")
        picture = Image.open(_EXAMPLES / "photos/table.jpg")
        picture.resize(_TWELVE_MEGAPIXELS).save(photo, quality=90)
        runs = [("serve", served, 1), *(("The site", site, times) for times in slowdowns)]
        for name, address, slowdown in runs:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])
                figures = _measured(browser, address, slowdown, games, photo)
            print(f"{name}, at 1/{slowdown} of the speed. The machine's load is {os.getloadavg()[0]:.1f}.")
            print("".join(f"  {title:40}{figure:8,.0f}\n" for title, figure in figures.items()), flush=True)


if __name__ == "__main__":
    main()
