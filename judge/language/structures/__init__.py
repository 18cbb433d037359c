"""Constraints on whole lists, such as `distinct(a)` and `tree(n, u, v)`: one kind a file."""
