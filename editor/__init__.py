"""The Tilewright editor. Everything in it is internal."""
