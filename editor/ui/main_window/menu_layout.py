"""Where each action appears. "-" is a separator, "~" a gap, and a word with a colon a submenu."""

from editor.formats.catalogue import EXPORTERS
from editor.session import modes
from editor.ui.painting.slots import SLOTS

_MODES = "mode.tiles mode.passability mode.events mode.entities mode.regions mode.objects"
_PAINTING = " ".join(tool.action_id for tool in (*modes.PAINTING, modes.Tool.PICK))
_SELECTING = " ".join(tool.action_id for tool in modes.SELECTING)
_PLACING = "tool.select tool.event tool.door tool.two_way tool.npc tool.marker tool.start"
LAYOUTS = "layout.painting layout.writing layout.playing"
READY_MADE = " ".join(tool.action_id for tool in modes.READY_MADE)
_EXPORTS = " ".join(f"file.export_{name}" for name in EXPORTERS)
_TURNS = "brush.flip_across brush.flip_down brush.rotate"
_OPTIONS = "brush.random brush.filled brush.all_layers"
_EXAMPLE = "example.take example.roll"
_MAP = "map.rename map.duplicate map.file map.inspect uses.map - map.resize map.crop map.shift - map.delete"
_DRAWING = " ".join(tool.action_id for tool in modes.DRAWING)
_LAYER = (
    "layer.new layer.new_objects layer.new_image layer.new_rules layer.new_values layer.group - "
    "layer.duplicate layer.rename layer.image - "
    "layer.raise layer.lower layer.merge layer.bake layer.ungroup - layer.hide layer.lock"
)
_VALUES = "value.new value.delete value.rename_tag - value.show"
_RULES = (
    "rule.new rule.preset rule.example rule.group - rule.duplicate rule.rename rule.raise rule.lower - "
    "rule.here rule.reroll rule.own_copy rule.copy_to - rule.delete"
)
_ALIGNING = " ".join(
    f"object.align_{side}" for side in ("left", "centre", "right", "top", "middle", "bottom")
)
_ARRANGING = (
    f"{_ALIGNING} object.space_across object.space_down - object.flip_across object.flip_down object.turn"
)
OBJECT_OPTIONS = f"- {_ARRANGING}"
_TILESET = (
    "tileset.inspect tileset.terrains tileset.two_pictures tileset.animation tileset.shapes - "
    "uses.tiles uses.tileset - "
    "tileset.open tileset.image tileset.restore - tileset.delete"
)
STAGE_BUTTONS = (
    "cutscene.rewind cutscene.preview cutscene.play - cutscene.together cutscene.say cutscene.wait"
)
STAGED_COMMAND = "cutscene.join cutscene.part cutscene.remove"

