"""What players read: its control characters, and its line breaks."""

from editor.formats.rpgmaker.texts.converter import TextConverter, as_text, text

__all__ = ["TextConverter", "as_text", "text"]
