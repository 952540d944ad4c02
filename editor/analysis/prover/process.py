"""Proves in a process of its own, so that the editor stays as quick meanwhile and can stop it at once."""

import multiprocessing
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

from engine.model.project import Project
from engine.storage.layout import content_of, from_files, parts_of
from engine.storage.plugins import installed

if TYPE_CHECKING:
    from editor.analysis.prover.proof import Proof


class ProvingError(Exception):
    pass


def _work(line: Connection, seconds: float) -> None:
    from editor.analysis.prover.proof import prove

    try:
        installed()
        files = line.recv()
        line.send(prove(from_files(files, files.__getitem__, str), seconds, lambda *told: line.send(told)))
    except (EOFError, BrokenPipeError):
        pass  # the editor has gone
    except Exception:
        line.send(ProvingError(traceback.format_exc()))


def _hand_over(line: Connection, project: Project) -> None:
    with suppress(OSError):  # it was stopped meanwhile
        line.send({path: content_of(part) for path, part in parts_of(project).items()})


class Proving:
    def __init__(self, project: Project, seconds: float) -> None:
        context = multiprocessing.get_context("spawn")
        self.latest = "Starting", 0, 0
        self._line, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs, seconds), daemon=True)
        self._process.start()
        theirs.close()
        self._sender = threading.Thread(target=_hand_over, args=(self._line, project), daemon=True)
        self._sender.start()

    def poll(self) -> "Proof | None":
        """None while it is at work. Raises ProvingError."""
        try:
            while self._line.poll():
                message = self._line.recv()
                if not isinstance(message, tuple):
                    break
                self.latest = message
            else:
                return None
        except (EOFError, OSError):
            message = ProvingError("Its process ended, perhaps for lack of memory.")
        self.stop()
        if isinstance(message, ProvingError):
            raise message
        proof: Proof = message
        return proof

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._sender.join()
        self._line.close()
