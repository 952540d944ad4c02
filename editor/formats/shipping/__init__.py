"""Exports that someone else can play: a bundle, a program for this system, or a web page."""

from editor.formats.declarations import Shipper, deferred
from engine.storage.bundle import BUNDLE_SUFFIX, save_bundle

FORMATS = (
    Shipper(
        "desktop",
        "A program for this system",
        "A folder that plays without Python. PyQt6's GPL applies to it.",
        deferred("shipping.desktop", "build_desktop"),
    ),
    Shipper(
        "web",
        "A web page",
        "A folder for any web site, and a zip for itch.io. It plays in a browser.",
        deferred("shipping.web", "build_web"),
    ),
    Shipper(
        "bundle",
        "A bundle",
        "The game in one file, for someone who has Tilewright. It is no backup.",
        save_bundle,
        BUNDLE_SUFFIX,
    ),
)
