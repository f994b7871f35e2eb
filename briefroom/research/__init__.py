"""Finding evidence: on the web, and in the workspace's files."""