MENUS = {
    "&File": "file.new file.open file.open_folder :Recent - file.save file.save_as - "
    "file.import file.import_folder file.import_game - file.export_game file.preview_in_browser "
    f"{_EXPORTS} - "
    "file.export_table file.import_table file.export_texts file.import_translations - "
    "file.backups file.recover team.git team.conflicts - file.close file.quit",
    "&Edit": "edit.undo edit.redo view.history - edit.cut edit.copy edit.paste edit.duplicate edit.delete - "
    "edit.select_all edit.invert edit.deselect edit.fill - "
    "prefab.new template.new template.edit template.detach template.update - "
    "find.anything find.action find.tile find.replace - "
    "uses.selected uses.anything uses.search uses.replace - edit.shortcuts",
    "&View": "view.zoom_in view.zoom_out view.actual_size view.fit - view.world world.tidy "
    "world.join world.part - view.neighbours "
    "view.grid view.overlay view.reach view.switches view.animate view.lighting view.parallax layer.dim - "
    f"{LAYOUTS} view.spread view.reset_layout - :Theme :Panels",
    "&Map": f"map.new map.folder - {_MAP} - map.mapping :Automapping",
    "&Layer": f"{_LAYER} layer.dim layer.shadows - :Rules - "
    "layer.auto layer.above layer.below - layer.delete",
    "Tile&set": f"tileset.sheet tileset.images - {_TILESET}",
    "&Tools": f"{_MODES} - {_PAINTING} - {_SELECTING} - {_DRAWING} - tool.path",
    "&Place": f"{_PLACING} - {READY_MADE} - tool.stage :Cutscene :Objects",
    "&Brush": f"{_TURNS} brush.rotate_back - brush.wider brush.narrower - {_OPTIONS} - {_EXAMPLE} - :Slots",
    "&Game": "game.play game.here game.title game.stop - "
    "game.pause :Step :Pane - game.teleport game.why game.follow game.guest - "
    "game.capture game.keep tests.show tests.run_all - "
    "problems.show problems.next problems.previous prove.run :Progression balance.run - "
    "database.show database.settings",
    "&Help": "help.here help.tutorial - help.from-tiled help.from-rpg-maker - "
    "help.commands help.shortcuts - help.about",
}
SUBMENUS = {  # the others are filled as they open
    "Step": "game.back game.tick game.command - game.replay game.edit - game.slower game.faster",
    "Progression": "chart.show - chart.play chart.skip chart.miss chart.before - prove.again",
    "Pane": "game.keys game.tools game.debugger game.float game.fill",
    "Cutscene": f"{STAGE_BUTTONS} - {STAGED_COMMAND}",
    "Objects": f"{_ARRANGING} object.close - object.front object.raise object.lower object.back object.layer",
    "Automapping": "automap.apply automap.drawing - automap.new automap.lists",
    "Rules": f"value.paint {_VALUES} - rule.list tool.rule - {_RULES} rule.delete_set",
    "Theme": "theme.system theme.light theme.dark",
    "Slots": " - ".join(" ".join(f"slot.{verb}{n}" for n in SLOTS) for verb in ("recall", "store")),
}
TOOLBAR = (
    f"file.save edit.undo edit.redo - {_MODES} - {_PAINTING} {_SELECTING} {_DRAWING} {_PLACING} ~ "
    "view.world view.switches view.fit - database.show game.play"
)
TOOL_OPTIONS = f"{_OPTIONS} - {_TURNS} - example.take"
TRANSPORT = (
    "game.pause game.back game.tick game.command game.replay game.edit - "
    "game.teleport game.why game.follow - game.capture game.keep"
)
WORLD_OPTIONS = "tool.two_way world.join world.tidy"
# For each panel or palette page: its buttons, and the menu of its content if that has more.
PANELS = {
    "Maps": ("map.new map.folder map.inspect map.delete", f"map.new map.folder - {_MAP}"),
    "Tiles": ("view.overlay tileset.sheet tileset.inspect", f"tileset.sheet tileset.images - {_TILESET}"),
    "Terrains": ("tileset.sheet tileset.two_pictures tileset.terrains", ""),
    "Values": ("value.show rule.reroll value.new value.delete", _VALUES),
    "Rules": ("tool.rule rule.preset rule.example rule.new rule.delete", f"{_RULES} - value.show"),
    "Prefabs": ("prefab.new template.edit prefab.delete", ""),
    "Layers": (
        "layer.auto layer.new layer.new_objects layer.raise layer.lower layer.dim layer.delete",
        f"{_LAYER} - layer.delete",
    ),
    "Inspector": ("uses.selected view.spread", ""),
    "Uses": ("uses.anything uses.replace", ""),
    "Playtest": ("game.play game.stop - game.tools game.guest game.float game.fill", ""),
    "Problems": ("problems.dismiss problems.dismiss_listed problems.restore", ""),
    "Prover": ("prove.run prove.again - prove.watch prove.end prove.keep", ""),
    "Balance": ("balance.run balance.go", ""),
    "Playtests": ("tests.run_all tests.run tests.watch tests.open - tests.edit tests.delete", ""),
}
