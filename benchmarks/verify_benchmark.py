"""Times `factmill verify` and its peer in turn, as whole processes, on the same pairs."""

import argparse
import gzip
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"'}
FACTMILL = [str(HERE.parent / "jobs/factmill"), "verify", "--precision", "bf16", "--language", "en"]
PEER = [sys.executable, str(HERE / "verify_peer.py")]


@dataclass(frozen=True)
class Pair:
    claim: str
    evidence: str
    label: str


@dataclass(frozen=True)
class Run:
    seconds: float
    labels: list[str]
    skipped: list[bool]


def plain(text: str) -> str:
    """Undoes FEVER's tokenising, as factmill would, so that both sides read the same tokens."""
    for escape, character in ESCAPES.items():
        text = text.replace(escape, character)
    return re.sub(r"(?<=[(\[]) | (?=([,.;:!?%)\]]|'s|'|n't)( |$))", "", text)


def read_pairs(path: Path, limit: int) -> list[Pair]:
    """An even sample of the file's rows."""
    with gzip.open(path, "rt") if path.suffix == ".gz" else path.open() as lines:
        rows = [json.loads(line) for line in lines]
    count = min(limit, len(rows))
    sample = [rows[i * len(rows) // count] for i in range(count)]
    return [Pair(plain(row["claim"]), plain(row["evidence"]), row["label"]) for row in sample]


def run(command: list[str], model: str, pairs: list[Pair]) -> Run:
    # These would hold the peer's OpenBLAS to an older processor's kernels.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")}
    with tempfile.TemporaryDirectory() as folder:
        claims, out = Path(folder, "pairs.jsonl"), Path(folder, "out.jsonl")
        claims.write_text("".join(json.dumps(asdict(pair)) + "\n" for pair in pairs))
        arguments = [*command, "--claims", str(claims), "--out", str(out), "--model", model]
        start = time.perf_counter()
        done = subprocess.run(arguments, env=environment, capture_output=True, text=True)
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            sys.exit(done.stderr)
        rows = [json.loads(line) for line in out.read_text().splitlines()]
    return Run(
        seconds,
        [row["predicted_label"] for row in rows],
        [row.get("probabilities", {}).get("NOT ENOUGH INFO") == 1 for row in rows],
    )


def agreement(first: list[str], second: list[str]) -> float:
    return statistics.mean(a == b for a, b in zip(first, second, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, help="JSON Lines of claim, evidence and label")
    parser.add_argument("--model", default="cross-encoder/nli-MiniLM2-L6-H768")
    parser.add_argument("--limit", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    # The warm-up also finds the pairs that factmill answers without its model: neither gets them.
    pairs = read_pairs(args.pairs, args.limit)
    skipped = run(FACTMILL, args.model, pairs).skipped
    pairs = [pair for pair, skip in zip(pairs, skipped, strict=True) if not skip]
    run(PEER, args.model, pairs[:10])

    ours, theirs = [], []
    for _ in range(args.rounds):
        ours.append(run(FACTMILL, args.model, pairs))
        theirs.append(run(PEER, args.model, pairs))
    print(f"{len(pairs)} pairs, {args.model}, bf16, {os.cpu_count()} cores, {args.rounds} rounds")
    for name, runs in (("factmill", ours), ("transformers", theirs)):
        seconds = statistics.median(one.seconds for one in runs)
        accuracy = agreement(runs[0].labels, [pair.label for pair in pairs])
        print(f"{name:13} {seconds:6.1f} s {len(pairs) / seconds:6.0f}/s  accuracy {accuracy:.4f}")
    ratios = [peer.seconds / own.seconds for own, peer in zip(ours, theirs, strict=True)]
    print(f"same label on {agreement(ours[0].labels, theirs[0].labels):.2%} of the pairs")
    print(f"speed ratio {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()
