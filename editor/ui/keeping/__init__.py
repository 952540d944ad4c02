"""Keeps the open project in step with the disk, and safe from crashes."""
