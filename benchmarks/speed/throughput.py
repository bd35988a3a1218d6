"""The whole pipeline's rate on one core, beside SimAlign's."""

from collections.abc import Iterator, Sequence

from running import in_new_process, seconds

from parabox import Item, Pipeline
from parabox.workers import chunks
from parabox_core.memory import collect_rarely

SIMALIGN_PAIRS = 300


def pairs_a_second(encoder: str, items: Sequence[Item], warm_up: Sequence[Item]) -> float:
    """One pass, after other pairs have loaded the models and filled the grammar's tables."""
    collect_rarely()
    pipeline = Pipeline(encoder=encoder)
    pipeline.project_batch(warm_up)
    return len(items) / seconds(lambda: [pipeline.project_batch(c) for c in chunks(items, 128)])


def simalign_pairs_a_second(items: Sequence[Item]) -> float:
    from simalign import SentenceAligner

    aligner = SentenceAligner()
    sample = items[:: len(items) // SIMALIGN_PAIRS]
    segment = Pipeline().segment
    sides = [(item.source, segment(item.translation, item.language)) for item in sample]
    forms = [[[token.form for token in side.tokens] for side in pair] for pair in sides]
    aligner.get_word_aligns(*forms[0])
    return len(forms) / seconds(lambda: [aligner.get_word_aligns(*pair) for pair in forms])


def whole_pipeline(items: list[Item], warm_up: list[Item], neural: bool) -> Iterator[str]:
    one_each = list({item.language: item for item in warm_up}.values())
    runs = {"default": ("off", warm_up), "default, a process's first pairs": ("off", one_each)}
    if neural:
        runs["`--encoder labse`"] = "labse", warm_up
        yardstick = in_new_process(simalign_pairs_a_second, items)
        yield f"| SimAlign, alignment alone | {yardstick:,.1f} pairs/s |"
    for name, (encoder, earlier) in runs.items():
        rate = in_new_process(pairs_a_second, encoder, items, earlier)
        times = f", {rate / yardstick:.1f} times SimAlign" if neural else ""
        yield f"| whole pipeline, {name} | {rate:,.0f} pairs/s{times} |"
