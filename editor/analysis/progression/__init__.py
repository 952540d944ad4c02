"""A designer's questions about what can happen in a game, and in which order. The prover answers them."""
