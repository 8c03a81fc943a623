import csv
import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veridic.errors import SourceError
from veridic.sources.rows import read_records
from veridic.sources.streams import read_lines
from veridic.sources.tables import split_cells


@pytest.mark.parametrize(
    "table",
    [
        'Name,Price\nK2,"1,5"\nK3,\n',
        "\ufeffNAME ; price\r\n\r\nK2;1,5\r\n;\r\nK3;\r\n",
        "Prices;;\n;;\nname;price;\nK2;1,5;\nK3;;\n",
        "sep=|\nname|price\nK2|1,5\nname|price\nK3\n",
        "name\tprice\rK2\t1,5\rK3\t",
    ],
)
def test_tables_as_people_save_them(save, table):
    assert list(read_records(save("a.csv", table))) == [{"name": "K2", "price": "1,5"}, {"name": "K3", "price": ""}]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.text('ab ,;\t"\n|').map(lambda cell: f"x{cell}x"), min_size=3, max_size=3)), st.data())
def test_what_a_spreadsheet_writes_is_read_back(tmp_path_factory, rows, data):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter=data.draw(st.sampled_from(",;\t"))).writerows([["a", "b", "c"], *rows])
    assert list(read_records(path)) == [dict(zip("abc", row, strict=True)) for row in rows]


def test_repeated_columns_and_unquoted_tsv_lose_nothing(save):
    assert list(read_records(save("a.tsv", 'a\tA\n"Jaws" is long\t2\n'))) == [{"a": '"Jaws" is long', "a (2)": "2"}]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "a,b\n1,2\n1,2,3\n", "line 3 has 3 cells"),
        ("a.csv", 'a,b\n1,"2\n3,4\n', "line 2 has a quote"),
        ("a.jsonl", "{}\n[1]\n", "line 2 is not a JSON object"),
        ("a.txt", "a", "not a file of rows"),
    ],
)
def test_a_bad_row_stops_the_reading(save, name, content, cause):
    with pytest.raises(SourceError, match=cause):
        list(read_records(save(name, content)))


def test_open_quotes_are_each_reported_without_reading_the_rest_again():
    rows = list(split_cells(['a","\n'] * 30_000 + ["b,c\n"], ","))  # minutes, if each were followed to the end
    assert (sum(cells is None for _, cells in rows), rows[-1]) == (30_000, (30_001, ["b", "c"]))


def test_lines_come_without_their_ends(save):
    assert list(read_lines(save("a.gz", gzip.compress("é\r\n\r\nb\u2028c".encode())))) == ["é", "", "b\u2028c"]
