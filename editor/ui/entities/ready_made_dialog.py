"""Asks the few questions that a chest, a shop or the like needs."""

from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QWidget

from editor.document.document import Document
from editor.generators import ready_made
from editor.generators.recipes import BuildContext, Recipe
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.forms.field import Edit
from editor.ui.forms.form import new_form
from editor.ui.forms.reference_fields import create
from editor.ui.widgets.controls import label, push_button, show_or_hide
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import STRETCH, column, row
from editor.ui.widgets.row_list import ListRow, RowList
from engine.model.fields import Kind, Ref
from engine.model.items import Item, Role


class ReadyMadeDialog(Dialog):
    """It works on a draft of the project, so what is made on the spot comes with the entity or not at all."""

    def __init__(self, parent: QWidget, session: Session, site: BuildContext, recipe: Recipe) -> None:
        super().__init__(parent, f"Add {recipe.noun}", "Add")
        self.recipe, self._cell = recipe, site.cell
        self._draft = Session(session.prompts, session.preferences)
        self._draft.open(Document(site.project))
        self._draft.turn_to_map(site.map.id)
        self.form = new_form(self._draft, draft=True)
        self.goods = RowList("Goods", "There are no items yet. Press New item.")
        self.remark = label(role="muted", wrap=True)
        self.remark.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # so that the rows stand still
        body = column(self.form, STRETCH, self.remark, spacing=8)
        if isinstance(recipe, ready_made.ShopRecipe):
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
        self.form.edited.connect(self._edit)
        self.goods.toggled.connect(self._stock)
        self._draft.watch(self._show, Change.PROJECT)
        (self.goods if isinstance(recipe, ready_made.ShopRecipe) else self.form).setFocus()

    @property
    def site(self) -> BuildContext:
        return BuildContext(self._draft.project, self._draft.current_map, self._cell)

    def answer(self) -> tuple[BuildContext, Recipe]:
        return self.site, self.recipe

    def _edit(self, change: Edit) -> None:
        self.recipe = change(self.recipe).following(self.recipe, self._draft.project)
        self._show()

    def _stock(self, item_id: str, sold: bool) -> None:
        def change(shop: ready_made.ShopRecipe) -> ready_made.ShopRecipe:
            goods = {*shop.goods, item_id} if sold else set(shop.goods) - {item_id}
            return shop.evolve(goods=tuple(item.id for item in self._items() if item.id in goods))

        self._edit(change)

    def _stock_new_item(self) -> None:
        if created := create(self._draft, Ref(Kind.ITEM), None):
            self._stock(created, True)
            self._show_goods(created)

    def _items(self) -> list[Item]:
        """In the order in which the shop lists them."""
        return sorted(
            self._draft.project.items.values(), key=lambda i: (list(Role).index(i.role), i.price, i.name)
        )

    def _show_goods(self, current: str | None = None) -> None:
        assert isinstance(self.recipe, ready_made.ShopRecipe)
        rows = [
            ListRow(i.id, f"{i.label}  ·  {i.price:,} gold", QIcon(), i.id in self.recipe.goods)
            for i in self._items()
        ]
        at = self.goods.currentRow()
        if current is None and at >= 0:
            current = rows[at].key
        self.goods.show_rows(rows, current)

    def _show(self) -> None:
        self.form.show_values([self.recipe])
        if isinstance(self.recipe, ready_made.ShopRecipe):
            self._show_goods()
        missing = self.recipe.unanswered()
        self.ok.setEnabled(missing is None)
        show_or_hide(self.remark, missing or self._remark())

    def _remark(self) -> str:
        recipe, site = self.recipe, self.site
        if other := recipe.in_the_way(site):
            return f"“{other.label}” stands here already. This goes on the same cell, as a second entity."
        if roof := recipe.hidden_by(site):
            return f"In the game, the tile on “{roof.label}” hides what stands on this cell."
        if door := recipe.door_beneath(site):
            return f"The event “{door.label}” stays on this cell, and may run when the party walks up."
        if recipe.is_walled_in(site):
            return f"This cell is solid, such as a wall or a roof. {recipe.remark(site)}"
        return recipe.remark(site)
