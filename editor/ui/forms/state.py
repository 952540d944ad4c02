"""How scripts are shown. It outlasts their forms."""

from collections import defaultdict

from editor.screenplay.pasting import CopiedText
from editor.session.notices import Change
from editor.session.session import FeatureState, Session
from editor.ui.forms.script_rows import FoldedRows


class ScriptViews(FeatureState):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.as_text = False  # the view that the designer chose last
        self.copied_text: CopiedText | None = None  # what the system's clipboard got with the copied commands
        self.folds: defaultdict[tuple[str, int], FoldedRows] = defaultdict(FoldedRows)  # by event and page
        session.notices.subscribe(self.folds.clear, Change.DOCUMENT)
