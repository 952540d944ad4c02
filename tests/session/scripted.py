"""A session with no window, whose questions are answered from a list."""

from pathlib import Path

from editor.document.document import Document
from editor.session.preferences import Preferences
from editor.session.session import Session
from editor.ui.main_window.features import all_actions
from engine.storage.progress import no_progress


class ScriptedPrompts:
    """Any question takes the next of `answers`, and is noted in `asked` with its arguments."""

    def __init__(self):
        self.answers, self.asked, self.errors = [], [], []

    def answer(self, *arguments, **options):
        self.asked.append(arguments)
        return self.answers.pop(0)

    ask = ask_name = ask_choice = choose_files = choose_folder = choose_target = open = launch = answer

    def show_error(self, headline, cause, details=""):
        self.errors.append(f"{headline} {cause}")

    def run(self, title, work, writes=False):
        return work(no_progress)


def new_session(project=None, data_folder=Path("unused")):
    session = Session(ScriptedPrompts(), Preferences(data_folder))
    if project:
        session.open(Document(project))
    return session


def run(session, key, *answers):
    """As a menu would. The action must be enabled, and must take all the answers."""
    action = all_actions()[key]
    assert action.enabled(session)
    session.prompts.answers = list(answers)
    action.run(session)
    assert not session.prompts.answers


def steps(session):
    return [step.label for step in session.document.history.done]
