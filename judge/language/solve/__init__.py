"""From a model to the range of each variable and an order in which to draw them."""
