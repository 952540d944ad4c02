"""A game's pictures, sounds and animations. Each comes in on first use, so unused art stays behind."""

from editor.formats.rpgmaker.art.animations import Animations
from editor.formats.rpgmaker.art.files import GameImage
from editor.formats.rpgmaker.art.pictures import Art
from editor.formats.rpgmaker.art.sounds import Sounds

__all__ = ["Animations", "Art", "GameImage", "Sounds"]
