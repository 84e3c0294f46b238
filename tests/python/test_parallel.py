"""GNU parallel runs and resumes the jobs of $MATEIN, with the commands of docs/jobs.md."""

import json
import os
import subprocess
from pathlib import Path

import pytest

PARALLEL = (
    "parallel --joblog log --resume-failed matein work --hash 16 {} {{}} :::: jobs >> results"
)
EVERGREEN = "1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w - -"


@pytest.fixture
def shell(tmp_path):
    path = f"{Path(os.environ['MATEIN']).parent}{os.pathsep}{os.environ['PATH']}"
    # Nothing else is inherited, so the tests run alike from a terminal and from a CI runner.
    environment = {"PATH": path, "HOME": str(tmp_path), "PARALLEL_HOME": str(tmp_path)}
    options = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True}
    return lambda command: subprocess.run(["bash", "-c", command], timeout=300, **options)


def verdicts(run):
    objects = [json.loads(line) for line in run.stdout.splitlines()]
    return [(o.get("line"), o.get("verdict"), o.get("moves"), o.get("check")) for o in objects]


def merge(shell):
    run = shell("matein merge jobs results --json")
    return run.returncode, *verdicts(run)[0][1:3]


def test_a_mate_is_proven_from_its_jobs(shell):
    shell(f"matein split '{EVERGREEN}' --in 5 > jobs")
    assert shell(PARALLEL.format("")).returncode == 0
    assert merge(shell) == (0, "win", 4)


def test_the_recipe_of_the_docs_serves_one_problem_after_another(shell):
    page = (Path(__file__).parents[2] / "docs/jobs.md").read_text()
    recipe = page.split("```sh\n")[1].split("```")[0]
    for problem, sentence in [
        ("startpos --in 3", "no forced mate within 3"),
        (f"'{EVERGREEN}' --in 4", "White mates in 4"),
    ]:
        run = shell(recipe.replace("startpos --in 7", problem))
        assert run.returncode == 0 and sentence in run.stdout, run


def test_an_interrupted_run_is_resumed(shell, tmp_path):
    shell("matein split startpos --in 5 > jobs")
    shell(PARALLEL.format("").replace("parallel", "parallel -j1 --halt soon,done=7"))
    assert merge(shell)[:2] == (3, "unknown")
    assert shell(PARALLEL.format("")).returncode == 0
    assert merge(shell) == (0, "none", 5)
    assert len((tmp_path / "results").read_text().splitlines()) == 20


def test_jobs_that_ran_out_of_time_are_run_again(shell):
    shell("matein split startpos --in 6 > jobs")
    assert shell(PARALLEL.format("--time 0")).returncode > 0
    assert merge(shell)[:2] == (3, "unknown")
    assert shell(PARALLEL.format("")).returncode == 0
    assert merge(shell) == (0, "none", 6)


def test_a_job_needs_nothing_but_its_line_on_another_host(shell, tmp_path):
    # In place of ssh: drops the host's name, and runs the command in an empty folder. Like
    # sshd it sets SHELL, without which parallel runs nothing there and still reports success.
    remote = tmp_path / "ssh"
    remote.write_text(
        '#!/bin/bash\nwhile [ "$1" != -- ]; do shift; done; shift\n'
        'echo >> calls; mkdir -p elsewhere; cd elsewhere; SHELL=$BASH exec bash -c "$*"\n'
    )
    remote.chmod(0o755)
    shell("matein split '1k6/8/1K6/8/8/8/8/3R4 b - - bm #-2; id \"$(it) & `that`\";' > jobs")
    hosts = "PATH=$PWD:$PATH parallel --ssh ./ssh -S 1/one.invalid,1/two.invalid"
    assert shell(PARALLEL.format("").replace("parallel", hosts)).returncode == 0
    assert merge(shell) == (0, "win", 2)
    assert (tmp_path / "calls").exists()


def test_a_large_file_gives_what_solve_gives(shell, tmp_path):
    golden = Path(__file__).parents[2] / "uci-adapter/tests/golden/problems.epd"
    (tmp_path / "problems.epd").write_text(f"{golden.read_text()}{EVERGREEN} dm 4;\n" * 200)
    shell("matein split problems.epd > jobs")
    shell("parallel --pipe -N 100 --joblog log --resume matein work - --hash 4 < jobs >> results")
    merged = shell("matein merge jobs results --json")
    solved = shell("matein solve problems.epd --json --hash 4")
    assert len(verdicts(merged)) == 1000
    assert (verdicts(merged), merged.returncode) == (verdicts(solved), solved.returncode)
