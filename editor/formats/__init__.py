"""Importers and exporters. `catalogue` lists them; `reading` and `exporting` run them."""
