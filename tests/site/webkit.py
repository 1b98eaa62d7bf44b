"""WebKitGTK over WebDriver, with as much of Playwright's `Page` as a `User` needs."""

import json
import os
import signal
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextmanager
def webkit_page(driver, home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folders = {f"XDG_{kind}_HOME": str(home) for kind in ("CACHE", "CONFIG", "DATA")}
    # With no graphics card, compositing takes most of the processor.
    plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    command = ["xvfb-run", "--auto-servernum", driver, f"--port={port}"]
    with subprocess.Popen(command, env=os.environ | folders | plain, start_new_session=True) as process:
        try:
            while process.poll() is None:
                with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield Page(f"http://127.0.0.1:{port}/session")
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


class Page:
    def __init__(self, address):
        self._address, self._scripts, self.touchscreen = address, [], self
        started = self._call("", capabilities={"alwaysMatch": {"timeouts": {"script": 120_000}}})
        self._address += f"/{started['sessionId']}"

    def _call(self, path, **body):
        try:
            return json.load(_DIRECT.open(self._address + path, json.dumps(body).encode()))["value"]
        except urllib.error.HTTPError as error:
            raise AssertionError(error.read()) from None

    def add_init_script(self, script):
        """WebDriver can run one only once the page is there."""
        self._scripts.append(script)

    def goto(self, address):
        self._call("/url", url=address)
        self._run_scripts()

    def reload(self):
        self._call("/refresh")
        self._run_scripts()

    def _run_scripts(self):
        for script in self._scripts:
            self._call("/execute/sync", script=script, args=[])

    def evaluate(self, function, argument=None):
        return self._call("/execute/sync", script=f"return ({function})(arguments[0])", args=[argument])

    def tap(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        actions = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        # The driver may return before the page has had the click.
        self.evaluate("() => void (window.clicked = new Promise((done) => (onclick = () => done())))")
        self._call("/actions", actions=[{"type": "pointer", "id": "finger", "actions": actions}])
        self.evaluate("() => window.clicked")
