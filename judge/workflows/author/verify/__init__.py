"""`judge verify`."""
