"""What players read, as PO files for translators, and back."""

TRANSLATION_SUFFIXES = (".po", ".pot")
