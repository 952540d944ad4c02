"""The starter sounds: effects and looping tunes, synthesised as WAV files."""
