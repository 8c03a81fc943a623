"""Workbooks, slides, OpenDocument and saved messages."""

import io
import zipfile
from datetime import date, datetime
from email.message import EmailMessage

import openpyxl
import pytest

from veridic.errors import SourceError
from veridic.records import Claim
from veridic.sources.articles import articles_to_screen
from veridic.sources.claims import read_claims
from veridic.sources.facts import Role, read_statements
from veridic.sources.labelled import read_labelled
from veridic.sources.statements import Fact
from veridic.sources.supplied import Answer, read_answers


def workbook(form=None, **sheets) -> bytes:
    book, data = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Old" else "visible"
        for row in rows:
            sheet.append(row)
        if form:
            sheet["A2"].number_format = form
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("value", "form", "shown"),
    [
        (2900, "General", "2900"),
        (0.1 + 0.2, "General", "0.3"),
        (0.125, "0%", "13%"),
        (-1450.5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "-$1,450.50"),
        (1450, r"#,##0\ [$€-407]", "1,450 €"),
        (1450, '_("$"* #,##0_);_("$"* (#,##0)', "$1,450"),
        (18.5, '0.0" kg"', "18.5 kg"),
        (2_500_000, '0.0,," million"', "2.5 million"),
        (501, "00000", "00501"),
        (0.00012, "0.00E+00", "0.00012"),
        (date(2024, 3, 4), "d/m/yy", "2024-03-04"),
        (date(2024, 3, 1), "mmm-yy", "March 2024"),
        (datetime(2024, 3, 4, 9, 30), "d/m/yy h:mm", "2024-03-04 09:30:00"),
        (True, "General", "TRUE"),
        ("two_x000D_\nlines", "@", "two lines"),
    ],
)
def test_a_cell_reads_as_it_is_shown(sentences, value, form, shown):
    assert sentences("a.xlsx", workbook(form, Sheet1=[["Value"], [value]])) == [f"Value: {shown}."]


def test_a_formula_that_was_never_calculated_is_reported(sentences, caplog):
    assert sentences("a.xlsx", workbook(Sheet1=[["Model", "Price"], ["K2", "=2*3"]])) == ["Model: K2."]
    assert "no saved result" in caplog.text


def test_each_visible_sheet_is_a_section_with_its_own_header(read):
    prices = [[None] * 3 + ["Price list"], [], [None] * 3 + ["Model", "Price"], [None] * 3 + ["K2", 5]]
    stock = [["Shop", "Stock"], ["Leeds", 2], ["York", 3, None, "to be counted"], ["Hull", 4]]
    [document] = read("a.XLSX", workbook(Prices=prices, Old=[["Model"], ["K1"]], Stock=stock))
    assert [(sentence.section, sentence.text) for sentence in document.sentences][:4] == [
        ("Prices", "Price list"),
        ("Prices", "Model: K2; Price: 5."),
        ("Stock", "Shop: Leeds; Stock: 2."),
        ("Stock", "Shop: York; Stock: 3; to be counted."),
    ]


def test_claims_come_from_every_sheet_that_has_them(save, caplog):
    monday = [["To check"], ["ID", "Claim"], [7, "It folds."], [8]]
    path = save("a.xlsx", workbook(Notes=[["Ask the desk"], ["x"]], Monday=monday, Tuesday=[["claim"], ["It is red."]]))
    first, rejected, last = read_claims(path)
    assert (first, last) == (Claim("It folds.", "7"), Claim("It is red.", 3))
    assert rejected.error.startswith("Sheet Monday, row 4 has no claim")
    assert "no claim column: Notes" in caplog.text


def test_every_reader_of_rows_takes_a_workbook(save):
    def book(*rows):
        return save("a.xlsx", workbook(Rows=rows))

    assert list(read_answers(book(["answer", "sources"], ["Yes.", "It is."]))) == [Answer("Yes.", "It is.", None, 1)]
    assert [article.text for article in articles_to_screen([book(["text"], ["It folds."])])] == ["It folds."]
    facts = book(["tail", "head", "relation"], [date(2019, 3, 4), "K2", "launched"])
    assert list(read_statements(facts, Role.FACTS)) == [Fact("K2", "launched", '"4 March 2019')]
    pairs = book(["claim", "evidence", "label"], ["It folds.", "It does.", "supported"])
    assert [row.claim for row in read_labelled(pairs, {})] == ["It folds."]


