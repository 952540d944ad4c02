"""Keeps the open project's journal and backups up to date, each on a thread of its own."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from editor.recovery.backups import Backups
from editor.recovery.journal import JournalWriter
from editor.recovery.writer_thread import WriterThread
from editor.session.callbacks import Callbacks
from editor.session.notices import Change
from editor.session.session import FeatureState, Session

JOURNAL_SUFFIX = ".journal"


class Recovery(FeatureState):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        folder = session.preferences.data_folder / "recovery"
        self.journal = JournalWriter(folder / f"{secrets.token_hex(8)}{JOURNAL_SUFFIX}")
        self.backups: Backups | None = None
        self.about_to_write = Callbacks[()]()  # the journal
        # Whatever keeps the locks puts here whether a running editor has that journal.
        self.is_in_use: Callable[[Path], bool] = lambda journal: False
        self._writer = WriterThread(partial(self._report, "Unsaved edits are not protected just now."))
        self._copier = WriterThread(partial(self._report, "No backup was made."))
        self._has_edits = False
        session.watch(self._write_journal, Change.PROJECT, Change.STROKE, Change.SAVED, Change.FOLDER)
        session.watch(self._follow_folder, Change.FOLDER)
        session.watch(self._back_up, Change.SAVED, Change.FOLDER)

    def is_journal_written(self) -> bool:
        """Waits for the writing that is due, and tells at once of its failure."""
        self._writer.finish()
        self.session.background.deliver()
        return self.journal.is_up_to_date

    def finish_backup(self) -> None:
        self._copier.finish()

    def close(self) -> None:
        """The designer has saved, or said that there is no need."""
        self._writer.ask(self.journal.clear)
        self._writer.finish()
        self._copier.finish()

    def orphans(self) -> list[Path]:
        """The journals of editors that are gone, the newest first."""
        found = []
        for file in self.journal.file.parent.glob(f"*{JOURNAL_SUFFIX}"):
            with suppress(OSError):
                if file != self.journal.file and not self.is_in_use(file):
                    found.append((file.stat().st_mtime, file))
        return [file for _, file in sorted(found, reverse=True)]

    def backups_of(self, folder: Path) -> Backups:
        return Backups(self.session.preferences.data_folder / "backups", folder)

    def _write_journal(self) -> None:
        document = self.session.document
        if document.modified:
            if not self._has_edits:
                self.about_to_write.emit()
            versions = document.saved, document.project
            self._writer.ask(partial(self.journal.write, document.folder, *versions, document.aliases))
        elif self._has_edits:
            self._writer.ask(self.journal.clear)
        self._has_edits = document.modified

    def _follow_folder(self) -> None:
        folder = self.session.document.folder
        self.backups = self.backups_of(folder) if folder else None

    def _back_up(self) -> None:
        if self.backups:
            self._copier.ask(self.backups.make)

    def _report(self, consequence: str, error: Exception) -> None:
        self.session.background.post(partial(self.session.notify, f"{consequence} {error}"))
