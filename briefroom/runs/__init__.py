"""A run around the loop: opening it, running its tool calls, and bringing it to a result."""
