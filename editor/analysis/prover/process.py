"""Runs an analysis in a process of its own, so that the editor stays as quick and can stop it at once.

The two exchange pickles: the work and the project's files go in, and progress and results come out.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
import weakref
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from pkgutil import resolve_name
from typing import IO, Any

from engine.model.project import Project
from engine.player.isolation import NEUTRAL_FOLDER, python_command, python_path
from engine.storage.layout import content_of, from_files, parts_of
from engine.storage.plugins import installed

_REPORT_SECONDS = 0.1  # between two reports of progress


class AnalysisError(Exception):
    pass


class AnalysisProcess:
    """It starts at once. `latest` is what it is doing, how much of that is done, and of how much.

    `work` names a function as "module:name", so the editor need not load it. It is called as
    `work(project, *arguments, progress)`, and returns its result, or yields several.
    """

    def __init__(self, work: str, project: Project, *arguments: object) -> None:
        self.latest = "Starting", 0, 0
        self.is_done = False  # all its results have been taken
        self._results: deque[Any] = deque()
        self._failure: str | None = "Its process ended, perhaps for lack of memory."
        self._is_stopped = False
        self._process = subprocess.Popen(
            python_command(__name__),
            cwd=NEUTRAL_FOLDER,
            env=os.environ | {"PYTHONPATH": python_path()},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        weakref.finalize(self, self._process.kill)  # which also runs at exit
        self._talker = threading.Thread(target=self._talk, args=(work, project, arguments), daemon=True)
        self._talker.start()

    @property
    def is_running(self) -> bool:
        """Whether its process still exists."""
        return self._process.poll() is None

    def poll(self) -> list[Any]:
        """The results that have come since the last call. After the last, it may raise AnalysisError."""
        has_ended = not self._talker.is_alive()
        results = [self._results.popleft() for _ in range(len(self._results))]
        if has_ended and not (results and self._failure):
            self.stop()
            if self._failure:
                raise AnalysisError(self._failure)
        return results

    def stop(self) -> None:
        """It does not wait for the pipes. On Windows a launcher's child may outlive it and hold them open."""
        self._is_stopped = self.is_done = True
        self._process.kill()
        self._process.wait()

    def _talk(self, work: str, project: Project, arguments: tuple[object, ...]) -> None:
        """Once the pipes are closed, a process that is still there ends at its next report."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        try:
            with suppress(OSError, EOFError, pickle.UnpicklingError), answers:  # it was stopped, or it died
                with requests:
                    parts = (each for each in parts_of(project).items() if not self._is_stopped)
                    files = {path: content_of(part) for path, part in parts}
                    if not self._is_stopped:
                        pickle.dump(files, requests)
                        pickle.dump((work, arguments), requests)
                self._listen(answers)
        except Exception:
            self._failure = traceback.format_exc()

    def _listen(self, answers: IO[bytes]) -> None:
        while not self._is_stopped:
            kind, value = pickle.load(answers)
            if kind == "progress":
                self.latest = value
            elif kind == "result":
                self._results.append(value)
            else:
                self._failure = value
                return


def _work(answers: IO[bytes]) -> None:
    reported_at = 0.0

    def send(kind: str, value: object) -> None:
        answers.write(pickle.dumps((kind, value)))
        answers.flush()

    def report(doing: str, done: int, total: int) -> None:
        nonlocal reported_at
        if time.monotonic() - reported_at >= _REPORT_SECONDS:
            reported_at = time.monotonic()
            send("progress", (doing, done, total))

    try:
        installed()
        files = pickle.load(sys.stdin.buffer)
        work, arguments = pickle.load(sys.stdin.buffer)
        outcome = resolve_name(work)(from_files(files, files.__getitem__, str), *arguments, report)
        for result in outcome if isinstance(outcome, Generator) else [outcome]:
            send("result", result)
        send("end", None)
    except Exception:
        send("end", traceback.format_exc())


if __name__ == "__main__":
    # With OSError, the editor has gone.
    with suppress(OSError), os.fdopen(os.dup(1), "wb") as pipe, open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(2 if sys.stderr else nowhere.fileno(), 1)  # what a plug-in prints is no answer
        _work(pipe)
