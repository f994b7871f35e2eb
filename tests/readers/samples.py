"""Small documents of every format, made on the spot."""

import io


def pdf(*pages, trailer="", rotate=0, matrix="1 0 0 1 0 0"):
    """Each page is a text, a list of (x, y, text), or None for a picture."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for page in pages:
        placed = [(72, 720, page)] if isinstance(page, str) else page or []
        drawing = "".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n" for x, y, text in placed)
        drawing = f"{matrix} cm\n{drawing}"
        if page is None:
            drawing = "q 500 0 0 700 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
        objects.append(f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream")
        resources = f"/Rotate {rotate}/MediaBox[0 0 792 792]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode("latin-1")


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def workbook(**sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def article(title, *paragraphs, head=""):
    body = "".join(text if text.startswith("<") else f"<p>{text}</p>" for text in paragraphs)
    menu = '<nav><a href="/">Home</a> <a href="/shop">Visit our shop</a></nav>'
    return f"<html><head><title>{title}</title>{head}</head><body>{menu}<article>{body}</article></body></html>"
