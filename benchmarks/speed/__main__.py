"""Times parabox, with default settings and no cache, and prints the tables of docs/speed.md.

    python benchmarks/speed DATA [--neural] [--large]

--neural adds SimAlign as the yardstick (pip install simalign), the encoder and the annotator.
--large adds a batch of 100,000 pairs. Run it on an otherwise idle Linux machine.
"""

import argparse
import os
import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import inputs
from features import Sample, table
from running import command, gateway, on_cores, seconds
from throughput import whole_pipeline

from parabox import Item, Pipeline
from parabox.workers import chunks
from parabox_core.memory import collect_rarely

WORKERS_PAIRS = 10_000


def long_inputs(items: list[Item]) -> Iterator[str]:
    pipeline = Pipeline()
    pipeline.project_batch(items[:1])

    def slowest(sample: Sequence[Item]) -> float:
        return max(seconds(lambda item=item: pipeline.project_batch([item])) for item in sample)

    for tokens in (60, 200):
        long = inputs.long_sentences(items, tokens, 10)
        times = f"{slowest(long):.2f} s; {slowest(inputs.mismatched(long)):.2f} s mistranslated"
        yield f"| slowest of 10 sentences of {tokens} tokens | {times} |"
    for sentences in (10, 100, 1_000):
        documents = inputs.documents(items, sentences)
        each = seconds(lambda d=documents: pipeline.project_batch(d)) / len(documents) / sentences
        yield f"| documents of {sentences:,} sentences | {1000 * each:.1f} ms a sentence |"


def rest(items: list[Item], warm_up: list[Item]) -> Iterator[str]:
    def bodies(sample: list[Item]) -> list[dict[str, str]]:
        return [
            {
                "source": inputs.as_conll(i.source),
                "translation": i.translation,
                "language": i.language,
            }
            for i in sample
        ]

    for name, over_grpc in (("embedded", False), ("over gRPC", True)):
        with gateway(over_grpc, False) as url, httpx.Client(base_url=url, timeout=600) as http:

            def post(path: str, body: object) -> float:
                return seconds(lambda: http.post(path, json=body).raise_for_status())

            median = statistics.median(post("/v1/project", body) for body in bodies(warm_up))
            batches = chunks(bodies(items), 1_000)
            rate = len(items) / sum(post("/v1/project/batch", {"items": b}) for b in batches)
            yield f"| REST {name}, one pair | median {1000 * median:.1f} ms |"
            yield f"| REST {name}, batch route | {rate:,.0f} pairs/s |"


def commands(data: Path, items: list[Item], scratch: Path, large: bool) -> Iterator[str]:
    def run(name: str, size: int, *options: object):
        return command(name, *inputs.write_corpus(items, size, scratch), "--to", "de", *options)

    with on_cores(1):
        start_up = statistics.median(run("project", 1).seconds for _ in range(5))
        yield f"| a one-pair command, start to end | {start_up:.2f} s |"
        gold = data / "english" / "train.conll"
        work = command("box", gold).seconds - command("box", scratch / "1.conll").seconds
        rate = gold.read_text("utf-8").count("# newdoc id") / work
        yield f"| `parabox box` on English gold | {rate:,.0f} documents/s |"
    one, two = (run("project", WORKERS_PAIRS, "--workers", n).seconds - start_up for n in (1, 2))
    yield f"| two workers against one, {WORKERS_PAIRS:,} pairs | {one / two:.2f} times |"
    for size in (10_000, 100_000) if large else ():
        taken = run("batch", size, "--out", scratch / f"batch-{size}")
        yield f"| `batch` of {size:,} pairs | {taken.seconds:.1f} s, {taken.megabytes:.0f} MB |"


def show(lines: Iterator[str]) -> None:
    for line in lines:
        print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--neural", action="store_true")
    parser.add_argument("--large", action="store_true")
    arguments = parser.parse_args()
    data = arguments.data
    for name in [name for name in os.environ if name.startswith("PARABOX_")]:
        del os.environ[name]
    os.environ["OMP_NUM_THREADS"] = "1"
    collect_rarely()

    items = [item for language in inputs.LANGUAGES for item in inputs.pairs(data, language)]
    warm_up = [item for each in inputs.LANGUAGES for item in inputs.pairs(data, each, "train")]
    german = [item for item in items if item.language == "de"]
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        print("| measure | result |\n|---|---|")
        with on_cores(1):
            show(whole_pipeline(items, warm_up, arguments.neural))
            show(long_inputs(german))
        show(rest(items, warm_up[::6]))
        show(commands(data, german, scratch, arguments.large))
        print()
        with on_cores(1):
            samples = {
                "short pairs": Sample(german, scratch),
                "documents of 20": Sample(inputs.documents(german, 20), scratch),
            }
            show(table(samples, Sample(german[:1], scratch), arguments.neural))


if __name__ == "__main__":
    main()
