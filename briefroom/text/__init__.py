"""One reader for each kind of text. It lies below privacy, so that the guard and the check cannot disagree."""
