"""Filings and annual reports as documents: their outline, and what they say in words. Nothing here makes a request."""
