"""Transcripts in Docent's form. Those of a real run are exported in test_hints.py."""

import json
from pathlib import Path

from pytest_code2lean.cli import main


def line(function, job, *turns, reply=None):
    messages = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(turns)]
    answer = {"text": reply or "", "delivered": bool(reply), "problem": "" if reply else "broke off."}
    call = {"function": function, "job": job, "model": "openai:m", "messages": messages, "spending": {"calls": 1}}
    return json.dumps({"format": 1, **call, **answer}) + "\n"


def test_calls_are_put_together_as_conversations(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("logs").mkdir()
    assert (main(["export", "logs", "--out=runs.jsonl"]), "no transcript" in capsys.readouterr().err) == (1, True)
    calls = [
        line("f", "proof", "Prove."),
        line("g", "proof", "Prove.", reply="\ud800\u2028é"),
        line("f", "proof", "Prove.", reply="No."),
        line("f", "verdict", "Judge.", reply="PASS"),
        line("f", "proof", "Prove.", "No.", "Again.", reply="Yes."),
        line("f", "proof", "Prove.", reply="Anew."),
    ]
    Path("logs/run.jsonl").write_text("".join(calls))
    assert main(["export", "logs", "--out=runs.jsonl"]) == 0
    f, g = map(json.loads, Path("runs.jsonl").read_text(encoding="utf-8").splitlines())
    said = [[message["content"] for message in each["messages"]] for each in (*f["transcripts"], *g["transcripts"])]
    assert said == [
        ["Prove.", "No.", "Again.", "Yes."],
        ["Judge.", "PASS"],
        ["Prove.", "Anew."],
        ["Prove.", "\ufffd\u2028é"],
    ]
    first = f["transcripts"][0]["metadata"]
    assert (first["problems"], first["spending"]["calls"], f["metadata"]["spending"]["calls"]) == (["broke off."], 3, 5)

    assert (main(["export", "logs", "--out=runs.jsonl"]), "runs.jsonl exists" in capsys.readouterr().err) == (1, True)
    assert main(["export", "runs.jsonl", "--out=other.jsonl"]) == 1
    assert "runs.jsonl, line 1: it has no `format`" in capsys.readouterr().err
