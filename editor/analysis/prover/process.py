"""Proves in a process of its own, so that the editor stays as quick meanwhile and can stop it at once.

The two exchange pickles: the project's files go in, and progress and then the proof come out.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
import weakref
from contextlib import suppress
from typing import IO, TYPE_CHECKING

from engine.model.project import Project
from engine.player.isolation import NEUTRAL_FOLDER, python_command, python_path
from engine.storage.layout import content_of, from_files, parts_of
from engine.storage.plugins import installed

if TYPE_CHECKING:
    from editor.analysis.prover.proof import Proof


class ProvingError(Exception):
    pass


class Proving:
    """It starts at once. `latest` is what it is doing, and how far it has come."""

    def __init__(self, project: Project, seconds: float) -> None:
        self.latest = "Starting", 0, 0
        self._outcome: Proof | str = "Its process ended, perhaps for lack of memory."
        self._process = subprocess.Popen(
            python_command(__name__, str(seconds)),
            cwd=NEUTRAL_FOLDER,
            env=os.environ | {"PYTHONPATH": python_path()},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        weakref.finalize(self, self._process.kill)  # which also runs at exit
        self._talker = threading.Thread(target=self._talk, args=(project,), daemon=True)
        self._talker.start()

    def poll(self) -> "Proof | None":
        """None while it is at work. Raises ProvingError."""
        if self._talker.is_alive():
            return None
        self.stop()
        if isinstance(self._outcome, str):
            raise ProvingError(self._outcome)
        return self._outcome

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._talker.join()

    def _talk(self, project: Project) -> None:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        with suppress(OSError, EOFError, pickle.UnpicklingError), answers:  # it was stopped, or it died
            with requests:
                pickle.dump({path: content_of(part) for path, part in parts_of(project).items()}, requests)
            while type(answer := pickle.load(answers)) is tuple:
                self.latest = answer
            self._outcome = answer


def _work(answers: IO[bytes], seconds: float) -> None:
    from editor.analysis.prover.proof import prove

    def send(answer: object) -> None:
        answers.write(pickle.dumps(answer))
        answers.flush()

    try:
        installed()
        files = pickle.load(sys.stdin.buffer)
        send(prove(from_files(files, files.__getitem__, str), seconds, lambda *told: send(told)))
    except Exception:
        send(traceback.format_exc())


if __name__ == "__main__":
    # With OSError, the editor has gone.
    with suppress(OSError), os.fdopen(os.dup(1), "wb") as pipe, open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(2 if sys.stderr else nowhere.fileno(), 1)  # what a plug-in prints is no answer
        _work(pipe, float(sys.argv[1]))
