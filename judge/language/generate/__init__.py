"""From a plan to a valid input: random, an edge case, or a replay of edited values."""
