"""Guesses from example inputs how they are laid out: their lines, counts and test cases."""
