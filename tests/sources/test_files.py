import bz2
import gzip
import io
import lzma
import os
import subprocess
import sys
import zipfile

import pytest

from veridic.errors import SourceError
from veridic.sources import streams
from veridic.sources.files import find_files, read_documents

TEXT = "The café sells the K2. It costs €5."


def archive(members: dict[str, str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def test_a_folder_is_walked_in_order_without_hidden_files_or_repeats(tmp_path, save):
    for name in ("b.txt", "a/z.txt", ".git/x.txt", ".hidden.txt", "~$lock.docx"):
        save(name, TEXT)
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "same.txt").symlink_to(tmp_path / "b.txt")
    found = find_files([tmp_path, tmp_path / "b.txt", tmp_path / ".hidden.txt", tmp_path / "missing"])
    assert [path.relative_to(tmp_path).as_posix() for path in found] == ["a/z.txt", "b.txt", ".hidden.txt", "missing"]


def test_a_manuals_pictures_and_code_are_left_out_and_counted(tmp_path, save, read, caplog):
    names = ("README", "guide.md", "img/a.PNG", "img/b.png", "conf.py", "node_modules/x/README.md", "img/Thumbs.db")
    names += ("CNAME",)
    for name in names:
        save(f"docs/{name}", TEXT)
    found = [document.title for path in find_files([tmp_path / "docs"]) for document in read_documents(path)]
    zipped = read("docs.zip", archive({name.replace("/", "\\"): TEXT for name in names}))
    assert found == [document.title for document in zipped] == ["README", "guide"]
    assert caplog.text.count("(2 .png, 1 ") == 2
    assert list(find_files([tmp_path / "docs/conf.py"])) == [tmp_path / "docs/conf.py"]


def test_paths_that_are_not_files_are_named(tmp_path):
    os.mkfifo(tmp_path / "pipe.txt")
    (tmp_path / "self.txt").symlink_to(tmp_path / "self.txt")
    paths = find_files([tmp_path, tmp_path / "gone.txt"])
    for path, cause in zip(paths, ["is a pipe", "cannot be read", "does not exist"], strict=True):
        with pytest.raises(SourceError, match=f"{path.name} {cause}"):
            list(read_documents(path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    ("ending", "compress"), [("", bytes), (".GZ", gzip.compress), (".bz2", bz2.compress), (".xz", lzma.compress)]
)
def test_encodings_and_compression_change_nothing(read, tmp_path, encoding, ending, compress):
    [document] = read(f"Notes.TXT{ending}", compress(f"{TEXT}\r\n".encode(encoding)))
    assert (document.source, document.title) == (str(tmp_path / f"Notes.TXT{ending}"), "Notes")
    assert [(s.line, s.text) for s in document.sentences] == [(0, "The café sells the K2."), (1, "It costs €5.")]


@pytest.mark.parametrize("opening", ["", "é"], ids=["ascii", "accented"])
@pytest.mark.parametrize("spare", [0, 1, 2])
def test_utf8_is_read_wherever_the_sample_of_it_ends(save, opening, spare):
    text = opening + "a" * ((1 << 20) - spare - len(opening.encode())) + "€é"
    assert [line[-3:] for line in streams.read_lines(save("a.txt", text))] == ["a€é"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xyz", TEXT, "unknown type"),
        ("a.txt", " \n", "no text"),
        ("a.html", "", "no text"),
        ("a.html", "<!-- It folds.", "no text"),
        ("a.txt", b"a" * (1 << 20) + b"\xe9.", "Save it as UTF-8"),
        ("a.txt", bytes(range(256)), "binary data"),
        ("a.txt.gz", gzip.compress(TEXT.encode())[:-9], "cut short"),
        ("a.txt.bz2", TEXT, "corrupt"),
        ("a.txt.xz", TEXT, "corrupt"),
        ("a.zip", TEXT, "corrupt"),
        ("a.zip", archive({"old.doc": "x"}), "old.doc in .* unknown type .* Save it as .docx"),
        ("a.pdf", TEXT, "corrupt"),
        ("a.docx", TEXT, "corrupt"),
        ("a.docx", archive({"a.txt": TEXT}), "not a Word document"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "encrypted"),
        ("a.jsonl", '{"text": "It folds."}\n\n{"text": \n', "line 3 is not valid JSON"),
        ("a.jsonl", "[" * 100_000, "line 1 is not valid JSON"),
        ("a.html", "<table><tr>" + "<th colspan=100 rowspan=100>a" * 11, "1,000 columns"),
        ("a.rst", "a" * 2_000_001, "2,000,000 characters"),
        ("a.eml", "Content-Type: text/plain" + ";" * 2000 + "\n\na", "over 2,000 characters"),
        ("a.html", "<div>" * 5000 + TEXT, "deeply nested"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_file_is_named_with_its_cause(read, name, content, cause):
    with pytest.raises(SourceError, match=cause) as error:
        read(name, content)
    assert name in str(error.value)


def test_an_archive_gives_the_documents_of_its_members(read):
    page = '{"id": "K2", "text": "", "lines": "0\\tIt folds ."}'
    documents = read("all.zip", archive({"wiki/1.jsonl": page, "a.md": TEXT, "__MACOSX/._a.md": "x"}))
    assert [(document.id, document.title) for document in documents] == [("a.md", "a"), ("K2", "K2")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("long.txt", b"a " * 1000),
        ("line.jsonl", b"a" * 2000),
        ("bomb.jsonl.bz2", bz2.compress(b"\n" * 100_000)),
        ("bomb.zip", archive({"a.jsonl": "\n" * 1_000_000})),
        ("large.pdf", b"a" * 2000),
        ("bomb.docx", archive({"a.xml": "a" * 300_000})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_size_limits_are_stated(read, monkeypatch, name, content):
    monkeypatch.setattr(streams, "MAX_CHARACTERS", 1000)
    monkeypatch.setattr(streams, "MAX_BYTES", 1000)
    with pytest.raises(SourceError, match="over the size limit"):
        read(name, content)


def test_text_is_read_without_the_libraries_of_other_formats(save):
    script = (
        "import pathlib, sys; from veridic.sources.files import read_documents;"
        "list(read_documents(pathlib.Path(sys.argv[1])));"
        "print({'docutils', 'docx', 'lxml', 'markdown_it', 'openpyxl', 'pypdfium2', 'yaml'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, save("a.txt", TEXT)], text=True) == "set()\n"
