"""Each peer's command, with its best fair settings. Asking for one installs the peer."""

from pathlib import Path

from harness.install import PEERS, java, maven_jar, python_environment
from harness.setup import CORES, Command, execute, kept

HERE = Path(__file__).resolve().parent


def wikiextractor(dump: Path, out: Path) -> Command:
    """Writes `out/*/wiki_*`: JSON Lines of `id`, `title` and `text`."""
    program = python_environment("wikiextractor") / "wikiextractor"
    options = ["--no-templates", "--json", "--quiet", "--bytes", "256M", "--html-safe", ""]
    return [program, *options, "--processes", CORES, "--output", out, dump]


def bm25s_index(documents: Path, index: Path) -> Command:
    return [*bm25s(), "index", documents, index]


def bm25s_search(index: Path, claims: Path, out: Path, pages: int) -> Command:
    """Writes each row of `claims` with its best documents, whole, as `pages`."""
    return [*bm25s(), "search", index, claims, out, "--pages", pages, "--threads", CORES]


def bm25s() -> Command:
    return [python_environment("bm25s") / "python", HERE / "bm25s_peer.py"]


def anserini_index(documents: Path, index: Path) -> Command:
    return [
        *anserini("index.IndexCollection"),
        *("-collection", "JsonCollection", "-input", documents, "-index", index),
        *("-fields", "title", "-storeContents"),
    ]


def anserini_search(index: Path, topics: Path, out: Path, pages: int) -> Command:
    """Reads lines of number, tab and claim; writes lines of number, document and rank."""
    return [
        *anserini("search.SearchCollection"),
        *("-index", index, "-topicReader", "TsvInt", "-topics", topics, "-output", out),
        *("-bm25", "-fields", "contents=1.0", "title=1.0", "-hits", pages, "-format", "msmarco"),
    ]


def anserini(main: str) -> Command:
    jar = maven_jar("io.anserini:anserini:1.5.0:jar:fatjar")
    options = ["-XX:+UseParallelGC", "-XX:MaxRAMPercentage=50"]
    options += ["--add-modules", "jdk.incubator.vector"]
    return [java("21.0.10"), *options, "-cp", jar, f"io.anserini.{main}", "-threads", CORES]


def with_models(script: str) -> Command:
    return [python_environment("models") / "python", HERE / script]


def onnx_model(name: str) -> Path:
    """A hub's model, exported and quantised once."""
    folder = PEERS / f"onnx-{name.replace('/', '--')}"
    return kept(folder, lambda to: execute([*with_models("onnx_export.py"), name, to]))


def onnx_verify(model: Path) -> Command:
    """Takes `--claims` and `--out`, as `factmill verify` does."""
    return [*with_models("onnx_verify.py"), "--model", model, "--streams", CORES]
