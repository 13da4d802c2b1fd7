"""Jobs on this machine that hang, die or are interrupted."""

import json
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from dune_model import catalog
from dune_model.jobs import Job
from dune_model.request import Request, run_all
from support import errands

FINE = Job("fine", partial(errands.say, "yes"))


def ask(jobs, show=lambda text: None, **options):
    request = Request(catalog.load("two-phase"), [], **{"workers": 1} | options)
    return run_all(request, jobs, show, lambda answer: answer == "no")


def test_a_job_that_dies_loses_only_its_own_answer():
    answers, why_not = ask([FINE, Job("doomed", errands.die), Job("insured", errands.die, otherwise=str.upper), FINE])
    died = "its process died of signal 9, perhaps for lack of memory"
    assert answers == {0: "yes", 2: died.upper(), 3: "yes"}
    assert (why_not, answers.why_not(1)) == (f"doomed: {died}", died)


def test_a_job_that_runs_past_its_limit_is_ended_and_the_run_goes_on():
    answers, _ = ask([Job("slow", lambda progress: signal.pause(), 0.05, str), FINE])
    assert answers == {0: "timed out after 0.05 s", 1: "yes"}


def test_ctrl_c_keeps_the_answers_says_how_far_a_job_got_and_ends_what_it_started(tmp_path):
    def show(text):
        if "half way" in text:
            errands.pids_in(tmp_path / "mark")
            raise KeyboardInterrupt

    request = Request(catalog.load("two-phase"), [], workers=1)
    answers, why_not = run_all(request, [FINE, Job("slow", partial(errands.hang, tmp_path / "mark")), FINE], show, bool)
    assert (answers, why_not) == ({0: "yes"}, "interrupted")
    assert [answers.why_not(1), answers.why_not(2)] == ["interrupted (it had got to: half way)", "interrupted"]
    errands.all_end(errands.pids_in(tmp_path / "mark")[:2])
    assert run_all(request, [FINE], show, bool) == ({}, "interrupted")


def test_a_gate_whose_search_dies_reports_the_others_and_does_not_pass(run, monkeypatch):
    monkeypatch.setattr("dune_model.searches.explore_python", lambda *_: os._exit(9))
    line = "check --model two-phase --set managers=2 --backend python --method explore --method simulate --json r.json"
    assert run(line) == 3
    verdicts = {(one["method"], one["verdict"]) for one in run.report["results"] if one["family"] != "reach"}
    assert verdicts == {("explore", "undecided"), ("simulate", "sampled")}
    assert "its process died with status 9" in run.out


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_ctrl_c_while_compiling_ends_the_compiler_and_replaces_the_report(tmp_path):
    (compiler := tmp_path / "slow-cc").write_text(f"#!/bin/sh\necho $$ > {tmp_path}/mark\nexec sleep 600\n")
    compiler.chmod(0o755)
    (tmp_path / "r.json").write_text("an earlier run")
    line = "-m dune_model check --model two-phase --method explore --json r.json --junit r.xml"
    with subprocess.Popen(
        [sys.executable, *line.split()],
        cwd=tmp_path,
        env=os.environ | {"CC": str(compiler), "DUNE_MODEL_CACHE": str(tmp_path / "cache")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A shell's background job ignores it.
    ) as process:
        pids = errands.pids_in(tmp_path / "mark")
        os.killpg(process.pid, signal.SIGINT)
        said, _ = process.communicate(timeout=90)
    assert process.returncode == 3 and b"NOT DECIDED" in said and b"Traceback" not in said
    assert {one["verdict"] for one in json.loads((tmp_path / "r.json").read_text())["results"]} == {"undecided"}
    assert "interrupted" in Path(tmp_path, "r.xml").read_text()
    errands.all_end(pids)
