"""What the tools in executors.py share, and the small ones that need no package of their own."""
