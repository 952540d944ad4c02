"""Speed, measured against Tiled in the same run. See docs/performance.md."""
