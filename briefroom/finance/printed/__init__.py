"""Statements that are printed and not tagged, as in a PDF or a workbook, to facts that cite their page."""
