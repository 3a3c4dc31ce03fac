"""Loads a checkpoint as any user of transformers would, and writes its labels and logits.

python load_trained.py CHECKPOINT PAIRS.json OUT.json
"""

import json
import sys
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer


def main() -> None:
    folder, pairs_file, out = map(Path, sys.argv[1:])
    model, report = AutoModelForSequenceClassification.from_pretrained(
        folder, output_loading_info=True
    )
    if any(report.values()):
        sys.exit(f"the weights do not fit the model: {report}")
    pairs: list[dict[str, str]] = json.loads(pairs_file.read_text(encoding="utf-8"))
    inputs = AutoTokenizer.from_pretrained(folder)(
        [pair["first"] for pair in pairs],
        [pair["second"] for pair in pairs],
        padding=True,
        truncation=True,
        return_tensors="pt",
    )
    with torch.inference_mode():
        logits = model(**inputs).logits.tolist()
    labels = [model.config.id2label[index] for index in range(model.config.num_labels)]
    out.write_text(json.dumps({"labels": labels, "logits": logits}), encoding="utf-8")


if __name__ == "__main__":
    main()
