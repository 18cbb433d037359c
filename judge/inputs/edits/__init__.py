"""Edits of recorded choices, from which a generator makes another input."""
