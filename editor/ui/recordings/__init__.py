"""Starting states and recorded playtests."""
