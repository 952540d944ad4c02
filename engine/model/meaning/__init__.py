"""Works out what the mapping makes of tiles, layers and objects. Only a game that has one loads this."""
