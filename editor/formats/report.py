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

    def note(self, about: Path | str, text: str) -> None:
        """The same note on the same file is counted, not repeated."""
        self._notes.setdefault(str(about), Counter())[text] += 1

    def notes(self) -> dict[str, list[str]]:
        return {
            about: [text if count == 1 else f"{text} ({count} times)" for text, count in texts.items()]
            for about, texts in self._notes.items()
        }

    def copy(self) -> "Report":
        notes = {about: Counter(texts) for about, texts in self._notes.items()}
        return Report(list(self.refused), notes, list(self.summary))

    def forget(self, about: Path) -> None:
        """Drops the notes on a file that was refused after all."""
        self._notes.pop(str(about), None)

    def lines(self) -> list[str]:
        """The summary and the notes as text, each file's indented under its name."""
        lines = [*self.summary]
        for about, texts in self.notes().items():
            lines += [f"{about}:", *(f"  {text}" for text in texts)]
        return lines
