"""`verify` beside ONNX Runtime and transformers: with their checkpoint, and with its student."""

import statistics
import zlib
from dataclasses import asdict, dataclass, replace
from itertools import islice
from pathlib import Path

from harness import fever
from harness.race import Ratio, Side, race
from harness.setup import FACTMILL, Command, Setup, execute, json_lines, write_json_lines
from peers.commands import onnx_model, onnx_verify, with_models

OURS: Command = [FACTMILL, "verify", "--language", "en"]
OUT = "out.jsonl"


@dataclass(frozen=True)
class Pair:
    claim: str
    evidence: str
    label: str
    subject: str


def half(setup: Setup, which: int) -> list[Pair]:
    """One half is timed and the other distilled on. They share no page."""
    rows = setup.public_rows("fever-train-sentences/pairs.jsonl.gz")
    return [
        Pair(row["claim"], fever.plain(row["evidence"]), row["label"], fever.title(row["page"]))
        for row in rows
        if zlib.crc32(row["page"].encode()) % 2 == which
    ]


def reworded(pairs: list[Pair]) -> list[Pair]:
    """The pairs in three wordings, since factmill would answer a mere copy from memory."""
    titled = [replace(pair, evidence=f"{pair.subject}: {pair.evidence}") for pair in pairs]
    unstopped = [replace(pair, claim=pair.claim.removesuffix(".")) for pair in pairs]
    return list(dict.fromkeys(pairs + titled + unstopped))


def verify(program: Command, pairs: Path, out: Path) -> Command:
    return [*program, "--claims", pairs, "--out", out / OUT]


def labels(out: Path) -> list[str]:
    return [row["predicted_label"] for row in json_lines(out / OUT)]


def agreement(first: list[str], second: list[str]) -> float:
    """Over the rows that both have."""
    return statistics.mean(a == b for a, b in zip(first, second, strict=False))


def write_pairs(setup: Setup, folder: Path) -> None:
    """Also their verdicts in fp32. No side gets a pair that factmill needs no model for."""
    sample = list(dict.fromkeys(half(setup, 0)[:: setup.sized(50, 1)]))
    file = write_json_lines(folder / "sample.jsonl", map(asdict, sample))
    execute(verify([*OURS, "--model", fever.MODEL, "--precision", "fp32"], file, folder))
    answered = zip(sample, json_lines(folder / OUT), strict=True)
    read = {pair: row for pair, row in answered if row.get("model_answers")}
    write_json_lines(folder / OUT, read.values())
    pairs = setup.sized(list(read), reworded(list(read)))
    write_json_lines(folder / "pairs.jsonl", map(asdict, pairs))


def distil(setup: Setup, folder: Path) -> None:
    """The student sees no label. A quarter of the pages, with labels, set its margin."""
    pairs = half(setup, 1)
    held = set(sorted({pair.subject for pair in pairs})[::4])
    taught = reworded([pair for pair in pairs if pair.subject not in held])
    rows = ({"claim": pair.claim, "evidence": pair.evidence} for pair in taught)
    claims = write_json_lines(folder / "claims.jsonl", rows)
    dev = write_json_lines(folder / "dev.jsonl", (asdict(p) for p in pairs if p.subject in held))
    options: Command = ["--model", fever.MODEL, "--language", "en", "--out", folder / "model"]
    summary = execute([FACTMILL, "distil", "--claims", claims, "--dev", dev, *options])
    (folder / "summary.txt").write_text(summary)


def run(setup: Setup) -> None:
    folder = setup.input("pairs", lambda to: write_pairs(setup, to))
    pairs = folder / "pairs.jsonl"
    fp32 = labels(folder)
    gold = [row["label"] for row in json_lines(folder / OUT)]

    def side(name: str, program: Command) -> Side:
        def quality(out: Path) -> str:
            same = agreement(labels(out), fp32)
            return f"accuracy {agreement(labels(out), gold):.4f}, as fp32 on {same:.2%}"

        return Side(name, lambda out: verify(program, pairs, out), quality)

    ours = side("factmill", [*OURS, "--model", fever.MODEL])
    onnx = side("ONNX Runtime", onnx_verify(onnx_model(fever.MODEL)))
    python = side("transformers", [*with_models("transformers_verify.py"), "--model", fever.MODEL])
    ratios = [Ratio(ours, onnx, 1.2), Ratio(ours, python, 1.2)]
    # Scales int8 to the model before anything is timed, as the peer's export does.
    few = write_json_lines(folder / "few.jsonl", islice(json_lines(pairs), 10))
    execute(verify([*OURS, "--model", fever.MODEL], few, folder / "warm"))
    if setup.size == "large":
        distilled = setup.input("distilled", lambda to: distil(setup, to))
        print(f"\n{(distilled / 'summary.txt').read_text()}")
        ratios.append(
            Ratio(side("factmill, distilled", [*OURS, "--model", distilled / "model"]), onnx, 3)
        )
    count = sum(1 for _ in json_lines(pairs))
    race(setup, f"verify: {count:,} pairs; fp32 has accuracy {agreement(fp32, gold):.4f}", ratios)
