"""The projects that ship with Tilewright, built from the model and saved by the storage code."""
