"""A state, and what has changed of the project, as text for another seat."""

import base64
import io
import json
import zlib
from dataclasses import dataclass

from engine.model.project import Project
from engine.state.game import GameState
from engine.storage.deltas import pack, unpack
from engine.storage.errors import FileError
from engine.storage.layout import changes_between, is_part, parts_of, with_parts
from engine.storage.states import dump_state, load_state

MOST_BYTES = 512 << 20
_SOURCE = "the host's game"


@dataclass(frozen=True)
class Snapshot:
    parts: str  # JSON that tells which parts follow the state in `content`
    state_size: int
    content: str

    @staticmethod
    def of(project: Project, state: GameState, known: Project | None = None) -> "Snapshot":
        """For a seat that has the project as `known`. With None, it holds the whole project."""
        before, blobs = parts_of(known) if known and known is not project else {}, [dump_state(state)]
        changes = {} if known is project else changes_between(before, parts_of(project))
        parts = {path: pack(part, before.get(path), blobs) for path, part in changes.items()}
        content = base64.b64encode(zlib.compress(b"".join(blobs), 1)).decode()
        return Snapshot(json.dumps(parts), len(blobs[0]), content)

    def applied_to(self, known: Project | None) -> tuple[Project, GameState]:
        """Raises FileError."""
        project = known or Project.empty()
        try:
            blobs = io.BytesIO(zlib.decompressobj().decompress(base64.b64decode(self.content), MOST_BYTES))
            state, told = load_state(blobs.read(self.state_size), _SOURCE), json.loads(self.parts)
            before = parts_of(known) if known and told else {}
            if not all(map(is_part, told)):
                raise FileError(_SOURCE, "it names a file that is no part of a project")
            changes = {path: unpack(path, each, before.get(path), blobs) for path, each in told.items()}
            project = with_parts(project, changes)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error):
            raise FileError(_SOURCE, "it did not arrive whole") from None
        return project, state
