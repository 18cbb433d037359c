"""`judge run` and `judge try`."""
