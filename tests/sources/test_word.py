import io
import random

import docx
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml

from veridic.errors import SourceError


def saved(file) -> bytes:
    data = io.BytesIO()
    file.save(data)
    return data.getvalue()


def test_headings_and_tables_are_read_in_order(read):
    file = docx.Document()
    file.add_heading("Kestrel K3", 0)
    file.add_paragraph("It is a cargo bicycle. It is red.")
    file.add_heading("Versions", 1)
    table = file.add_table(3, 2)
    for row, texts in zip(table.rows, [("Version", "Price"), ("Standard", "$2,900"), ("Long", "")], strict=True):
        row.cells[0].text, row.cells[1].text = texts
    table.cell(1, 1).merge(table.cell(2, 1))
    file.add_paragraph("Tax is included.")
    [document] = read("a.docx", saved(file))
    assert (document.title, document.date) == ("Kestrel K3", None)
    assert [(sentence.section, sentence.text) for sentence in document.sentences] == [
        (None, "It is a cargo bicycle."),
        (None, "It is red."),
        ("Versions", "Version: Standard; Price: $2,900."),
        ("Versions", "Version: Long; Price: $2,900."),
        ("Versions", "Tax is included."),
    ]


def test_tracked_changes_controls_and_text_boxes_are_read_as_shown(sentences):
    file = docx.Document()
    control = f"""<w:sdt {nsdecls("w")}><w:sdtContent><w:p><w:r><w:t xml:space="preserve">It weighs </w:t></w:r>
        <w:del><w:r><w:delText>15</w:delText></w:r></w:del><w:ins><w:r><w:t>18 kg.</w:t></w:r></w:ins>
        <w:r><w:pict><w:txbxContent><w:p><w:r><w:t>It folds.</w:t></w:r></w:p></w:txbxContent></w:pict></w:r>
        </w:p></w:sdtContent></w:sdt>"""
    file.element.body.insert(0, parse_xml(control))
    assert sentences("a.docx", saved(file)) == ["It weighs 18 kg.", "It folds."]


def test_raised_struck_and_hidden_text(sentences):
    file = docx.Document()
    paragraph = file.add_paragraph("It covers 10")
    paragraph.add_run("4").font.superscript = True
    paragraph.add_run(" acres").font.strike = True
    paragraph.add_run(" m².").font.strike = False
    paragraph.add_run(" Check this.").font.hidden = True
    assert sentences("a.docx", saved(file)) == ["It covers 10⁴ m²."]


def test_damage_gives_the_text_or_a_source_error(sentences):
    file = docx.Document()
    file.add_paragraph("It folds.")
    sound, chance = saved(file), random.Random(0)
    for _ in range(25):
        data = bytearray(sound)
        data[-chance.randrange(1, 1500)] ^= 0xFF  # the archive's directory is at its end
        try:
            assert sentences("a.docx", bytes(data)) == ["It folds."]
        except SourceError as error:
            assert "a.docx" in str(error)
