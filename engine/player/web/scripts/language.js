// Tells which language the player reads.

page.language = () => navigator.language ?? "";
