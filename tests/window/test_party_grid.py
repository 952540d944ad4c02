"""The party of a Battle test, with the designer's own slots."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QComboBox

from editor.ui.database.party_grid import PartyGrid
from engine.model.equipment import EquipmentSlot
from engine.model.items import Item
from engine.model.traits import Trait
from tests.kingdom import kingdom, with_party
from tests.window.test_database import clerk  # noqa: F401


def test_each_slot_has_a_column_and_a_sealed_one_is_emptied(clerk):  # noqa: F811
    slots = [EquipmentSlot(takes=role) for role in ("weapon", "shield", "accessory", "accessory")]
    axe = Item(id="axe", name="Axe", role="weapon", traits=(Trait(sort="seals_slot", slot="shield"),))
    gear = Item(id="band", name="Band", role="accessory"), Item(id="a_targe", name="A targe", role="shield")
    project = with_party(kingdom("@."), members=("ada",)).put(axe, *gear)
    project = project.put(project.characters["ada"].evolve(equipment=()))
    clerk.session.document.commit("Arm", project.with_settings(slots=tuple(slots)))
    clerk.go("Enemies", "Slime", "Battle test")
    grid: PartyGrid = clerk.window.battle.party

    def pick_first(title):
        boxes = {box.accessibleName(): box for box in grid.findChildren(QComboBox) if box.isVisible()}
        assert len(boxes) == 5
        clerk.qtbot.keyClick(boxes[f"{title} of member 1"], Qt.Key.Key_Down)
        return sorted(grid.party[0].equipment)

    assert pick_first("Accessory") == ["band"]
    assert pick_first("Accessory 2") == ["band", "band"]
    assert pick_first("Shield") == ["a_targe", "band", "band"]
    assert pick_first("Weapon") == ["axe", "band", "band"]
