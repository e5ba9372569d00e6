"""Write the transcripts of language models in Docent's form."""

import argparse
import sys
from pathlib import Path

from pytest_code2lean.gym.files import GymError, read_lines
from pytest_code2lean.llm.docent import Call, proposer_runs, write_runs

_CACHED = Path(".pytest_cache/d/code2lean/transcripts")


def configure(parser: argparse.ArgumentParser) -> None:
    text = "files of transcripts, or folders of them (default: those in pytest's cache)"
    parser.add_argument("transcripts", type=Path, nargs="*", default=[_CACHED], help=text)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="a new JSONL file")


def run(arguments: argparse.Namespace) -> int:
    given, out = arguments.transcripts, arguments.out
    files = [file for path in given for file in (sorted(path.glob("*.jsonl")) if path.is_dir() else [path])]
    try:
        if out.exists():
            raise GymError(f"{out} exists. Delete it, or name another file.")
        runs = [run for file in files for run in proposer_runs(read_lines(file, Call.from_json), file.name)]
        if not runs:
            raise GymError(f"There is no transcript in {', '.join(map(str, given))}.")
        write_runs(out, runs)
    except (GymError, OSError) as error:
        print(f"code2lean: {error}", file=sys.stderr)
        return 1
    print(f"Runs written to {out}, one for each function of each transcript: {len(runs)}.")
    return 0
