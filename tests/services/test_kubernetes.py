"""The manifests, against a real API server and the real commands. No pod is ever scheduled."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import yaml
from fastapi.testclient import TestClient

from harness import (
    PARABOX,
    ROOT,
    certificate,
    eventually,
    free_port,
    program,
    run,
    variables,
)
from parabox import Pipeline
from parabox.examples import EXAMPLES
from parabox.rest import create_app
from parabox.settings import Settings
from parabox_core import __version__
from parabox_core.formats import jsonl
from parabox_core.rpc.contracts import METHODS

K8S = ROOT / "k8s"


@pytest.fixture(scope="module")
def manifests():
    built = (run(program("kustomize"), "build", folder).stdout for folder in (K8S, K8S / "jobs"))
    return [manifest for text in built for manifest in yaml.safe_load_all(text)]


def of_kind(manifests, *kinds):
    return {each["metadata"]["name"]: each for each in manifests if each["kind"] in kinds}


def container(workload):
    (only,) = workload["spec"]["template"]["spec"]["containers"]
    return only


@pytest.fixture
def kubectl(processes, tmp_path):
    cert, key = certificate(tmp_path, "cluster")
    (tmp_path / "tokens.csv").write_text("token,tester,1,system:masters\n")
    etcd = processes.start(
        [
            program("etcd"),
            f"--data-dir={tmp_path / 'etcd'}",
            "--listen-client-urls=http://127.0.0.1:{port}",
            "--advertise-client-urls=http://127.0.0.1:{port}",
            f"--listen-peer-urls=http://127.0.0.1:{free_port()}",
        ]
    )
    server = processes.start(
        [
            program("kube-apiserver"),
            f"--etcd-servers={etcd.url}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--secure-port={port}",
            f"--tls-cert-file={cert}",
            f"--tls-private-key-file={key}",
            f"--token-auth-file={tmp_path / 'tokens.csv'}",
            "--service-account-issuer=https://127.0.0.1",
            f"--service-account-key-file={key}",
            f"--service-account-signing-key-file={key}",
            "--service-cluster-ip-range=10.0.0.0/24",
        ]
    )
    (tmp_path / "kubeconfig").touch()
    command = [
        program("kubectl"),
        f"--kubeconfig={tmp_path / 'kubeconfig'}",
        f"--cache-dir={tmp_path}",
        f"--server=https://{server.address}",
        f"--certificate-authority={cert}",
        "--token=token",
        "--warnings-as-errors",
    ]

    def call(*arguments, **options):
        assert server.popen.poll() is None, server.log.read_text()
        return run(*command, *arguments, **options)

    eventually(lambda: call("get", "--raw=/readyz", check=False).stdout == "ok")
    return call


def test_the_api_server_accepts_every_manifest(kubectl, manifests):
    kubectl("apply", "--filename", K8S / "base" / "namespace.yaml")
    check = ["apply", "--dry-run=server", "--filename=-"]
    accepted = kubectl(*check, input=yaml.safe_dump_all(manifests)).stdout
    assert accepted.count("(server dry run)") == len(manifests)

    lax = json.dumps(of_kind(manifests, "Deployment")["parabox-boxer"])
    lax = lax.replace('"runAsNonRoot": true', '"runAsNonRoot": false')
    assert "violate PodSecurity" in kubectl(*check, input=lax, check=False).stderr

    secret = ["--namespace=parabox", "secret", "parabox-keys"]
    kubectl("apply", "--kustomize", K8S)
    kubectl("patch", *secret, '--patch={"stringData": {"api-keys": "mine"}}')
    kubectl("apply", "--kustomize", K8S)
    assert kubectl("get", *secret, "--output=jsonpath={.data.api-keys}").stdout, "the key was lost"


def test_the_parts_find_each_other(manifests):
    deployments, services = of_kind(manifests, "Deployment"), of_kind(manifests, "Service")
    pods = {
        name: each["spec"]["template"]["metadata"]["labels"] for name, each in deployments.items()
    }
    for name, service in services.items():
        selector = service["spec"]["selector"].items()
        assert [pod for pod, labels in pods.items() if selector <= labels.items()] == [name]
    for name, scaler in of_kind(manifests, "HorizontalPodAutoscaler").items():
        assert scaler["spec"]["scaleTargetRef"]["name"] == name
    settings = of_kind(manifests, "ConfigMap")["parabox-settings"]["data"]
    assert set(settings) <= set(variables(Settings.model_fields))
    for stage in METHODS:
        name, port = settings[f"PARABOX_{stage.upper()}"].split(":")
        assert services[name]["spec"]["ports"][0]["port"] == int(port)
        assert container(deployments[name])["readinessProbe"]["grpc"]["port"] == int(port)
        assert container(deployments[name])["image"] == f"parabox-{stage}:{__version__}"


def pod_environment(job, secrets):
    """The container's own variables, as the kubelet would set them."""
    found, labels = {}, job["spec"]["template"]["metadata"]["labels"]
    for variable in container(job)["env"]:
        match variable:
            case {"valueFrom": {"secretKeyRef": {"key": key}}}:
                value = secrets[key]
            case {"valueFrom": {"fieldRef": {"fieldPath": path}}}:
                value = labels[path.split("'")[1]]
            case _:
                value = expanded(variable["value"], found)
        found[variable["name"]] = value
    return found


