"""The first steps in a new project."""


def begin(designer):
    """A new project with an empty map."""

    def empty(dialog):
        designer.click_button(dialog, dialog.blank.text())
        designer.click(dialog.ok)

    with designer.answering(empty):
        designer.click(designer.window.welcome.new)


def take(designer, *descriptions):
    (tileset,) = designer.project.tilesets.values()
    places = {tile.description: tile.place for tile in tileset.tiles}
    designer.in_palette(*(places[each] for each in descriptions))


def lay_grass(designer):
    take(designer, "grass")
    designer.click_button(designer.bench.toolbar, "Fill")
    designer.on_map((0, 0))


def begin_with(designer, prefab, cell):
    """A new project with one prefab on grass, in Entities mode."""
    begin(designer)
    lay_grass(designer)
    designer.turn_to("Prefabs")
    designer.in_gallery(designer.bench.palettes.prefabs.gallery, prefab)
    designer.on_map(cell)
    designer.press("F8")
    return designer


def add(designer, title, cell, answer=lambda fields: None):
    """A ready-made event."""

    def accept(dialog):
        answer(dialog.form.editors)
        designer.click(dialog.ok)

    designer.click_button(designer.bench.palettes, title)
    with designer.answering(accept):
        designer.on_map(cell)
