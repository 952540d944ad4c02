"""The title, the windows and the look of battles."""

from typing import Any

from editor.formats.rpgmaker.art import Animations, GameArt
from editor.formats.rpgmaker.art.files import MediaFiles
from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.system.audio import battle_sounds
from editor.formats.rpgmaker.system.documents import SystemData
from editor.formats.rpgmaker.system.fonts import add_font
from editor.media.assets import decode_picture, pixels_of
from engine.model.atmosphere import Tone
from engine.model.battle_look import USUAL_ART_WIDTH, AttackPose, BattleLook
from engine.model.dialogue_style import DialogueSettings
from engine.model.media import Picture, WindowSkin

_LINES, _PORTRAIT_SIZE = 4, 54
_SKIN = (192, 192)
_SKIN_COLOURS = {"text": 0, "accent": 14}  # by their numbers in the skin's palette
_BARE_HANDS: dict[int, AttackPose] = {1: "swinging", 2: "shooting"}


def _system_picture(conversion: Conversion, name: str, role: str) -> str | None:
    """None if it cannot be had: what is built in serves better than a placeholder."""
    art = conversion.shared(GameArt)
    if not conversion.game.find("img", "system"):
        return None
    image = art.image("system", name)
    return art.whole("system", name, role) if image.content and not image.is_encrypted else None


def _skin(conversion: Conversion, system: SystemData) -> WindowSkin:
    art, balloons = conversion.shared(GameArt), _system_picture(conversion, "Balloon", "animation")
    if not (picture := _system_picture(conversion, "Window", "window_skin")):
        return WindowSkin(fills_screen=True, outlines_text=True, balloons=balloons)
    image, colours = art.image("system", "Window"), {}
    if image.content and image.size.x >= _SKIN[0] and image.size.y >= _SKIN[1]:
        sheet = conversion.records[Picture, picture]
        conversion.add(sheet if image.size == _SKIN else sheet.evolve(size=_SKIN))
        with conversion.attempt(conversion.game.root / "img/system/Window.png"):
            pixels = pixels_of(image.content)
            for field, number in _SKIN_COLOURS.items():
                colours[field] = (
                    f"#{pixels[150 + number // 8 * 12, 102 + number % 8 * 12, :3].tobytes().hex()}"
                )
    red, green, blue = (within(part, -255, 255) for part in (*system.window_tone, 0, 0, 0)[:3])
    return WindowSkin(
        picture=picture,
        tone=Tone(red=red, green=green, blue=blue),
        opacity=within(art.screen.advanced.window_opacity / 2.55, 0, 100),
        fills_screen=True,
        outlines_text=True,
        balloons=balloons,
        **colours,
    )


def _icon(conversion: Conversion) -> str | None:
    if not conversion.game.find("icon", "icon.png"):
        return None
    if not (image := conversion.shared(MediaFiles).read("icon", "icon", (".png",), decode_picture)):
        return None
    key = conversion.ids.made("game icon")
    conversion.add(Picture(id=key, name="Game icon", art_path=conversion.add_file("icon", image.content)))
    return key


def _battle_look(conversion: Conversion, system: SystemData) -> BattleLook:
    screen = conversion.shared(GameArt).screen
    unarmed = system.attack_motions[0] if system.attack_motions else None
    return BattleLook(
        view="from_the_side" if screen.opt_side_view else "from_the_front",
        attack_animation=conversion.shared(Animations).animation(1),
        shows_enemy_hp=False,
        art_width=max(USUAL_ART_WIDTH, screen.size.x),
        bare_hands=_BARE_HANDS.get(unarmed.type if unarmed else 0, "thrusting"),
        mirrors_animations=conversion.game.is_mz,
        keeps_tint=True,
        sounds=battle_sounds(conversion, system),
    )


def look_settings(conversion: Conversion, system: SystemData) -> dict[str, Any]:
    """By the fields of `Settings`."""
    art = conversion.shared(GameArt)
    layers = {"titles1": system.title1_name or "", "titles2": system.title2_name or ""}
    images = [art.image(folder, name) for folder, name in layers.items() if name]
    has_its_art = all(image.content and not image.is_encrypted for image in images)
    dialogue = DialogueSettings(lines=_LINES, portrait_size=_PORTRAIT_SIZE, avoids_the_party=False)
    return {
        "screen_pixels": art.screen.size,
        "font": add_font(conversion, dialogue),
        "title_picture": art.title(*layers.values()),
        "shows_title": bool(system.opt_draw_title) or not has_its_art,
        "game_over_picture": _system_picture(conversion, "GameOver", "background"),
        "icon": _icon(conversion),
        "skin": _skin(conversion, system),
        "dialogue": dialogue,
        "battle_look": _battle_look(conversion, system),
    }
