"""From the text of the `input` and `constraints` sections to a model."""
