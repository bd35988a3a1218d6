"""Generate the Python stubs from the .proto files: `python proto/generate.py [FOLDER]`."""

import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent


def generate(out: Path) -> None:
    sources = sorted(ROOT.glob("parabox_proto/v1/*.proto"))
    with_service = [path for path in sources if "\nservice " in path.read_text(encoding="utf-8")]
    _protoc(sources, f"--python_out={out}", f"--mypy_out=quiet:{out}")
    _protoc(with_service, f"--grpc_python_out={out}", f"--mypy_grpc_out=quiet:{out}")


def _protoc(sources: list[Path], *outputs: str) -> None:
    scripts = Path(sysconfig.get_path("scripts"))
    plugins = [f"--plugin={scripts / name}" for name in ("protoc-gen-mypy", "protoc-gen-mypy_grpc")]
    command = [sys.executable, "-m", "grpc_tools.protoc", f"--proto_path={ROOT}"]
    subprocess.run([*command, *plugins, *outputs, *sources], check=True)


if __name__ == "__main__":
    generate(Path(sys.argv[1]) if sys.argv[1:] else ROOT)
