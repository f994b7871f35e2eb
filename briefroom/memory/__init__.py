"""Task summaries, recalling and forgetting them, and the rolling summary of a conversation."""
