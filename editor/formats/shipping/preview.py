"""Serves a web export to this computer alone."""

import threading
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO

from engine.session.network.protocol import LOOPBACK
from engine.storage.errors import os_errors_about

# Windows would take these from its registry, where they are often wrong.
_TYPES = {".js": "text/javascript", ".wasm": "application/wasm", ".html": "text/html"}


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = _TYPES

    def send_head(self) -> BinaryIO | None:
        # Another name that leads here belongs to some site, which must not read an unpublished game.
        if self.headers.get("Host", "").partition(":")[0] not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
            return None
        return super().send_head()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        """Says nothing."""


class _Server(ThreadingHTTPServer):
    def handle_error(self, request: Any, client_address: Any) -> None:
        """A page that is closed breaks off its downloads."""


class PreviewServer:
    """On a free port, until it is closed. Raises FileError."""

    def __init__(self, folder: Path) -> None:
        with os_errors_about("The preview's server"):
            self._server = _Server((LOOPBACK, 0), partial(_Handler, directory=str(folder)))
        self.url = f"http://{LOOPBACK}:{self._server.server_port}/"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()
