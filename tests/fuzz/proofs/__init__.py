"""Compares the prover with brute force, on random games that are small by design."""
