"""Making, opening and saving projects."""
