"""A map's layers."""
