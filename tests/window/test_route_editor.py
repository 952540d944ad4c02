"""The editor for a route's steps, and an entity's options."""

from engine.model.routes import Gait, RouteStep


def rows(field):
    return [field.list.item(number).text() for number in range(field.list.count())]


def test_a_route_is_put_together_by_arrows_keys_and_the_menu(designer):
    designer.press("F7")
    designer.double_click((3, 3))
    designer.type("move route")
    designer.press("Return")
    designer.refocus()
    field = designer.field("pages", "script", "steps")
    designer.click(field.remove)
    for gait in (Gait.NORTH, Gait.NORTH, Gait.SOUTH_EAST):
        designer.click(field.buttons[gait])
    field.list.setFocus()
    designer.press("Shift+Left")
    moves = field.more.menu().actions()[0].menu()
    next(action for action in moves.actions() if action.text() == "Jump").trigger()
    designer.replace_text(field.form.editors["by"].boxes[0], "2")
    designer.click(field.rise)
    assert rows(field) == ["North ×2", "South east", "Jump by (2, 0)", "West"]
    designer.click_row(field.list, "South east")
    designer.press("Del")
    (command,) = designer.map.events[0].pages[0].script
    assert command.steps == (
        RouteStep(go="north", times=2),
        RouteStep(go="jump", by=(2, 0)),
        RouteStep(go="west"),
    )
    designer.press("Ctrl+Z")
    assert len(rows(field)) == 4


def test_the_canvas_shows_an_entitys_options(designer):
    designer.press("F8")
    bare = designer.colour_at((3, 3))
    designer.double_click((3, 3))
    options = designer.field("pages", "options")
    solid = designer.colour_at((3, 3))
    designer.click(options.button)
    designer.replace_text(options.form.editors["opacity"].box, "50")
    assert designer.map.actors[-1].pages[0].options.opacity == 50
    assert len({str(colour) for colour in (bare, solid, designer.colour_at((3, 3)))}) == 3
