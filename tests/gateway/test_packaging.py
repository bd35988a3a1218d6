import sys
import zipfile

import pytest

from harness import ROOT, run

MOST_BYTES = 10 * 2**20


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_has_small_models_and_typed_packages(wheel):
    members = {member.filename: member.file_size for member in zipfile.ZipFile(wheel).infolist()}
    packages = {name.partition("/")[0] for name in members if ".dist-info" not in name}
    assert len(packages) == 8
    assert all(f"{package}/py.typed" in members for package in packages)
    assert max(members.values()) < MOST_BYTES


def test_the_base_install_runs_the_demo_and_names_a_missing_extra(wheel, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    programs = tmp_path / "venv" / "bin"
    run(programs / "pip", "install", "--quiet", "--constraint", ROOT / "constraints.txt", wheel)
    assert "identical" in run(programs / "parabox", "demo", cwd=tmp_path).stdout

    for command, extra in [("segment", "ja"), ("annotate", "neural")]:
        arguments = (command, "-", "--lang", "ja" if extra == "ja" else "en")
        done = run(programs / "parabox", *arguments, input="猫\n", check=False, cwd=tmp_path)
        assert done.returncode == 2
        assert done.stderr.count("\n") == 1
        assert f"pip install '.[{extra}]'" in done.stderr
