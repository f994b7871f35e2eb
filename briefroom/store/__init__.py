"""Storage: the journal, the tables and their migrations. Calls block, so async code runs them in a thread."""
