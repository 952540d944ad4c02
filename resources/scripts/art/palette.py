"""The one palette. Art names a colour by its letter; each ramp runs from a cool dark to a warm light."""

CLEAR = "."
SHADOW = "_"
INK = "K"

_RAMPS = {
    "K12345W": "241c34 35304f 4c4a6b 6b6d8c 9194ab bcc0cc f8f6ea",  # ink, stone, white
    "abcdef": "1d4a45 286b4a 43914e 66b056 88c660 bde27c",  # leaves
    "ghijklm": "472a35 6e4139 9a6240 c28a52 dcb070 eed497 f9ebc0",  # wood, earth, sand
    "nopqrs": "23356e 2f5fa8 3a7fc6 4f9fdc 86cdec cff1f5",  # water
    "tuvwxy": "6e2440 a83640 d9553f f28a3c fbc650 fff0a0",  # fire
    "Zz": "dd9673 f8c9a0",  # skin
    "ABCDE": "482c70 7446a6 b06cc0 ee96b8 fcd0d8",  # violet, blossom
}

RGBA: dict[str, tuple[int, ...]] = {
    CLEAR: (0, 0, 0, 0),
    SHADOW: (0x1D, 0x24, 0x45, 72),
    **{
        letter: (*bytes.fromhex(colour), 255)
        for letters, colours in _RAMPS.items()
        for letter, colour in zip(letters, colours.split(), strict=True)
    },
}
