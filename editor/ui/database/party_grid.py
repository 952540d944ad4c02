"""Who fights a test battle, at what level and with what gear. None of it is in the project."""

from functools import partial

from PyQt6.QtWidgets import QComboBox, QGridLayout, QWidget

from editor.document.edits.record_edits import by_name
from editor.document.edits.trial_battles import TrialMember, starting_party
from editor.session.session import Session
from editor.ui.widgets.combo_box import ListOption, choice_box, fill_box, options_for
from editor.ui.widgets.controls import icon_button, label, number_box, push_button
from editor.ui.widgets.layouts import STRETCH, as_widget, column, discard, row
from engine.model.characters import Character
from engine.model.limits import MAX_LEVEL
from engine.player.qt.signals import Signal
from engine.state.equipment import MemberSlot, equipment_with, fitted, slots_for, slots_of, worn_in

_MOST_MEMBERS = 8


def _title_of(slot: MemberSlot) -> str:
    """Such as “Accessory 2”."""
    earlier = slot.key.partition("/")[2]
    return slot.label or slot.takes.capitalize() + (f" {int(earlier) + 1}" if earlier else "")


class PartyGrid(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._chosen: tuple[TrialMember, ...] | None = None  # None follows the game's starting party
        self._grid = QWidget()
        self._add = push_button("Add a member", self._add_member, "mdi6.plus", tip="For this test only.")
        tip = "Goes back to the starting party, with its levels and gear."
        self._reset = push_button("As the game starts", self.reset, "mdi6.restore", tip)
        self._layout = column(self._grid, row(self._add, self._reset, STRETCH), spacing=6)
        self.setLayout(self._layout)

    @property
    def party(self) -> tuple[TrialMember, ...]:
        """Without any whose character has been deleted."""
        project = self._session.project
        chosen = starting_party(project) if self._chosen is None else self._chosen
        return tuple(member for member in chosen if member.character in project.characters)

    def reset(self) -> None:
        self._set(None)

    def refresh(self) -> None:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        for place, title in enumerate(("Character", "Level", *map(_title_of, self._slots()))):
            grid.addWidget(label(title, "muted"), 0, place)
            grid.setColumnStretch(place, place != 1)
        for number, member in enumerate(self.party):
            for place, widget in enumerate(self._row(number, member)):
                grid.addWidget(widget, number + 1, place)
        old, self._grid = self._grid, as_widget(grid)
        self._layout.replaceWidget(old, self._grid)
        discard(old)
        self._grid.setToolTip("Who fights, at what level and with what gear. The game itself is not changed.")
        self._grid.show()
        self._add.setEnabled(bool(self._absent()) and len(self.party) < _MOST_MEMBERS)
        self._reset.setEnabled(self._chosen is not None)

    def _absent(self) -> list[Character]:
        present = {member.character for member in self.party}
        everyone = self._session.project.characters.values()
        return sorted((each for each in everyone if each.id not in present), key=by_name)

    def _row(self, number: int, member: TrialMember) -> list[QWidget]:
        offered = [self._session.project.characters[member.character], *self._absent()]
        who = choice_box(f"Member {number + 1}")
        fill_box(who, options_for(offered), 0)
        who.activated.connect(
            lambda n: self._splice(number, TrialMember.of(offered[n]) if n else self.party[number])
        )
        level = number_box(f"Level of member {number + 1}", 1, MAX_LEVEL, member.level, "")
        level.valueChanged.connect(lambda n: self._amend(number, self.party[number]._replace(level=n)))
        remove = icon_button("mdi6.close", f"Remove member {number + 1}", partial(self._splice, number))
        return [who, level, *(self._gear(number, member, slot) for slot in self._slots()), remove]

    def _dressed(self, member: TrialMember) -> Character:
        return self._session.project.characters[member.character].swap(equipment=member.equipment)

    def _slots(self) -> list[MemberSlot]:
        """A column for each that any member has."""
        project = self._session.project
        slots = (slot for member in self.party for slot in slots_of(project, self._dressed(member)))
        by_key: dict[str, MemberSlot] = {}
        for slot in slots:
            by_key.setdefault(slot.key, slot)
        return list(by_key.values())

    def _gear(self, number: int, member: TrialMember, slot: MemberSlot) -> QComboBox:
        project, character = self._session.project, self._dressed(member)
        items = sorted(project.items.values(), key=by_name)
        fitting = [i for i in items if slot.key in (each.key for each in slots_for(project, character, i))]
        worn = worn_in(project, character, slot.key)

        def wear(index: int) -> None:
            now, item = self.party[number], fitting[index - 1] if index else None
            before = self._dressed(now)
            dressed = now._replace(equipment=equipment_with(project, before, slot.key, item))
            after = fitted(project, self._dressed(dressed))
            shown = {key: each for key, each in fitted(project, before).items() if key != slot.key}
            old = worn_in(project, before, slot.key)
            has_traits = any(each and each.traits for each in (item, old))  # they may seal or add a slot
            if has_traits or after != shown | ({slot.key: item} if item else {}):
                self._splice(number, dressed._replace(equipment=tuple(each.id for each in after.values())))
            else:
                self._amend(number, dressed)

        box = choice_box(f"{_title_of(slot)} of member {number + 1}")
        options = [ListOption("None", None), *options_for(fitting)]
        fill_box(box, options, 1 + fitting.index(worn) if worn in fitting else 0)
        box.setEnabled(bool(fitting))
        box.activated.connect(wear)
        return box

    def _amend(self, number: int, member: TrialMember) -> None:
        """The widgets stay, and so does the focus."""
        self._chosen = (*self.party[:number], member, *self.party[number + 1 :])
        self._reset.setEnabled(True)
        self.changed.emit()

    def _splice(self, number: int, *members: TrialMember) -> None:
        self._set((*self.party[:number], *members, *self.party[number + 1 :]))

    def _add_member(self) -> None:
        self._set((*self.party, TrialMember.of(self._absent()[0])))

    def _set(self, party: tuple[TrialMember, ...] | None) -> None:
        self._chosen = party
        self.refresh()
        self.changed.emit()
