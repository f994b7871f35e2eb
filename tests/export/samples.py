"""A small delivered document, and readers for what is made of it."""

import io
import zipfile

import docx
import openpyxl
import pptx
import pypdfium2

BRIEFING = """# Company Briefing: Vestmark Søn

## Summary

Vestmark builds cranes in Århus and Тверь [1]. It has 900 ships [2] [unverified].

## Financials

| Year ended | Revenue | Revenue growth | Net income | Net margin | Source |
| --- | ---: | ---: | ---: | ---: | --- |
| 31 Dec 2023 | €950.0 million | – | -€12.5 million | -1.3% | [1] |
| 31 Dec 2024 | €1.20 billion | +26.3% | €84.0 million [unverified] | 7.0% | [2] |

## Risk Factors

- Steel prices [1]
  1. Plate
- One large customer [2]

## Sources

- [1] [Annual report](https://example.org/report?a=1&b=2), 2025-03-01
- [2] notes.pdf, page 3 · INTERNAL

---

**Generated:** 1 Apr 2025 · **Classification:** INTERNAL USE · **Status:** Needs review · **Claims:** 9 supported
"""


def word(data):
    return docx.Document(io.BytesIO(data))


def slides(data):
    return list(pptx.Presentation(io.BytesIO(data)).slides)


def workbook(data):
    return openpyxl.load_workbook(io.BytesIO(data))


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pages(data, file_format):
    """The text of each page, slide or sheet. A DOCX counts as one page, with its header."""
    if file_format == "pdf":
        texts = [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(data)]
    elif file_format == "pptx":
        lines = [slide.element.xpath(".//a:p") for slide in slides(data)]
        texts = [" ".join("".join(line.xpath(".//a:t/text()")) for line in slide) for slide in lines]
    elif file_format == "xlsx":
        texts = [" ".join(str(value) for row in sheet.values for value in row if value) for sheet in workbook(data)]
    else:
        file = word(data)
        lines = [*file.sections[0].header.paragraphs, *file.element.xpath(".//w:p")]
        texts = [" ".join(line.text for line in lines)]
    return [" ".join(text.split()) for text in texts]
