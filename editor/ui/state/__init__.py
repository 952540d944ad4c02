"""What the designer is looking at and holding, which all panels share."""
