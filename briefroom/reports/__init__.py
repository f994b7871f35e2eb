"""The briefing, comparisons, and the last steps that every delivered document shares."""
