"""The parts of Python's library that give different values from one run, or one machine, to the next."""

import sys

from pytest_code2lean.source.state.names import KNOWN_PACKAGES

_SOURCES = {
    "the environment": """os.environ os.environb os.getenv os.getenvb os.path.expandvars os.path.expanduser getpass
        gettext locale calendar.month_name calendar.month_abbr calendar.day_name calendar.day_abbr""",
    "the command line": "sys.argv sys.orig_argv sys.flags argparse getopt optparse builtins.__debug__",
    "a file or other input": """builtins.open builtins.input builtins.__file__ sys.stdin io.open io.FileIO codecs.open
        bz2.open gzip.open lzma.open tokenize.open os.path os.listdir os.stat configparser dbm fileinput ftplib glob
        http.client importlib linecache mimetypes netrc pathlib pkgutil runpy shelve socket sqlite3 subprocess tarfile
        tempfile urllib.request xml.etree.ElementTree.parse zipfile zoneinfo""",
    "the clock": "time timeit email.utils.localtime email.utils.formatdate email.utils.make_msgid",
    "chance": "random secrets uuid.uuid1 uuid.uuid4 os.urandom os.getpid builtins.id",
    "the platform": """os posix nt sys platform sysconfig ctypes errno mmap multiprocessing resource shutil signal site
        struct.calcsize threading pwd grp winreg gc inspect""",
    "the hashing of strings, which differs from run to run": "builtins.hash",
    "code that is made at run time": "builtins.eval builtins.exec builtins.__import__",
}
_BY_NAME = {name: source for source, names in _SOURCES.items() for name in names.split()}
#: They give nothing of the outside back. What the model takes for `sys.maxsize` is printed as a premise.
_HARMLESS = "sys.exit sys.intern sys.maxsize sys.maxunicode sys.modules sys.stderr sys.stdout time.sleep"
#: Of dates and times.
CLOCK_METHODS = ("now", "utcnow", "today", "astimezone", "fromtimestamp", "timestamp")


def source_of(dotted: str) -> str | None:
    parts = dotted.split(".")
    for length in range(len(parts), 0, -1):
        if (prefix := ".".join(parts[:length])) in _HARMLESS.split():
            return None
        if prefix in _BY_NAME:
            return _BY_NAME[prefix]
    if parts[0] == "datetime" and parts[-1] in CLOCK_METHODS:
        return "the clock"
    return None if parts[0] in sys.stdlib_module_names or parts[0] in KNOWN_PACKAGES else package(parts[0])


def package(name: str) -> str:
    return f"the package `{name}`, which may read anything"
