"""What all exports share: choosing files, and asking before changed ones are replaced."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from editor.formats.output import WouldOverwriteError, write_output
from editor.session.prompts import Prompts
from editor.session.session import Session
from editor.session.wording import some_of
from engine.storage.errors import FileError
from engine.storage.progress import Progress

T = TypeVar("T")


def choose_files(session: Session, title: str, kinds: str, purpose: str, several: bool = True) -> list[Path]:
    """To read. It opens where files were last chosen for this purpose."""
    files = session.prompts.choose_files(title, session.preferences.folder(purpose), kinds, several)
    if files:
        session.preferences.remember_folder(purpose, files[0].parent)
    return files


def file_filter(title: str, suffixes: Iterable[str]) -> str:
    return f"{title} ({' '.join(f'*{suffix}' for suffix in suffixes)});;All files (*)"


def run_export(prompts: Prompts, export: Callable[..., T], failure: str) -> T | None:
    """Calls `export(progress, force=…)`. None if it was cancelled, or failed and was reported."""
    try:
        try:
            return prompts.run("Exporting", partial(export, force=False), writes=True)
        except WouldOverwriteError as error:
            if _may_overwrite(prompts, error.files):
                return prompts.run("Exporting", partial(export, force=True), writes=True)
    except FileError as error:
        prompts.show_error(failure, error)
    return None


def _may_overwrite(prompts: Prompts, files: Sequence[Path]) -> bool:
    if len(files) == 1:
        headline = f"{files[0].name} was changed since it was exported, or comes from elsewhere."
        text = f"Replacing it loses what it holds now.\n\n{files[0]}"
    else:
        headline = f"{len(files)} files were changed since they were exported, or come from elsewhere."
        text = f"Replacing them loses what they hold now.\n\n{some_of([file.name for file in files])}"
    return prompts.ask(headline, text, "Replace", careful=True) is not None


def save_file(
    session: Session, title: str, stem: str, kinds: Mapping[str, str], content: Callable[[Path], bytes]
) -> None:
    """`kinds` are titles by suffix, the default first. `content` is made for the path, on another thread."""
    offered = session.preferences.folder("exports") / f"{stem}{next(iter(kinds))}"
    path = session.prompts.choose_target(title, offered, kinds)
    if path is None:
        return

    def export(progress: Progress, force: bool) -> bool:
        made = content(path)
        progress(path.name, 0, 0)
        write_output({path: made}, force)
        return True

    if run_export(session.prompts, export, "The file was not written."):
        session.preferences.remember_folder("exports", path.parent)
        session.notify(f"Exported {path}")
