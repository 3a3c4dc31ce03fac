"""The options of a run, and how it starts processes and keeps what they make."""

import gzip
import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parents[2]
FACTMILL = ROOT / "jobs/factmill"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "factmill")
CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1

Command = Sequence[str | int | Path]
T = TypeVar("T")


@dataclass(frozen=True)
class Setup:
    size: str
    rounds: int
    work: Path
    data: Path

    def sized(self, small: T, large: T) -> T:
        return small if self.size == "small" else large

    def public(self, name: str) -> Path:
        """A file of the public data sets."""
        if not (self.data / name).exists():
            sys.exit(f"{self.data / name} is missing; see --data in docs/benchmarks.md")
        return self.data / name

    def public_rows(self, name: str) -> list[Any]:
        return list(json_lines(self.public(name)))

    def input(self, name: str, make: Callable[[Path], object]) -> Path:
        """A folder that `make` fills once. Its name must change with whatever it depends on."""
        return kept(self.work / "inputs" / name, make)


def kept(folder: Path, make: Callable[[Path], object]) -> Path:
    """The folder, which is filled anew unless `make` has once run to its end there."""
    done = folder.with_name(folder.name + ".done")
    if not (done.exists() and folder.exists()):
        note(f"making {folder}")
        done.unlink(missing_ok=True)
        make(emptied(folder))
        done.touch()
    return folder


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def execute(command: Command) -> str:
    """Returns the command's standard output. If it fails, so does the benchmark."""
    words = [str(word) for word in command]
    # These would hold a peer's OpenBLAS to an older processor's kernels.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")}
    try:
        done = subprocess.run(words, env=environment, capture_output=True, text=True)
    except FileNotFoundError:
        sys.exit(f"{words[0]} not found; see docs/benchmarks.md")
    if done.returncode != 0:
        sys.exit(f"{shlex.join(words)} failed:\n{done.stdout[-2000:]}{done.stderr[-4000:]}")
    return done.stdout


def json_lines(*files: Path) -> Iterator[Any]:
    for file in files:
        opened = gzip.open if file.suffix == ".gz" else open
        with opened(file, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)


def write_json_lines(file: Path, rows: Iterable[object]) -> Path:
    file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return file


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
