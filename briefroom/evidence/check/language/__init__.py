"""Words and turns of phrase: terms, names, times and units."""
