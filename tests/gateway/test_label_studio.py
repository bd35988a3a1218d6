import re
from xml.etree import ElementTree

import httpx
import pytest

from gateway.samples import LETTER
from harness import ROOT
from parabox_core.semtags import SEMTAGS

KEY = "a-key-for-the-tests"


@pytest.fixture(scope="module")
def backend(shared_processes):
    server = shared_processes.gateway(api_keys=KEY).ready()
    with httpx.Client(base_url=f"{server.url}/label-studio", auth=("anyone", KEY)) as client:
        yield client


@pytest.fixture(scope="module")
def configuration():
    page = (ROOT / "docs" / "label-studio.md").read_text()
    return re.search(r"```xml\n(.*?)```", page, re.DOTALL)[1]


def test_it_needs_the_key(backend):
    assert backend.get("/health").json()["status"] == "UP"
    assert backend.get("/health", auth=("anyone", "wrong")).status_code == 401


def test_predictions_fit_the_documented_configuration(backend, configuration):
    version = backend.post("/setup", json={"project": "1.2", "schema": configuration}).json()
    text = "😀 " + LETTER.translations["de"]
    data = {"source": LETTER.source, "translation": text, "language": "de"}
    tasks = [{"id": 1, "data": data}, {"id": 2, "data": {"translation": text}}]
    request = {"tasks": tasks, "label_config": configuration, "params": {"context": None}}
    good, bad = backend.post("/predict", json=request).json()["results"]

    assert good["model_version"] == version["model_version"]
    assert {"choices": ["error"]} in [part["value"] for part in bad["result"]]
    tags = {tag.get("name"): tag for tag in ElementTree.fromstring(configuration).iter()}
    assert {label.get("value") for label in tags["sem"]} == SEMTAGS
    for part in good["result"] + bad["result"]:
        control = tags[part["from_name"]]
        assert (control.tag.lower(), control.get("toName")) == (part["type"], part["to_name"])
    sense = next(part["value"] for part in good["result"] if "letter.n.01" in str(part))
    assert text[sense["start"] : sense["end"]] == "Brief"
