"""What each kind of source says about a company, as typed facts and as sentences in its own words."""
