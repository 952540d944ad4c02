"""The sample game: fetch a flame from an island cave for the harbour's lighthouse."""
