import hashlib
import io
import json
import os
import shutil
import signal
import subprocess
import sys
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import rattler

from pytest_code2lean.checker import Checker, LeanUnavailable, build
from pytest_code2lean.checker.install import install, without_compiler
from pytest_code2lean.checker.toolchain import completion_marker, managed_prefix, search
from pytest_code2lean.cli import main


def lean_script(version):
    """Answers the two questions that finding a Lean asks. These tests never get as far as proving."""
    return f"""#!/bin/sh
: > "$0.ran"
if [ "$1" = --version ]; then echo "Lean (version {version}, Release)"; else echo "${{0%/bin/lean}}"; fi
"""


def put_lean(prefix, version="4.33.0"):
    program = prefix / "bin" / "lean"
    program.parent.mkdir(parents=True)
    program.write_text(lean_script(version))
    program.chmod(0o755)
    return program


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A machine with no Lean."""
    monkeypatch.delenv("CODE2LEAN_LEAN", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "path" / "bin"))
    monkeypatch.setenv("ELAN_HOME", str(tmp_path / "elan"))
    monkeypatch.setenv("CODE2LEAN_HOME", str(tmp_path / "a cache é"))
    monkeypatch.setenv("CODE2LEAN_CHANNEL", (tmp_path / "no channel").as_uri())
    return tmp_path


@pytest.fixture
def channel(bare, monkeypatch):
    """A conda channel on loopback with a tiny ``lean4``. Its download waits for ``release``."""
    folder = bare / "channel" / "noarch"
    folder.mkdir(parents=True)
    index = {"name": "lean4", "version": "4.33.0", "build": "0", "build_number": 0, "depends": [], "subdir": "noarch"}
    paths = {"paths_version": 1, "paths": [{"_path": "bin/lean", "path_type": "hardlink"}]}
    files = {
        "bin/lean": lean_script("4.33.0"),
        "info/index.json": json.dumps(index),
        "info/paths.json": json.dumps(paths),
    }
    package = folder / "lean4-4.33.0-0.tar.bz2"
    with tarfile.open(package, "w:bz2") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(text), 0o755
            archive.addfile(member, io.BytesIO(text.encode()))
    record = {**index, "size": package.stat().st_size, "sha256": hashlib.sha256(package.read_bytes()).hexdigest()}
    (folder / "repodata.json").write_text(
        json.dumps({"info": {"subdir": "noarch"}, "packages": {package.name: record}})
    )
    state = SimpleNamespace(downloads=0, asked=threading.Event(), release=threading.Event(), refuse=None)

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if status := state.refuse and state.refuse(self):
                return self.send_error(status)
            if self.path.endswith(package.name):
                state.downloads += 1
                state.asked.set()
                state.release.wait(60)
            super().do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        monkeypatch.setenv("CODE2LEAN_CHANNEL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield state
        state.release.set()
        server.shutdown()


def test_order_of_the_search(bare, monkeypatch):
    assert search().toolchain is None
    put_lean(bare / "elan" / "toolchains" / "leanprover--lean4---v4.33.0")
    assert search().toolchain.origin == "elan"
    put_lean(bare / "path")
    assert search().toolchain.origin == "PATH"
    monkeypatch.setenv("CODE2LEAN_LEAN", str(put_lean(bare / "chosen")))
    assert search().toolchain.prefix == bare / "chosen"


@pytest.mark.parametrize("version", ["4.32.0", "4.33.0-rc1", "4.33.01"])
def test_another_version_is_passed_over_on_path_and_an_error_if_chosen(bare, monkeypatch, version):
    program = put_lean(bare / "path", version)
    assert search().toolchain is None
    assert version in search().passed_over[0]
    monkeypatch.setenv("CODE2LEAN_LEAN", str(program))
    with pytest.raises(LeanUnavailable, match=f"CODE2LEAN_LEAN.*{version}"):
        search()


def test_a_chosen_lean_that_is_missing_is_an_error(bare, monkeypatch):
    put_lean(bare / "path")
    monkeypatch.setenv("CODE2LEAN_LEAN", str(bare / "nothing"))
    with pytest.raises(LeanUnavailable, match="does not run"):
        search()


def test_elans_proxy_is_never_run(bare):
    proxy = put_lean(bare / "path")
    os.link(proxy, proxy.with_name("elan"))
    assert search().toolchain is None
    assert not proxy.with_name("lean.ran").exists()


def test_a_forbidden_download_is_an_error_that_is_remembered(bare, channel):
    with Checker(allow_download=False) as checker:
        with pytest.raises(LeanUnavailable, match="code2lean install"):
            checker.check([])
        program = put_lean(bare / "path")
        with pytest.raises(LeanUnavailable, match="code2lean install"):
            checker.check([])
    assert not program.with_name("lean.ran").exists()
    assert (channel.downloads, checker.processes_started) == (0, 0)


def test_two_installers_download_once(channel):
    lines = []

    def second(line):
        lines.append(line)
        channel.release.set()

    with ThreadPoolExecutor(1) as threads:
        first = threads.submit(install, lines.append)
        assert channel.asked.wait(30), first.result()
        assert install(second) == first.result() == search().toolchain
    assert channel.downloads == 1
    assert all(any(part in line for line in lines) for part in (" MB", "Waiting for another", "100%"))


def test_a_mirror_gets_its_credentials_and_may_be_busy_at_first(channel, bare, monkeypatch):
    (bare / ".netrc").write_text("machine 127.0.0.1 login a password b")
    monkeypatch.setenv("HOME", str(bare))
    monkeypatch.setenv("NETRC", str(bare / ".netrc"))
    busy = {"repodata.json", "lean4-4.33.0-0.tar.bz2"}

    def refuse(request):
        if request.headers["Authorization"] != "Basic YTpi":
            return 401
        if "noarch" in request.path and (name := request.path.rpartition("/")[2]) in busy:
            busy.remove(name)
            return 503

    channel.refuse = refuse
    channel.release.set()
    assert (install(print), busy) == (search().toolchain, set())


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_install_is_not_used_and_can_be_repeated(channel, interruption):
    # A test run that was started in the background ignores SIGINT, and so would its children.
    program = "import signal; signal.signal(2, signal.default_int_handler); import pytest_code2lean.cli.__main__"
    with subprocess.Popen([sys.executable, "-c", program, "install"], stderr=subprocess.PIPE) as run:
        assert channel.asked.wait(30)
        run.send_signal(interruption)
        assert b"Traceback" not in run.communicate(timeout=30)[1]
    put_lean(managed_prefix())
    (managed_prefix() / "half-written").touch()
    assert search().toolchain is None
    channel.release.set()
    assert install(print) == search().toolchain
    assert not (managed_prefix() / "half-written").exists()


def test_closing_the_checker_ends_a_download_on_another_thread(channel, frames):
    with ThreadPoolExecutor(1) as threads:
        with Checker(on_progress=print) as checker:
            request = threads.submit(checker.check, frames["true"])
            assert channel.asked.wait(30)
        with pytest.raises(LeanUnavailable, match="the download was stopped"):
            request.result(timeout=30)
    assert search().toolchain is None


def test_a_failed_install_says_what_to_do(bare, capsys):
    assert main(["install"]) == 1
    assert "could not be installed" in capsys.readouterr().err
    assert not completion_marker().exists()


def test_a_cache_folder_that_cannot_be_made(bare, monkeypatch):
    (bare / "file").touch()
    monkeypatch.setenv("CODE2LEAN_HOME", str(bare / "file" / "cache"))
    with pytest.raises(LeanUnavailable, match="CODE2LEAN_HOME"):
        Checker().check([])


def test_doctor_without_lean(bare, capsys):
    put_lean(bare / "path", "4.1.0")
    assert main(["doctor"]) == 1
    report = capsys.readouterr().out
    assert "4.1.0" in report
    assert "code2lean install" in report


def test_install_then_doctor_with_the_real_lean(capsys):
    assert (main(["install"]), main(["doctor"])) == (0, 0)
    assert "a proof was checked" in capsys.readouterr().out


def test_a_library_edit_rebuilds_only_the_library_and_a_failure_shows_leans_words(tmp_path, monkeypatch):
    toolchain = build.prepare(allow_download=True, on_progress=print).toolchain
    sources = shutil.copytree(build.SOURCES, tmp_path / "lean", ignore=shutil.ignore_patterns(".lake"))
    monkeypatch.setattr(build, "SOURCES", sources)
    monkeypatch.setenv("CODE2LEAN_HOME", str(tmp_path / "cache"))
    program, library = build.PROGRAM.folder(toolchain), build.LIBRARY.folder(toolchain)

    for root in ("Semantics", "Automation"):
        (sources / f"{root}.lean").write_text("")
    (sources / "Py.lean").write_text("example : 1 = 2 := rfl")
    assert build.PROGRAM.folder(toolchain) == program
    assert build.LIBRARY.folder(toolchain) != library
    with pytest.raises(LeanUnavailable, match=r"Py\.lean:1:"):
        build.build(build.LIBRARY, toolchain, print)
    assert not any(path.is_dir() for path in library.parent.iterdir())

    (sources / "Py.lean").write_text("example : 1 = 1 := rfl")
    assert (build.build(build.LIBRARY, toolchain, print) / "Py.olean").is_file()
    assert not (sources / ".lake").exists()


def test_a_build_that_came_in_the_wheel_is_used_for_the_same_sources_and_lean(tmp_path, monkeypatch):
    built = build.prepare(allow_download=True, on_progress=print)
    toolchain, shipped = built.toolchain, tmp_path / "built"
    shipped.mkdir()
    for target, folder in ((build.LIBRARY, built.library), (build.PROGRAM, built.program.parent)):
        (shipped / target.portable_name(toolchain)).symlink_to(folder)
    monkeypatch.setattr(build, "SHIPPED", shipped)
    monkeypatch.setenv("CODE2LEAN_LEAN", str(toolchain.prefix / "bin" / "lean"))
    monkeypatch.setenv("CODE2LEAN_HOME", str(tmp_path / "empty"))
    assert main(["doctor"]) == 0
    assert not (tmp_path / "empty").exists()

    assert build.LIBRARY.folder(replace(toolchain, prefix=tmp_path)).parent == shipped
    assert build.LIBRARY.folder(replace(toolchain, banner="another build")).parent != shipped
    monkeypatch.setattr(build, "SOURCES", tmp_path)
    assert build.LIBRARY.folder(toolchain).parent != shipped


def test_with_nothing_to_build_no_compiler_is_fetched():
    needs = {
        "lean4": ["c-compiler", "gmp >=6", "__glibc >=2.17"],
        "gmp": ["libgcc"],
        "c-compiler": ["gcc"],
        "gcc": ["libgcc >=14"],
        "libgcc": [],
    }
    records = [SimpleNamespace(name=rattler.PackageName(name), depends=own) for name, own in needs.items()]
    assert [each.name.normalized for each in without_compiler(records)] == ["lean4", "gmp", "libgcc"]
