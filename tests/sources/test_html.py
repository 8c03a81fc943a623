import pytest

PAGE = """<!doctype html><html><head><title>Aldmoor Works | Harrow</title>
<link rel="canonical" href="https://example.org/works">
<meta property="article:published_time" content="2024-05-01T10:00:00Z"><style>p {}</style></head>
<body class="nav"><header><a href="/">Harrow</a></header><nav>Home | Contact</nav>
<ul class="menu"><li><a href="/">Shop</a></li></ul><div id="cookie-banner">We use cookies.</div>
<h1>Aldmoor Works</h1><p>It is in <b>Shef</b>field.<sup><a href="#1">[1]</a></sup> It has 9,000 m<sup>2</sup>.</p>
<section id="navigation"><h2>Boats<a class="headerlink">¶</a></h2>Barges dock here.<script>x()</script></section>
<footer>© 2020</footer></body></html><p>It is open.</p>"""


def test_a_page_is_read_without_its_furniture(read):
    [document] = read("a.html", PAGE)
    assert (document.title, document.url, document.date) == ("Aldmoor Works", "https://example.org/works", "2024-05-01")
    assert [(sentence.section, sentence.text) for sentence in document.sentences] == [
        (None, "It is in Sheffield."),
        (None, "It has 9,000 m²."),
        ("Boats", "Barges dock here."),
        ("Boats", "It is open."),
    ]


def test_control_codes_are_ignored(sentences):
    assert sentences("a.html", "<p>It<script></script>&#11;folds.<nav>Home</nav>\f</p>") == ["It folds."]


def test_a_fragment_is_enough_and_no_date_is_guessed(read):
    [document] = read("a.htm", "It opened on 1 May 2020.")
    assert (document.title, document.date, document.sentences[0].text) == ("a", None, "It opened on 1 May 2020.")


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("<tr><td>Model<td>Colour<tr><td>K2<td>red", ["Model: K2; Colour: red."]),
        ("<tr><th>Weight<td>18 kg<tr><th>Colour<td>red", ["Weight: 18 kg.", "Colour: red."]),
        ("<tr><td>Weight<td>18 kg<tr><td>Colour<td>red", ["Weight: 18 kg.", "Colour: red."]),
        ("<tr><th>A<th>B<tr><td rowspan=2>1<td>2<tr><td>3", ["A: 1; B: 2.", "A: 1; B: 3."]),
        (
            "<tr><th rowspan=2>Model<th colspan=2>Price<tr><th>UK<th>US<tr><td>K2<td>1<td>2",
            ["Model: K2; Price UK: 1; Price US: 2."],
        ),
        ("<tr><th colspan=2>Bikes<tr><th>A<th>B<tr><td>x<br>y<td>", ["Bikes", "A: x y."]),
        ("<tr><td><p>It folds. It is red.</p>", ["It folds.", "It is red."]),
    ],
)
def test_table_rows_become_sentences(sentences, table, expected):
    assert sentences("a.html", f"<table>{table}</table>") == expected