def package(parts: dict[str, str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as file:
        for name, content in parts.items():
            file.writestr(name, content)
    return data.getvalue()


def test_slides_are_pages_in_the_order_shown(read):
    schemas = "http://schemas.openxmlformats.org"
    office = f"{schemas}/officeDocument/2006/relationships"

    def relations(kind, *targets):
        listed = "".join(f'<Relationship Id="{name}" Type="{office}/{kind}" Target="{name}.xml"/>' for name in targets)
        return f'<Relationships xmlns="{schemas}/package/2006/relationships">{listed}</Relationships>'

    def shape(role, text):
        return f'<sp><nvSpPr><nvPr><ph type="{role}"/></nvPr></nvSpPr><txBody><p><r><t>{text}</t></r></p></txBody></sp>'

    rows = (("Model", "Colour"), ("K2", "red"))
    table = "".join(f"<tr>{''.join(f'<tc><p><r><t>{text}</t></r></p></tc>' for text in row)}</tr>" for row in rows)
    types = f'<Types xmlns="{schemas}/package/2006/content-types"><Default Extension="xml" ContentType="a/b"/></Types>'
    slides = "".join(f'<sldId r:id="{name}"/>' for name in "cba")
    parts = {
        "[Content_Types].xml": types,
        "_rels/.rels": relations("officeDocument", "deck"),
        "_rels/deck.xml.rels": relations("slide", *"abc"),
        "deck.xml": f'<presentation xmlns:r="{office}"><sldIdLst>{slides}</sldIdLst></presentation>',
        "c.xml": f"<sld>{shape('body', 'It folds.')}{shape('ctrTitle', 'K2')}{shape('sldNum', '1')}</sld>",
        "b.xml": f'<sld show="0">{shape("body", "It flies.")}</sld>',
        "a.xml": f"<sld>{shape('title', 'Colours')}<tbl>{table}</tbl></sld>",
    }
    [document] = read("a.pptx", package(parts))
    found = [(sentence.page, sentence.section, sentence.text) for sentence in document.sentences]
    assert (document.title, found) == ("K2", [(1, None, "It folds."), (3, "Colours", "Model: K2; Colour: red.")])


def test_opendocument_is_read_as_shown(read):
    content = """<o:document-content xmlns:o="o" xmlns:t="t" xmlns:s="s">
    <s:style s:name="T1"><s:text-properties s:text-position="super 58%"/></s:style>
    <o:body><o:text><t:tracked-changes><t:p>It flies.</t:p></t:tracked-changes>
    <t:p t:style-name="Title">K2</t:p><t:h>Works</t:h>
    <t:p>They cover<t:s/>10<t:span t:style-name="T1">4</t:span><t:note><t:note-citation>1</t:note-citation>
    <t:note-body><t:p>In 2020.</t:p></t:note-body></t:note> m².<o:annotation><t:p>Really?</t:p></o:annotation></t:p>
    </o:text></o:body></o:document-content>"""
    [document] = read("a.odt", package({"content.xml": content}))
    found = [(sentence.section, sentence.text) for sentence in document.sentences]
    assert (document.title, found) == ("K2", [("Works", "They cover 10⁴ m²."), ("Works", "In 2020.")])


@pytest.mark.parametrize("name", ["a.xlsx", "a.pptx", "a.odt"])
@pytest.mark.parametrize(
    ("content", "cause"), [(package({"a": "b"}), "corrupt"), (b"\xd0\xcf\x11\xe0", "encrypted")], ids=["other", "ole"]
)
def test_what_is_no_such_package_is_named(read, name, content, cause):
    with pytest.raises(SourceError, match=f"{name} is {cause}"):
        read(name, content)


@pytest.mark.parametrize(("kind", "body"), [("plain", "The café shut.\n"), ("html", "<p>The <b>café</b> shut.")])
def test_an_email_names_the_attachments_that_it_leaves_out(read, caplog, kind, body):
    message = EmailMessage()
    message["Subject"], message["Date"] = "Café news", "Thu, 14 Mar 2024 10:00:00 +0000"
    message.set_content(body, kind, "cp1252", cte="quoted-printable")
    message.add_attachment(b"x", "application", "pdf", filename="menu.pdf")
    [document] = read("a.eml", bytes(message))
    assert (document.title, document.date, document.sentences[0].text) == ("Café news", "2024-03-14", "The café shut.")
    assert "menu.pdf" in caplog.text


def test_words_web_pages(read):
    page = """<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><title>K2</title>
    <!--[if gte mso 9]><xml><o:Author>Ann</o:Author></xml><![endif]--></head><body>
    <p class=MsoListParagraph><![if !supportLists]><span style='mso-list:Ignore'>1.<span>&nbsp;</span></span><![endif]>
    The café covers <span class=msoDel><del>5</del></span><ins>10</ins><sup><span>4</span></sup> m².<a
    class=msocomanchor>[A1]</a><span style='display:none'>Check.</span><o:p></o:p></p>
    <div class=msocomtxt><p>Really?</p></div></body></html>"""
    single = f"Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\n{page}\n--b--\n"
    for name, content in ("a.htm", page), ("a.mht", single):
        [document] = read(name, content.encode("cp1252"))
        assert (document.title, [each.text for each in document.sentences]) == ("K2", ["The café covers 10⁴ m²."])
