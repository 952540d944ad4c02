"""Names and ids for the records that files become."""

import zlib

from editor.formats.rpgmaker.conversion import Conversion


def record_name(file_name: str, *details: str) -> str:
    """The file's own name, which designers know it by, as in “Fire1 (pitch 80)”."""
    printable = file_name.encode(errors="replace").decode()[:150]
    said = ", ".join(filter(None, details))
    return f"{printable} ({said})" if said else printable


def record_id(conversion: Conversion, noun: str, name: str, *details: object) -> str:
    """Names may differ only in what an id drops, such as “!”, so it holds a checksum of it all."""
    checksum = zlib.crc32(ascii((name, *details)).encode())
    return conversion.ids.made(noun, name=f"{name[:22]} {checksum:08x}")


def within(value: float, least: int, most: int) -> int:
    """The nearest whole number in that range."""
    return round(max(least, min(most, value)))
