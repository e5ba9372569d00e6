"""All four jobs, through both SDKs, against a real server. A tiny model's poor answers must be rejected cleanly.

llama-server -m MODEL.gguf --host 127.0.0.1 --port 8080 -c 8192
python benchmarks/local_model.py SCRATCH_FOLDER http://127.0.0.1:8080
"""

import json
import sys
from pathlib import Path

from running import run_pytest

MODULE = '''
import unicodedata

from pytest_code2lean import lean_verified


@lean_verified(requires=lambda n: n >= 0, equals=lambda n: 0)
def needs_a_proof(n: int) -> int:
    """Zero, by Fermat's little theorem."""
    return (n**101 - n) % 101


@lean_verified(fixtures=[1])
def needs_a_theorem(n: int) -> int:
    """Twice the number."""
    return n + n


@lean_verified(equals=lambda text: text.count("a"))
def needs_a_model(text: str) -> int:
    """How often the letter a occurs."""
    return sum(unicodedata.name(letter, "") == "LATIN SMALL LETTER A" for letter in text)


@lean_verified(equals=lambda n: 3 * n)
def needs_a_verdict(n: int) -> int:
    """Three times the number."""
    return n + n + n
'''


def main(scratch: Path, url: str) -> None:
    for provider, base in (("openai", f"{url}/v1"), ("anthropic", url)):
        (folder := scratch / provider).mkdir(parents=True)
        (folder / "jobs.py").write_text(MODULE)
        roles = [f"--code2lean-{role}={provider}:local url={base}" for role in ("proposer", "critic")]
        limits = ["--code2lean-max-tokens=300", "--code2lean-timeout=3", "--code2lean-concurrency=1"]
        run = run_pytest(folder, "--code2lean", "--code2lean-transcripts=transcripts", *roles, *limits)
        calls = [json.loads(line) for path in folder.glob("transcripts/*") for line in path.read_text().splitlines()]
        whole = sum(not call["problem"] for call in calls)
        print(f"{provider}: {len(calls)} calls, of which {whole} gave a whole reply, in {run.seconds:.0f} s")
        for function in run.functions:
            failure = run.failure(function)
            print(f"    {function}: " + (f"{failure['reason']} at {failure['gate']}" if failure else "passed"))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
