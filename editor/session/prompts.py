"""How an action asks the designer. The window answers with dialogs, and a test with a script."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, ParamSpec, Protocol, TypeVar

from editor.formats.report import Report
from engine.storage.progress import Progress

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class DialogRef(Generic[P, T]):
    """A dialog that takes the arguments P and answers with T. Its module is loaded when it first opens."""

    function: str  # within `editor.ui`, as "module:name"; it takes the parent widget before P


class FinderEntry(NamedTuple):
    title: str
    detail: str
    icon: str
    go: Callable[[], object]
    also: str = ""  # words that find it, and are not shown
    help: str = ""
    uses: Callable[[], object] | None = None  # what Shift+Enter does
    preferred: bool = False  # it comes before all others, if its name has the words that were typed


# Takes a title, a hint and the entries, and calls the one that is chosen.
FINDER = DialogRef[[str, str, Sequence[FinderEntry]], None]("prompts.finder:find_and_go")
# Takes a title, advice, pairs of a name and a remark, and the button's verb. Answers with an index.
WHICH = DialogRef[[str, str, Sequence[tuple[str, str]], str], int]("prompts.which_dialog:WhichDialog.ask")
REPORT = DialogRef[[str, Report], None]("prompts.report_dialog:ReportDialog.ask")


class Prompts(Protocol):
    """Each call waits for its answer. None, or an empty list, means that the designer cancelled."""

    def ask(
        self, headline: str, text: str, *answers: str, closing: str = "Cancel", careful: bool = False
    ) -> str | None:
        """Enter gives the first answer, or cancels if `careful`."""

    def ask_name(self, title: str, old: str = "") -> str | None:
        """Never an empty one."""

    def ask_choice(self, title: str, prompt: str, choices: list[str]) -> str | None:
        """One of the choices, or whatever is typed."""

    def show_error(self, headline: str, cause: object, details: str = "") -> None:
        """The details stay folded away until they are asked for."""

    def choose_files(self, title: str, folder: Path, kinds: str, several: bool = True) -> list[Path]:
        """To read. `kinds` is a filter such as "Images (*.png);;All files (*)"."""

    def choose_folder(self, title: str, folder: Path) -> Path | None:
        """One that exists."""

    def choose_target(self, title: str, offered: Path, kinds: Mapping[str, str]) -> Path | None:
        """A file to write. `kinds` are titles by suffix. It does not ask about replacing."""

    def open(self, dialog: DialogRef[P, T], *arguments: P.args, **keywords: P.kwargs) -> T | None:
        """A feature's own dialog."""

    def run(self, title: str, work: Callable[[Progress], T], writes: bool = False) -> T | None:
        """Runs `work` on another thread, with a progress bar. It may read a project, but not the session.

        Work that `writes` files is waited for even if cancelled, and gives its result if it got to its end.
        """

    def launch(self, target: Path | str) -> bool:
        """Hands a file, a folder or a URL to the system. Returns whether a program took it."""
