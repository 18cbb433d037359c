"""Many solutions on many tests: which tests there are, and the queue that judges them."""
