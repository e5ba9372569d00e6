"""How many unedited Hypothesis tests of published packages are proved. It downloads and runs those packages.

python benchmarks/hypothesis_tests.py SCRATCH_FOLDER [pytest options]
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from running import run_pytest

#: By name, the version of each package. The tests of all but ecdsa are only in the source distribution.
PACKAGES = {
    "hpack": "4.2.0",
    "ssz": "0.6.0",
    "ecdsa": "0.19.2",
    "eth_utils": "6.0.0",
    "natsort": "8.4.0",
    "trie": "4.0.0",
}


def pip(*args: object) -> None:
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *map(str, args)], check=True)


def fetch(site: Path, sources: Path) -> None:
    if not site.exists():
        pins = (f"{name}=={version}" for name, version in PACKAGES.items())
        pip("install", "--no-compile", "--target", site, "eth-hash[pycryptodome]", *pins)
        pip("install", "--no-compile", "--target", site, "--no-deps", "pytest-mock")
    for name, version in PACKAGES.items():
        if name != "ecdsa" and not (sources / name).exists():
            if not (archive := sources / f"{name}-{version}.tar.gz").exists():
                pip("download", "--no-deps", "--no-binary", name, "--dest", sources, f"{name}=={version}")
            shutil.unpack_archive(archive, sources, filter="data")
            (sources / f"{name}-{version}").rename(sources / name)


def main(folder: Path, *options: str) -> None:
    site, project = folder / "site-packages", folder / "project"
    fetch(site, folder / "sources")
    project.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).with_name("published") / "hypothesis_tests.py", project / "test_published.py")
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
    run = run_pytest(project, "--code2lean", "test_published.py", *options)
    for function in run.functions:
        failure = run.failure(function)
        verdict = f"{failure['reason']} at {failure['gate']}" if failure else "verified"
        print(f"{function.partition('::')[2]}: {verdict}")
    print(f"{len(run.passed)} of {len(run.functions)} verified in {run.seconds:.0f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), *sys.argv[2:])
