"""bm25s with numba, stems and stop words. It has no fields, so a title opens its text."""

import argparse
from pathlib import Path
from typing import Any

import bm25s
import orjson
import Stemmer


def read(*files: Path) -> list[Any]:
    return [orjson.loads(line) for file in files for line in file.read_bytes().splitlines()]


def tokenize(texts: list[str]) -> object:
    return bm25s.tokenize(texts, stemmer=Stemmer.Stemmer("english"), show_progress=False)


def index(args: argparse.Namespace) -> None:
    documents = read(*sorted(file for file in args.documents.rglob("*") if file.is_file()))
    tokens = tokenize([f"{page['title']}\n{page['contents']}" for page in documents])
    # SciPy builds the matrix as fast as numba, with nothing to compile.
    model = bm25s.BM25(k1=0.9, b=0.4, csc_backend="scipy")
    model.index(tokens, show_progress=False)
    model.save(args.index, corpus=documents, show_progress=False)


def search(args: argparse.Namespace) -> None:
    model = bm25s.BM25.load(args.index, load_corpus=True, mmap=True, show_progress=False)
    model.backend = "numba"
    rows = read(args.claims)
    tokens = tokenize([row["claim"] for row in rows])
    found = model.retrieve(tokens, k=args.pages, n_threads=args.threads, show_progress=False)
    with args.out.open("wb") as out:
        for row, pages in zip(rows, found.documents, strict=True):
            out.write(orjson.dumps({**row, "pages": list(pages)}) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    indexing = commands.add_parser("index")
    indexing.add_argument("documents", type=Path, help="a folder of JSON Lines files")
    indexing.add_argument("index", type=Path)
    indexing.set_defaults(run=index)
    searching = commands.add_parser("search")
    for name in ("index", "claims", "out"):
        searching.add_argument(name, type=Path)
    searching.add_argument("--pages", type=int, required=True)
    searching.add_argument("--threads", type=int, required=True)
    searching.set_defaults(run=search)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
