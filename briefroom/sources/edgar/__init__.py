"""SEC EDGAR: the list of filers, their filings, their reported figures and their annual reports."""
