"""Zoom, looks and layout."""

from editor.ui.actions.action import Action, Context, always, map_open, view_flag
from editor.ui.common.theme import THEMES, apply_theme


def _theme(theme: str) -> Action:
    def choose(context: Context) -> None:
        context.preferences.store("theme", theme)
        apply_theme(theme)

    title, colours = (
        ("Follow the system", "the desktop's light or dark")
        if theme == "system"
        else (theme.capitalize(), theme)
    )
    return Action(
        f"theme.{theme}",
        title,
        "",
        "",
        choose,
        always,
        lambda context: context.preferences.text("theme", "system") == theme,
        help=f"Gives the editor {colours} colours.",
    )


ACTIONS = (
    Action(
        "view.zoom_in",
        "Zoom in",
        "mdi6.magnify-plus-outline",
        "Ctrl++; Ctrl+=",
        lambda c: c.bench.in_front.zoom_step(1),
        map_open,
        help="Shows the map larger, as Ctrl and the wheel do.",
    ),
    Action(
        "view.zoom_out",
        "Zoom out",
        "mdi6.magnify-minus-outline",
        "Ctrl+-",
        lambda c: c.bench.in_front.zoom_step(-1),
        map_open,
        help="Shows the map smaller, as Ctrl and the wheel do.",
    ),
    Action(
        "view.actual_size",
        "Actual size",
        "mdi6.magnify",
        "Ctrl+0",
        lambda c: c.bench.in_front.set_zoom(1),
        map_open,
        help="Shows the map at 100%.",
    ),
    Action(
        "view.fit",
        "Fit the map",
        "mdi6.fit-to-screen-outline",
        "Ctrl+/",
        lambda c: c.bench.in_front.fit(),
        map_open,
        help="Zooms until all of the map is in sight.",
    ),
    view_flag(
        "view.grid", "Grid", "mdi6.grid", "Ctrl+G", help="Draws lines between the cells, in the editor only."
    ),
    view_flag(
        "view.overlay",
        "Passability in every mode",
        "mdi6.walk",
        "Shift+F6",
        help="Keeps passability in sight while you do other work, on the map and in the palette.",
    ),
    view_flag(
        "view.switches",
        "Show under chosen switches",
        "mdi6.toggle-switch-outline",
        "Shift+F7",
        "Shows the map as it would be at some point of the story.",
        map_open,
    ),
    view_flag(
        "view.reach",
        "Reachability",
        "mdi6.map-marker-radius-outline",
        "Shift+F8",
        "Colours each cell by the least that gets there from the start.",
        map_open,
    ),
    view_flag(
        "view.animate",
        "Play tile animations",
        "mdi6.animation-play-outline",
        "",
        help="Moves water and other animated tiles in the editor too.",
    ),
    view_flag(
        "view.world", "World view", "mdi6.earth", "Ctrl+M", "Shows all maps, and the transfers between them."
    ),
    Action(
        "view.history",
        "History",
        "mdi6.history",
        "",
        lambda c: c.bench.panels["History"].bring_up(),
        help="Lists the undo steps; click one to go back to it.",
    ),
    Action(
        "view.reset_layout",
        "Reset the layout",
        "mdi6.view-dashboard-outline",
        "",
        lambda c: c.bench.reset_layout(),
        help="Puts every panel back where it first was.",
    ),
    *map(_theme, THEMES),
    Action(
        "view.spread",
        "Widen the inspector",
        "mdi6.arrow-expand-horizontal",
        "F4",
        lambda c: c.bench.spread_inspector(not c.bench.inspector_is_spread),
        help="Makes room for long scripts, as double-clicking an event does.",
    ),
)
