"""`judge table`: the smallest inputs, each with its output."""
