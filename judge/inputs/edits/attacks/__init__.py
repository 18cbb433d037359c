"""The field's classic inputs against well-known algorithms, as plain lists of numbers."""
