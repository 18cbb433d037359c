"""From an input's text to its values, or to the place where it breaks the description."""
