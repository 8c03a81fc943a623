import io

import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from veridic.errors import SourceError

PROSE = ["The Kestrel K2 is a folding electric bicycle made by Harrow Cycles."]


def pdf(*pages, title="untitled", bookmark=None, **options) -> bytes:
    """Each page is a list of lines, or a picture that fills it."""
    data = io.BytesIO()
    canvas = Canvas(data, pagesize=(595, 842), **options)
    canvas.setTitle(title)
    if bookmark:
        canvas.bookmarkPage("first")
        canvas.addOutlineEntry(bookmark, "first")
    for page in pages:
        if isinstance(page, list):
            for number, line in enumerate(page):
                canvas.drawString(72, 770 - 15 * number, line)
        else:
            canvas.drawImage(ImageReader(page), 0, 0, 595, 842)
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def scan(angle: float = 0) -> Image.Image:
    picture = pypdfium2.PdfDocument(pdf(PROSE * 12))[0].render(scale=1.5).to_pil()
    return picture.rotate(angle, fillcolor="white")


def test_sentences_are_whole_across_lines_and_pages(read):
    first = ["Harrow manual", "Battery", "It folds. The bat-", "tery is made in Leeds and then shipped to", "1"]
    second = ["Harrow manual", "Great Britain. It holds 360 Wh.", "Page 2 of 2"]
    [document] = read("a.pdf", pdf(first, second, title="Kestrel K2", bookmark="Battery"))
    assert (document.title, document.date) == ("Kestrel K2", None)
    assert [(sentence.page, sentence.section, sentence.text) for sentence in document.sentences] == [
        (1, "Battery", "It folds."),
        (1, "Battery", "The battery is made in Leeds and then shipped to Great Britain."),
        (2, "Battery", "It holds 360 Wh."),
        (1, None, "Harrow manual"),
    ]


def laid_out(*blocks) -> bytes:
    data = io.BytesIO()
    SimpleDocTemplate(data).build(list(blocks))
    return data.getvalue()


@pytest.mark.parametrize("header", ["<b>{}</b>", "{}"])
def test_a_row_keeps_its_column_names(sentences, header):
    names = [header.format(name) for name in ("Version", "Price", "Notes")]
    rows = [names, ["Long Range Touring Special", "$3,400", "Sold in all our shops and by post"], ["Cargo", "$5", ""]]
    table = Table([[Paragraph(cell) for cell in row] for row in [*rows, ["Junior", "$990", "New"]]], colWidths=90)
    assert sentences("a.pdf", laid_out(table, Paragraph("Tax is included."))) == [
        "Version: Long Range Touring Special; Price: $3,400; Notes: Sold in all our shops and by post.",
        "Version: Cargo; Price: $5.",
        "Version: Junior; Price: $990; Notes: New.",
        "Tax is included.",
    ]


@pytest.mark.parametrize(
    "rows",
    [
        [["K2", "18 kg", "red"], ["K3", "25 kg", "blue"], ["K4", "9 kg", "red"]],
        [["Preface", "iii"], ["Frames", "1"], ["Wheels", "7"]],
        [["Model", "Lowest", "Highest"], ["Name", "price", "price"], ["Cargo", "1", "2"], ["Junior", "3", "4"]],
    ],
)
def test_a_row_that_may_be_no_header_names_nothing(sentences, rows):
    text = " ".join(sentences("a.pdf", laid_out(Table(rows, colWidths=90))))
    assert text.split() == " ".join(cell for row in rows for cell in row).split()


def test_raised_digits_do_not_join_a_number(sentences):
    text = "It holds 10<super>6</super> litres, or 10<super>-3</super> of the lake, since 2019<super>12</super>."
    assert sentences("a.pdf", laid_out(Paragraph(text))) == ["It holds 10⁶ litres, or 10⁻³ of the lake, since 2019¹²."]


def test_a_cover_picture_is_reported_and_the_rest_is_read(read, caplog):
    [document] = read("a.pdf", pdf(Image.radial_gradient("L"), PROSE, []))
    assert (document.title, [(sentence.page, sentence.text) for sentence in document.sentences]) == ("a", [(2, *PROSE)])
    assert "page 1 is only a picture" in caplog.text


@pytest.mark.parametrize("angle", [0, 1.5, 90])
def test_one_scanned_page_is_refused(read, angle):
    with pytest.raises(SourceError, match=r"scanned: page 2 .* OCR"):
        read("a.pdf", pdf(PROSE, scan(angle)))


def test_a_file_of_pictures_is_taken_for_a_scan(read):
    with pytest.raises(SourceError, match="scanned: each of pages 1, 2 "):
        read("a.pdf", pdf(*[Image.new("L", (9, 9), 255)] * 2))


def test_encrypted_empty_and_truncated_files_are_told_apart(read):
    for data, cause in [(pdf(PROSE, encrypt="secret"), "encrypted"), (pdf([]), "no text"), (pdf(PROSE)[:600], "short")]:
        with pytest.raises(SourceError, match=cause):
            read("a.pdf", data)
