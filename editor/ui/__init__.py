"""The editor's window, in one folder for each feature.

A feature's `actions`, `state` and `tool` modules work on the session alone, and import no Qt.
"""
