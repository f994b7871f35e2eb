"""Evidence: numbered sources, their best passages, figures, and the claim check."""
