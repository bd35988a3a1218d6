"""What can be checked without building the images, which .ci/images does."""

import json
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from harness import ROOT, program, run, variables
from parabox.settings import Settings
from parabox_core.rpc.contracts import METHODS

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
IMAGES = {stage: f"services/{stage}/Dockerfile" for stage in METHODS}
IMAGES["gateway"] = "gateway/Dockerfile"


def group(name):
    return {
        requirement
        for entry in PYPROJECT["dependency-groups"][name]
        for requirement in ([entry] if isinstance(entry, str) else group(entry["include-group"]))
    }


def test_the_images_groups_hold_the_packages_own_requirements():
    extras = PYPROJECT["project"]["optional-dependencies"]
    required = {*PYPROJECT["project"]["dependencies"], *extras["neural"], *extras["ja"]}
    assert set().union(*map(group, IMAGES)) == required


IMPORTS_OF = """
import builtins, importlib, sys
original = builtins.__import__
def record(name, globals=None, locals=None, fromlist=(), level=0):
    if (globals or {}).get("__name__", "").startswith("parabox") and not level:
        print(name.partition(".")[0])
    return original(name, globals, locals, fromlist, level)
builtins.__import__ = record
for module in sys.argv[1:]:
    importlib.import_module(module)
"""


@pytest.mark.parametrize("name", IMAGES)
def test_an_image_starts_on_its_own_group(name):
    gateway = ["parabox.cli", "parabox.rest", "parabox.remote"]
    modules = gateway if name == "gateway" else [f"parabox_{name}.__main__"]
    imported = set(run(sys.executable, "-c", IMPORTS_OF, *modules).stdout.split())
    installed = {canonicalize_name(Requirement(text).name) for text in group(name)} | {"starlette"}
    providers = packages_distributions()
    assert "grpc" in imported
    for module in imported - sys.stdlib_module_names:
        if not module.startswith("parabox"):
            assert installed & set(map(canonicalize_name, providers[module])), module
    assert re.findall(r"pip install .* --group (\w+)", (ROOT / IMAGES[name]).read_text()) == [name]


def test_compose_describes_the_whole_system_and_demands_a_key():
    command = [
        program("docker-compose"),
        "--file",
        ROOT / "compose.yaml",
        "config",
        "--format=json",
    ]
    assert "PARABOX_API_KEYS" in run(*command, check=False).stderr
    services = json.loads(run(*command, env={"PARABOX_API_KEYS": "key"}).stdout)["services"]
    assert {name: services[name]["build"]["dockerfile"] for name in IMAGES} == IMAGES
    settings = services["gateway"]["environment"]
    assert set(settings) <= set(variables(Settings.model_fields))
    assert all(settings[f"PARABOX_{stage.upper()}"] == f"{stage}:50051" for stage in METHODS)
    published = [port["host_ip"] for each in services.values() for port in each.get("ports", [])]
    assert published == ["127.0.0.1"]
