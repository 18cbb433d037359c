"""What the other packages share: frozen data, errors, units, and helpers for files and text."""
