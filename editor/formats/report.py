"""What an import or export did not carry over, or had to change."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from engine.storage.errors import FileError


@dataclass
class Report:
    refused: list[FileError] = field(default_factory=list)
    _notes: dict[str, Counter[str]] = field(default_factory=dict)
    summary: list[str] = field(default_factory=list)  # sentences that come before all else
    _losses: set[tuple[str, str]] = field(default_factory=set)

    def note(self, about: Path | str, text: str) -> None:
        """The same note on the same file is counted, not repeated."""
        self._notes.setdefault(str(about), Counter())[text] += 1

    def lose(self, about: Path | str, text: str) -> None:
        """A note on something that is missing, or does not look or work as it did."""
        self.note(about, text)
        self._losses.add((str(about), text))

    def notes(self, lost: bool | None = None) -> dict[str, list[str]]:
        """By file: only the losses, only the others, or all."""
        found: dict[str, list[str]] = {}
        for about, texts in self._notes.items():
            for text, count in texts.items():
                if lost in (None, (about, text) in self._losses):
                    found.setdefault(about, []).append(text if count == 1 else f"{text} ({count} times)")
        return found

    def sections(self) -> list[tuple[str, dict[str, list[str]]]]:
        """The losses and then the other notes. They have headings if there are losses."""
        losses, others = self.notes(lost=True), self.notes(lost=False)
        if not losses:
            return [("", others)]
        return [("Lost or missing", losses), *([("Other notes", others)] if others else [])]

    def copy(self) -> "Report":
        notes = {about: Counter(texts) for about, texts in self._notes.items()}
        return Report(list(self.refused), notes, list(self.summary), set(self._losses))

    def forget(self, about: Path) -> None:
        """Drops the notes on a file that was refused after all."""
        self._notes.pop(str(about), None)

    def lines(self) -> list[str]:
        """The summary and the notes as text, each file's indented under its name."""
        lines = [*self.summary]
        for heading, notes in self.sections():
            lines += ["", heading.upper()] if heading else []
            for about, texts in notes.items():
                lines += [f"{about}:", *(f"  {text}" for text in texts)]
        return lines
