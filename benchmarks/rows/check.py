"""`check` beside the chained peers, from a bzip2 dump to verdicts on FEVER's claims."""

import bz2
import statistics
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.sax.saxutils import escape

from harness import fever
from harness.race import Ratio, Side, race
from harness.setup import CORES, FACTMILL, Command, Setup, json_lines, write_json_lines
from peers.commands import bm25s, onnx_model, wikiextractor

from rows.parse import PAGES_A_STREAM, streams

PAGES = ["fever-dev-subset/wiki-pages.jsonl.gz", "fever-train-pagetext/pages_en.jsonl.gz"]
DEV = "fever-dev-subset/claims.jsonl"
FIRST_ID = 10_000_000
PAGE = """<page>
<title>{title}</title>
<ns>0</ns>
<id>{id}</id>
<revision>
<id>{id}</id>
<text xml:space="preserve">{text}</text>
</revision>
</page>
"""


def titled_pages(setup: Setup) -> dict[str, str]:
    pages = [page for name in PAGES for page in setup.public_rows(name)]
    return {page["id"]: page["text"] for page in pages if page["id"]}


def with_fever_pages(setup: Setup) -> Iterator[bytes]:
    """The dump of the `parse` row, and before its end the pages that the claims are about."""
    *filler, end = streams(setup, setup.sized(1, 30))
    yield from filler
    texts = {fever.title(name): fever.plain(text) for name, text in titled_pages(setup).items()}
    pages = [
        PAGE.format(title=escape(title), id=FIRST_ID + number, text=escape(text))
        for number, (title, text) in enumerate(texts.items())
    ]
    for first in range(0, len(pages), PAGES_A_STREAM):
        yield "".join(pages[first : first + PAGES_A_STREAM]).encode()
    yield end


def write_inputs(setup: Setup, folder: Path) -> None:
    with (folder / "dump.xml.bz2").open("wb") as packed, ThreadPoolExecutor(CORES) as pool:
        packed.writelines(pool.map(bz2.compress, with_fever_pages(setup)))
    dev = setup.public_rows(DEV)
    train = setup.public_rows("fever-train-pagetext/claims_en.jsonl.gz")
    # factmill would need no model for a claim whose page is absent.
    present = set(titled_pages(setup).values())
    train = [row for row in train if present.intersection(row["evidence"])]
    claims = enumerate(setup.sized(dev[:100], dev + train))
    write_json_lines(folder / "claims.jsonl", ({"id": n, "claim": c["claim"]} for n, c in claims))


def run(setup: Setup) -> None:
    folder = setup.input("check", lambda to: write_inputs(setup, to))
    dump, claims = folder / "dump.xml.bz2", folder / "claims.jsonl"
    gold = [row["label"] for row in setup.public_rows(DEV)]

    def accuracy(out: Path) -> str:
        rows = [row for row in json_lines(out / "verdicts.jsonl") if row["id"] < len(gold)]
        right = statistics.mean(row["predicted_label"] == gold[row["id"]] for row in rows)
        return f"accuracy {right:.4f} on the dev claims"

    # Installs the peers before anything is timed.
    model = onnx_model(fever.MODEL)
    wikiextractor(dump, folder)
    bm25s()
    files: Command = ["--dump", dump, "--claims", claims]
    ours = Side("factmill", lambda out: [FACTMILL, "check", *files, "--out", out], accuracy)
    chain: Command = [sys.executable, "-m", "peers.chain", "--model", model]
    peer = Side("chained peers", lambda out: [*chain, *files, "--out", out], accuracy)
    count = sum(1 for _ in json_lines(claims))
    title = f"check: {dump.stat().st_size / 1e6:.0f} MB of bzip2, {count:,} claims"
    race(setup, title, [Ratio(ours, peer, 2)])
