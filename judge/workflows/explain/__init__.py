"""What is behind a failure, once its verdict is known."""