def expanded(text, environment):
    return re.sub(r"\$\((\w+)\)", lambda reference: environment[reference[1]], text)


@pytest.mark.parametrize("language", ["de", "it", "nl", "ja"])
def test_the_jobs_own_command_for_each_shard(manifests, addresses, processes, tmp_path, language):
    job = of_kind(manifests, "Job")[f"parabox-{language}"]
    redis = processes.redis("--requirepass", "secret")
    env = pod_environment(job, {"redis-password": "secret"}) | variables(addresses)
    env["PARABOX_REDIS_URL"] = env["PARABOX_REDIS_URL"].replace("parabox-redis:6379", redis.address)
    name, *arguments = (
        expanded(part, env).replace("/data", str(tmp_path)) for part in container(job)["command"]
    )

    translations = {example.id: example.translations[language] for example in EXAMPLES}
    translations[EXAMPLES[-1].id] = "a " * 999 + "b"
    (folder := tmp_path / language).mkdir()
    (folder / "source.conll").write_text("\n".join(each.source for each in EXAMPLES), "utf-8")
    rows = [f"{id}\t{text}\n" for id, text in translations.items()]
    (folder / "translations.tsv").write_text("".join(rows), "utf-8")

    def pod(index):
        command = Path(PARABOX).with_name(name)
        run(command, *arguments, env=env | {"JOB_COMPLETION_INDEX": str(index)})

    with ThreadPoolExecutor(job["spec"]["parallelism"]) as pods:
        list(pods.map(pod, range(job["spec"]["completions"])))

    parts = (tmp_path / "results" / language).glob("*.jsonl")
    lines = [line for part in parts for line in part.read_text("utf-8").splitlines(keepends=True)]
    pipeline = Pipeline()
    results = [pipeline.project(each.source, translations[each.id], language) for each in EXAMPLES]
    assert sorted(lines) == sorted(map(jsonl.write, results))

    gateway = TestClient(create_app(Settings(redis_url=env["PARABOX_REDIS_URL"])))
    progress = gateway.get(f"/v1/jobs/parabox-{language}").json()
    assert (progress["finished"], progress["done"]) == (True, len(EXAMPLES))
    assert progress["statuses"]["error"] == 1


def test_the_alert_rules_fire_on_metrics_that_the_gateway_has():
    run(program("promtool"), "test", "rules", Path(__file__).with_name("alert_cases.yaml"))
    metrics = TestClient(create_app(Settings())).get("/metrics").text
    rules = (K8S / "monitoring" / "alerts.yaml").read_text()
    for name in re.findall(r"parabox_\w+", rules):
        assert f"# TYPE {name.removesuffix('_bucket')} " in metrics
