"""`train` beside the Trainer of transformers: multilingual BERT on the Danish claims."""

import json
import random
from pathlib import Path

from harness.race import Ratio, Side, race
from harness.setup import FACTMILL, Command, Setup, json_lines, write_json_lines
from peers.commands import with_models

BASE = "google-bert/bert-base-multilingual-cased"
LABELS = {"Supported": "SUPPORTS", "Refuted": "REFUTES"}
SHARED = {"max-tokens": "125", "batch-size": "32", "epochs": "1", "learning-rate": "3e-5"}
AS_THE_PEER = {"class-weights": "false", "held-out-share": "0"}


def write_rows(setup: Setup, folder: Path) -> None:
    """With their gold evidence, which the claims of the third label lack."""
    for split, count in (("train", setup.sized(64, 768)), ("dev", setup.sized(32, 290))):
        rows = [
            {"claim": row["claim"], "evidence": " ".join(row["evidence"]), "label": label}
            for row in setup.public_rows(f"danish-claims/{split}.jsonl")
            if (label := LABELS.get(row["label"]))
        ]
        write_json_lines(folder / f"{split}.jsonl", random.Random(0).sample(rows, count))


def describe(score: dict[str, float]) -> str:
    return f"dev accuracy {score['accuracy']:.3f}, loss {score['loss']:.3f}"


def run(setup: Setup) -> None:
    folder = setup.input("danish", lambda to: write_rows(setup, to))
    files: Command = ["--train", folder / "train.jsonl", "--dev", folder / "dev.jsonl"]
    settings = [f"--set=train.{key}={value}" for key, value in (SHARED | AS_THE_PEER).items()]
    flags = [f"--{key}={value}" for key, value in SHARED.items()]
    script = with_models("transformers_train.py")
    ours = Side(
        "factmill",
        lambda out: [FACTMILL, "train", *files, "--base", BASE, *settings, "--out", out],
        lambda out: describe(json.loads((out / "training.json").read_text())["run"]["best"]),
    )
    peer = Side(
        "transformers",
        lambda out: [*script, *files, "--base", BASE, *flags, "--out", out],
        lambda out: describe(json.loads((out / "dev.json").read_text())),
    )
    rows = sum(1 for _ in json_lines(folder / "train.jsonl"))
    race(setup, f"train: {rows} rows, {BASE}, bf16", [Ratio(ours, peer, 2)])
