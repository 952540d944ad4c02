"""The icon of an exported game."""

import io
from contextlib import suppress

from editor.media.assets import as_png, pixels_of, size_of
from editor.shipped_projects import ICON
from engine.model.project import Project
from engine.scene.icon import icon_of

ICON_SIDE = 256


def game_icon(project: Project) -> bytes:
    """A square PNG."""
    from PIL import Image

    blit, art = icon_of(project), Image.open(io.BytesIO(ICON.read_bytes())).convert("RGBA")
    with suppress(OSError, ValueError, KeyError):
        if blit and size_of(project.assets[blit.art_path]):
            x, y, width, height = blit.source
            sheet = Image.fromarray(pixels_of(project.assets[blit.art_path]))
            art = sheet.crop((x, y, x + width, y + height))
    scale = ICON_SIDE // max(art.size) or ICON_SIDE / max(art.size)
    size = max(1, round(art.width * scale)), max(1, round(art.height * scale))
    icon = Image.new("RGBA", (ICON_SIDE, ICON_SIDE))
    resampling = Image.Resampling.NEAREST if scale >= 1 else Image.Resampling.LANCZOS
    icon.paste(art.resize(size, resampling), ((ICON_SIDE - size[0]) // 2, (ICON_SIDE - size[1]) // 2))
    return as_png(icon)
