"""Asks the few questions that a chest, a shop or the like needs."""

from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.map_uses import all_uses
from editor.document import ready_made
from editor.document.document import Document
from editor.document.recipes import Made, Recipe, Site, build
from editor.ui.common.binding import loose, present
from editor.ui.common.dialog import Dialog
from editor.ui.common.layouts import STRETCH, column, row
from editor.ui.common.rows import Row, RowList
from editor.ui.common.widgets import label, push_button
from editor.ui.forms.field import Change
from editor.ui.forms.form import new_form
from editor.ui.forms.reference_fields import create
from editor.ui.state.workspace import Workspace
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.items import Item, Role


class ReadyMadeDialog(Dialog):
    """It works on a draft of the project, so what is made on the spot comes with the entity or not at all."""

    def __init__(self, parent: QWidget, site: Site, recipe: Recipe) -> None:
        super().__init__(parent, f"Add {recipe.noun}", "Add")
        self.recipe, self._cell = recipe, site.cell
        self._draft = Workspace()
        self._draft.setParent(loose(self))
        self._draft.open(Document(site.project))
        self._draft.set(map_id=site.map.id)
        self.form = new_form(self._draft, draft=True)
        self.goods = RowList("Goods", "There are no items yet. Press New item.")
        self.remark = label(role="muted", wrap=True)
        self.remark.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # so that the rows stand still
        body = column(self.form, STRETCH, self.remark, spacing=8)
        if isinstance(recipe, ready_made.Shop):
            self.goods.setMinimumHeight(240)
            new = push_button(
                "New item…",
                self._stock_new_item,
                "mdi6.plus",
                tip="Adds an item to the game, and puts it on sale here. Set its price in the database (F9).",
            )
            body.addLayout(column(label("For sale"), self.goods, row(new, STRETCH)), 100)
        self.lay_out(body)
        self.setMinimumWidth(400)
        self.form.edited.connect(self._answer)
        self.goods.toggled.connect(self._stock)
        self._draft.watch(lambda: self._draft.project, self._show)
        (self.goods if isinstance(recipe, ready_made.Shop) else self.form).setFocus()

    @property
    def site(self) -> Site:
        return Site(self._draft.project, present(self._draft.map), self._cell)

    def _answer(self, change: Change) -> None:
        self.recipe = change(self.recipe).following(self.recipe, self._draft.project)
        self._show()

    def _stock(self, item_id: str, sold: bool) -> None:
        def change(shop: ready_made.Shop) -> ready_made.Shop:
            goods = {*shop.goods, item_id} if sold else set(shop.goods) - {item_id}
            return shop.evolve(goods=tuple(item.id for item in self._items() if item.id in goods))

        self._answer(change)

    def _stock_new_item(self) -> None:
        if created := create(self, self._draft, Kind.ITEM, None):
            self._stock(created, True)
            self._show_goods(created)

    def _items(self) -> list[Item]:
        """In the order in which the shop lists them."""
        return sorted(
            self._draft.project.items.values(), key=lambda i: (list(Role).index(i.role), i.price, i.name)
        )

    def _show_goods(self, current: str | None = None) -> None:
        assert isinstance(self.recipe, ready_made.Shop)
        rows = [
            Row(i.id, f"{i.label}  ·  {i.price:,} gold", QIcon(), i.id in self.recipe.goods)
            for i in self._items()
        ]
        at = self.goods.currentRow()
        self.goods.show_rows(rows, current or (rows[at].key if at >= 0 else None))

    def _show(self) -> None:
        self.form.show_values([self.recipe])
        if isinstance(self.recipe, ready_made.Shop):
            self._show_goods()
        missing = self.recipe.unanswered()
        self.ok.setEnabled(missing is None)
        other = self.recipe.in_the_way(self.site)
        crowded = (
            other and f"“{other.label}” stands here already. This goes on the same cell, as a second entity."
        )
        roof = self.recipe.hidden_by(self.site)
        covered = roof and f"In the game, the tile on “{roof.label}” hides what stands on this cell."
        door = self.recipe.door_beneath(self.site)
        shared = door and f"The event “{door.label}” stays on this cell, and may run when the party walks up."
        walled = "This cell is solid, such as a wall or a roof. " * self.recipe.is_walled_in(self.site)
        self.remark.setText(missing or crowded or covered or shared or walled + self.recipe.remark(self.site))
        self.remark.setVisible(bool(self.remark.text()))


def ask_ready_made(
    parent: QWidget, workspace: Workspace, kind: type[Recipe], cell: OrderedPair
) -> Made | None:
    site = kind.site_for(workspace.project, present(workspace.map), cell)
    recipe = kind.suggested(site, all_uses(site.project))
    if recipe.asks():
        dialog = ReadyMadeDialog(parent, site, recipe)
        if not dialog.run():
            return None
        site, recipe = dialog.site, dialog.recipe
    return build(site.project, site.map, site.cell, recipe)
