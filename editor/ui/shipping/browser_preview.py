"""Serves the preview of the web export."""

import tempfile
import weakref
from pathlib import Path

from editor.formats.shipping.preview import PreviewServer
from editor.session.session import FeatureState, Session
from engine.storage.atomic import remove_folder


def _clear(server: PreviewServer, home: Path) -> None:
    server.close()
    remove_folder(home)


class BrowserPreview(FeatureState):
    """One address for as long as the editor runs, so the browser keeps its saved games. Raises FileError."""

    def __init__(self, session: Session) -> None:
        home = Path(tempfile.mkdtemp(prefix="tilewright-preview-"))
        server = PreviewServer(home / "game")
        super().__init__(session)
        self.folder, self.url = home / "game", server.url
        self._clear = weakref.finalize(self, _clear, server, home)  # which also runs at exit

    def close(self) -> None:
        self._clear()
