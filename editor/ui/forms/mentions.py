"""Text that names things. A mention is stored by id and shown as {Name}, so that it follows a rename."""

import re
from collections.abc import Callable
from functools import partial

from PyQt6.QtWidgets import QMenu, QWidget

from editor.analysis.text_codes import MEMBERS
from editor.session.asserts import not_none
from editor.session.session import Session
from editor.ui.forms.formula_menu import FormulaMenu
from editor.ui.forms.formula_names import FormulaNames
from editor.ui.forms.icon_field import IconSource, pick_icon
from editor.ui.forms.reference_fields import choices, create
from editor.ui.widgets.popup_menus import add_entry
from engine.model.fields import Kind, Ref
from engine.model.formulas.fields import FORMULA_IN_TEXT
from engine.model.references import MENTION
from engine.state.voice import VALUES

_MENTIONED = (
    (Kind.VARIABLE, "A variable's value"),
    (Kind.CHARACTER, "Character"),
    (Kind.ITEM, "Item"),
    (Kind.MAP, "Map"),
)


class Mentions:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._known: dict[str, str] = {}  # as shown, to as stored

    def shown(self, stored: str) -> str:
        """With names in the place of ids. It remembers them for `stored`."""
        self._known.clear()
        return MENTION.sub(lambda found: self._mention(Kind(found[1]), found[2], stored), stored)

    def stored(self, shown: str) -> str:
        """The reverse of the last `shown`, with any mentions inserted since, or typed in a formula."""
        for name, mention in self._known.items():
            shown = shown.replace(name, mention)
        return FORMULA_IN_TEXT.sub(self._with_typed_names, shown)

    def _with_typed_names(self, formula: re.Match[str]) -> str:
        return "{=" + FormulaNames(self._session.project).stored(formula[1]) + "}"

    def _mention(self, kind: Kind, target: str, text: str) -> str:
        stored, name = f"{{{kind}:{target}}}", self._session.project.name_of(kind, target)
        # Two things may share a name, and the text may hold the same words in braces by chance.
        while self._known.get(f"{{{name}}}", stored) != stored or f"{{{name}}}" in text or name in VALUES:
            name += "′"
        self._known[f"{{{name}}}"] = stored
        return f"{{{name}}}"

    def offer_icons(self, under: QWidget, text: str, insert: Callable[[str], object]) -> None:
        """Opens the grid of icons. `text` is the stored text that the icon will join."""

        def picked(source: IconSource, gesture: object) -> None:
            insert(f"[icon {self._mention(*source, text)}]")

        pick_icon(self._session, under, picked, of_records=True)

    def offer(
        self, menu: QMenu, text: str, insert: Callable[[str], object], only: Kind | None = None
    ) -> None:
        """Fills a menu. `text` is the stored text that the mention will join."""

        def mention(kind: Kind, target: str) -> None:
            insert(self._mention(kind, target, text))

        def formula(stored: str) -> None:
            shown = MENTION.sub(lambda found: self._mention(Kind(found[1]), found[2], text), stored)
            insert(f"{{= {shown}}}")

        def new_variable() -> None:
            if created := create(self._session, Ref(Kind.VARIABLE), None):
                mention(Kind.VARIABLE, created)

        for kind, title in (entry for entry in _MENTIONED if only in (None, entry[0])):
            names = not_none(menu.addMenu(title))
            for option in choices(self._session.project, Ref(kind)):
                add_entry(names, option.text, partial(mention, kind, option.value))
            if kind is Kind.VARIABLE:
                add_entry(names, "New variable…", new_variable, "mdi6.plus")
            names.setEnabled(not names.isEmpty())
        if only is None:
            add_entry(menu, "The leader's name", partial(insert, "{leader}"))
            members = not_none(menu.addMenu("The name of a member, by place"))
            for code in MEMBERS:
                add_entry(members, code.title, partial(insert, code.opening))
            add_entry(menu, "The party's gold", partial(insert, "{gold}"))
            values = not_none(menu.addMenu("Another value, by a formula"))
            FormulaMenu(self._session, formula).fill_with_values(values)
