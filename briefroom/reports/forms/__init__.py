"""Documents in a form and of a length that were asked for: a note, an e-mail, a SWOT, a benchmark or a deck."""
