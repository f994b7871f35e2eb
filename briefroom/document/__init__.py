"""Our Markdown documents: one model, its parser and its writer."""
