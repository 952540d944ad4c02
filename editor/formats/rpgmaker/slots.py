"""What RPG Maker's equipment types are here: slots, in the same order."""

from engine.model.equipment import SLOTS, Role


def role_of(equip_type: int) -> Role:
    """The first five are our five. Any further one is an accessory with a slot of its own."""
    return SLOTS[equip_type - 1] if 1 <= equip_type <= len(SLOTS) else Role.ACCESSORY
