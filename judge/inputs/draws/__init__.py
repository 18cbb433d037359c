"""Random draws: what is asked of a generator, its shapes, and the record of its choices."""
