"""Financial facts: the catalogue of metrics, fiscal periods, formulas, and statements from tagged reports."""
