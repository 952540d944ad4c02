"""The one formula language, for amounts, conditions, texts and damage. It is parsed, and never executed.

`vocabulary` lists its words, `parsing` makes a tree of a formula, `evaluation` works that out, and `fields`
has the field types. `engine.state.formula_scope` reads a running game for it.
"""
