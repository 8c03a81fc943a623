"""Uses the Veridic that this Python has, in an empty folder. It must be a base install. .ci/run calls this.

    python -I installed.py [EXTRA...]

Each EXTRA is then installed by the line that Veridic prints.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

VERIDIC, SOURCE = Path(sys.executable).with_name("veridic"), Path(__file__).resolve().parents[2] / "src/veridic"
CLAIM = "The crossing takes two hours."
FILES = {
    "docs/ferry.md": "# Tern Ferry\n\nThe crossing takes 50 minutes.",
    "article.md": CLAIM,
    "news.txt": "The council said on Monday that it would mend the roads before the winter. " * 9,
    "facts.tsv": "Ada Voss\tplace of birth\tOslo",
    "a.zim": "?",
    "a.parquet": "?",
}
NEEDING = {
    "graph": ["check", "Ada Voss was born in Oslo.", "--parser", "--effort", "fast"],
    "mcp": ["mcp"],
    "parquet": ["add", "a.parquet"],
    "ray": ["screen", "news.txt", "--ray", "local"],
    "train": ["train", "reader", "absent.csv", "--output", "model"],
    "zim": ["add", "a.zim"],
}


def run(*arguments):
    return subprocess.run([VERIDIC, *arguments], input="", capture_output=True, encoding="utf-8")


def result_of(*arguments):
    done = run(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def use_the_main_jobs():
    assert len(result_of("add", "docs", "--facts", "facts.tsv")["added"]) == 2
    assert result_of("check", CLAIM)["verdict"] == "refuted"
    assert result_of("check", "--file", "article.md", "--output", "report.html")["verdict"] == "refuted"
    assert "50 minutes" in Path("report.html").read_text(encoding="utf-8")
    assert result_of("screen", "news.txt")["status"] == "screened"


def use_the_page():
    fetch = build_opener(ProxyHandler({})).open
    with subprocess.Popen([VERIDIC, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stderr if (found := re.search(r"http://\S+", line)))
            named = re.findall(r'(?:src|href)="/?(static/[^"]+)"', fetch(address).read().decode())
            assert named
            for path in {*named, *(f"static/{file.name}" for file in SOURCE.glob("server/static/*"))}:
                assert fetch(f"{address}/{path}").read(), path
        finally:
            server.terminate()


def miss_each_extra(then_install):
    lines = {}
    for extra, arguments in NEEDING.items():
        done = run(*arguments)
        advice = re.search(rf"needs the {extra} extra\. Run: (.* install .+)", done.stderr)
        assert done.returncode and advice and "Traceback" not in done.stderr, done.stderr
        lines[extra] = advice[1]
    for extra in then_install:
        subprocess.run(f"{lines[extra]} -q", shell=True, check=True)
        said = run(*NEEDING[extra]).stderr
        assert " extra." not in said and "Traceback" not in said, said


if __name__ == "__main__":
    package = Path(find_spec("veridic").origin).parent
    assert package.is_relative_to(sys.prefix)
    data = {file.relative_to(SOURCE) for file in SOURCE.rglob("*.*") if file.suffix not in (".py", ".pyc")}
    assert [file for file in data if not (package / file).exists()] == []
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["VERIDIC_LIBRARY"] = str(Path(folder, "library"))
        Path("docs").mkdir()
        for name, text in FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        use_the_main_jobs()
        use_the_page()
        miss_each_extra(sys.argv[1:])
    print(f"The copy in {package} works.")
