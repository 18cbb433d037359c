"""`judge listen`: problems from the browser."""
