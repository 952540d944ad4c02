"""Personal state that belongs to a project, such as where a view was left."""

from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from editor.session.notices import Change
from editor.session.preferences import project_key
from editor.session.session import FeatureState, Session

M = TypeVar("M", bound=BaseModel)


class RememberedState(FeatureState, Generic[M]):
    """Its `value` is read from the preferences when a project opens, and written when that is left.

    What cannot be read counts as nothing remembered. Save as takes the value along.
    """

    key: str
    model: type[M]  # whose fields all have defaults

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._document = session.document
        self._stored = ""
        self._value = self._read(session.document.folder)
        session.notices.subscribe(self._follow_document, Change.DOCUMENT)

    @property
    def value(self) -> M:
        """That of the project that is open, even before this has heard of its opening. Change it in place."""
        self._follow_document()
        return self._value

    def close(self) -> None:
        """Also when another project takes the place of this one."""
        folder, text = self._document.folder, self._value.model_dump_json(exclude_defaults=True)
        if folder and (text != "{}" or self._stored):
            self.session.preferences.store(project_key(folder, self.key), text)

    def _follow_document(self) -> None:
        if self.session.document is not self._document:
            self.close()
            self._document = self.session.document
            self._value = self._read(self._document.folder)

    def _read(self, folder: Path | None) -> M:
        self._stored = self.session.preferences.text(project_key(folder, self.key)) if folder else ""
        try:
            return self.model.model_validate_json(self._stored)
        except ValidationError:
            return self.model()
