"""Model endpoints and their fallbacks."""
