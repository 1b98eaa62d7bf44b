"""A plain file server that knows few types, compresses nothing and sends no special header."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SUBFOLDER = "rules/play here"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return _TYPES.get(Path(path).suffix, "application/octet-stream")

    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path.endswith(".bin"):
            self.server.large_files_flow.wait()
        if self.server.is_reachable:
            super().do_GET()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """A browser that closes hangs up on its downloads."""


@contextmanager
def hosted(root):
    """The server has the site's `address` and the paths that were `asked` for. It can be held up, or cut off."""
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=root)) as server:
        server.address = f"http://127.0.0.1:{server.server_port}/{SUBFOLDER.replace(' ', '%20')}/"
        server.asked, server.is_reachable, server.large_files_flow = [], True, threading.Event()
        server.large_files_flow.set()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.large_files_flow.set()
            server.shutdown()
