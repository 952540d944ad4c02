"""A game's pictures, sounds and animations. Each comes in on first use, so unused art stays behind."""

from editor.formats.rpgmaker.art.animations import Animations
from editor.formats.rpgmaker.art.files import GameImage
from editor.formats.rpgmaker.art.pictures import GameArt
from editor.formats.rpgmaker.art.sounds import Sounds

__all__ = ["Animations", "GameArt", "GameImage", "Sounds"]
