"""HTML, PDF, office and text files to text."""
