"""`code2lean scan --prove` on published packages, from a wheel in a fresh environment outside the checkout.

python benchmarks/scan_prove.py SCRATCH_FOLDER [--budget SECONDS] [PACKAGE:REQUIREMENT ...]

The exit status is 0 if, for each package, a module was written and passes `pytest --code2lean` and the frozen run.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
PACKAGES = ["stdnum:python-stdnum==2.2", "packaging:packaging==26.4"]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "PYTEST_ADDOPTS")}


def install(folder: Path, requirements: list[str]) -> Path:
    """The environment's folder of programs."""
    build = [sys.executable, "-m", "build", "--no-isolation", "--wheel", "--outdir", folder / "dist", CHECKOUT]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "env"], check=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "env/bin/python", "install", "--quiet"]
    subprocess.run([*pip, *(folder / "dist").glob("*.whl"), *requirements], check=True, env=ENVIRONMENT)
    return folder / "env/bin"


def run(project: Path, log: str, *command: object) -> tuple[int, str]:
    started = time.monotonic()
    done = subprocess.run(list(map(str, command)), cwd=project, env=ENVIRONMENT, capture_output=True, text=True)
    project.with_name(f"{project.name}.{log}.log").write_text(done.stdout + done.stderr)
    print(
        f"{project.name}: {log} ended with status {done.returncode} in {time.monotonic() - started:.0f} s", flush=True
    )
    return done.returncode, done.stdout


def measure(programs: Path, project: Path, budget: float) -> bool:
    project.mkdir()
    (package,) = programs.parent.glob(f"lib/*/site-packages/{project.name}")
    scan = [programs / "code2lean", "scan", "--prove", "-v", f"--budget={budget}", "--write=test_proved.py", package]
    _, listing = run(project, "scan", *scan)
    print(*(line for line in listing.splitlines() if line[:7].strip().isdecimal() and line[7:9] == "  "), sep="\n")
    if not (project / "test_proved.py").exists():
        return False
    # Frozen first: the other run could mend what the scan had written.
    frozen, _ = run(project, "frozen", programs / "pytest", "--code2lean-frozen")
    plain, output = run(project, "pytest", programs / "pytest", "--code2lean")
    print(*output.splitlines()[-2:], sep="\n")
    return frozen == plain == 0


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("packages", nargs="*", default=PACKAGES)
    parser.add_argument("--budget", type=float, default=120)
    arguments = parser.parse_intermixed_args()
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True)
    requirements = dict(each.split(":", 1) for each in arguments.packages)
    programs = install(folder, list(requirements.values()))
    passed = [measure(programs, folder / name, arguments.budget) for name in requirements]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
