"""Small PDF and Word files, written here byte by byte."""

from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

ADVERT = """Lamp Keeper
Company: Tarnwick Lights Ltd
Location: Leeds, UK
Salary: £31,000 - £34,500 per year

About the role
You will tend the harbour's three lamps, and keep their log.

Requirements
- Two years of experience at sea
- A head for heights
"""


def pdf(*pages, trailer=""):
    """Each page is a list of (x, y, size, text). A text that starts with * is bold."""
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for key, name in (("R", "Helvetica"), ("B", "Helvetica-Bold"))
    )
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        stream = "".join(
            f"BT /{'B' if text[0] == '*' else 'R'} {size} Tf {x} {y} Td "
            f"<{text.lstrip('*').encode('cp1252').hex()}> Tj ET "
            for x, y, size, text in page
        )
        size, contents = "/MediaBox[0 0 595 842]", f"/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R{size}{contents}/Resources<</Font<<{fonts}>>>>>>")
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    body, offsets = "%PDF-1.4\n", []
    for number, each in enumerate(objects, 1):
        offsets.append(f"{len(body):010} 00000 n \n")
        body += f"{number} 0 obj\n{each}\nendobj\n"
    count = len(objects) + 1
    index = f"xref\n0 {count}\n0000000000 65535 f \n{''.join(offsets)}"
    return f"{body}{index}trailer\n<</Size {count}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF\n".encode()


def advert_pdf():
    rows = enumerate(ADVERT.splitlines())
    return pdf([(60, 760 - 16 * number, 11 if number else 18, row) for number, row in rows if row])


def paragraph(text, style=None, *, bullet=False):
    properties = (f'<w:pStyle w:val="{style}"/>' if style else "") + bullet * _NUMBERED
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def docx(*blocks):
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{name.replace(" ", "")}"><w:name w:val="{name}"/></w:style>'
        for name in ("Title", "Heading 2")
    )
    bullets = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<w:document {space}><w:body>{''.join(blocks)}</w:body></w:document>")
        archive.writestr("word/styles.xml", f"<w:styles {space}>{styles}</w:styles>")
        archive.writestr("word/numbering.xml", f"<w:numbering {space}>{bullets}</w:numbering>")
    return file.getvalue()


def advert_docx():
    return docx(
        paragraph("Lamp Keeper", "Title"),
        table(("Company", "Tarnwick Lights Ltd"), ("Location", "Leeds, UK"), ("Salary", "£31,000 - £34,500 per year")),
        paragraph("About the role", "Heading2"),
        paragraph("You will tend the harbour's three lamps, and keep their log."),
        paragraph("Requirements", "Heading2"),
        paragraph("Two years of experience at sea", bullet=True),
        paragraph("A head for heights", bullet=True),
    )


def check_lamp_keeper(record):
    assert (record["title"], record["company"]) == ("Lamp Keeper", "Tarnwick Lights Ltd")
    assert [record["salary"][key] for key in ("min", "max", "currency", "period")] == [31000, 34500, "GBP", "year"]
    assert [place["city"] for place in record["locations"]] == ["Leeds"]
    assert record["requirements"] == ["Two years of experience at sea", "A head for heights"]
    assert "Requirements</h2><ul><li>Two years" in record["description_html"].replace("\n", "")
    assert "Lamp Keeper" not in record["description_text"]


_NUMBERED = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
