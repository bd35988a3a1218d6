"""The page, in a real Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect, sync_playwright

from gateway.samples import GARDEN, GERMAN, LETTER, SOURCES, parabox
from harness import program

KEY = "a-key-for-the-tests"
MARKUP = "<img src=x onerror=alert(1)></script><b>"

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def server(shared_processes):
    return shared_processes.gateway(api_keys=KEY).ready()


@pytest.fixture(scope="module")
def browser():
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def tab(browser):
    """A tab that fails its test on a script error, a dialog, or a request to another host."""
    faults = []
    with browser.new_context() as context:
        tab = context.new_page()
        tab.on("pageerror", faults.append)
        tab.on("dialog", faults.append)
        local = re.compile(r"http://127\.0\.0\.1:|file:|data:|blob:")
        tab.on("request", lambda request: local.match(request.url) or faults.append(request.url))
        yield tab
    assert not faults


@pytest.fixture
def page(tab, server):
    tab.goto(server.url)
    expect(tab.get_by_role("alert")).to_contain_text("API key")
    tab.get_by_label("API key").fill(KEY)
    tab.keyboard.press("Tab")
    expect_status(tab, "identical")
    return tab


def expect_status(page, status):
    expect(page.locator("#result")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#verdict .status")).to_have_text(status)


def word(page, side, form):
    return page.locator(f'.token[data-cell^="{side}"]').get_by_text(form, exact=True)


def cell(page, form, layer):
    address = word(page, "target", form).get_attribute("data-cell").replace("tok", layer)
    return page.locator(f'[data-cell="{address}"]')


def correct(page, form, layer, value):
    cell(page, form, layer).click()
    page.keyboard.type(value)
    page.keyboard.press("Enter")
    expect(page.locator("#result")).to_have_attribute("aria-busy", "false")


def translate(page, text):
    page.get_by_label("Translation", exact=True).fill(text)
    page.get_by_role("button", name="Project").click()
    expect(page.locator("#result")).to_have_attribute("aria-busy", "false")


def download(page, button, path):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    started.value.save_as(path)
    return path


@pytest.mark.parametrize(
    ("language", "known", "unknown", "adjective"),
    [("de", "Brief", "Wisch", "alte"), ("ja", "手紙", "レコード", "先生")],
)
def test_correct_a_link_and_a_category_reload_and_download(
    page, tmp_path, language, known, unknown, adjective
):
    text = LETTER.translations[language]
    page.get_by_label("Example").select_option(label=f"{language}: {text}")
    expect(word(page, "target", known)).to_be_visible()
    expect_status(page, "identical")
    meaning = page.locator(".target .drs")

    translate(page, text.replace(known, unknown))
    expect(word(page, "target", unknown)).to_have_class(re.compile("doubtful"))
    # Picking both ends removes a link that is there, and adds one that is not.
    for _ in range(2):
        if not page.locator(".link.fixed").count():
            word(page, "source", "letter").click()
            word(page, "target", unknown).click()
            expect(page.locator("#result")).to_have_attribute("aria-busy", "false")
    expect_status(page, "identical")
    expect(meaning).to_contain_text("letter.n.01")

    before = page.locator(".target").first.inner_text()
    correct(page, adjective, "cat", "n\\n")
    expect(cell(page, adjective, "cat")).to_have_text("n\\n")
    assert page.locator(".target").first.inner_text() != before

    page.reload()
    expect(cell(page, adjective, "cat")).to_have_text("n\\n")
    saved = download(page, "Download corrections", tmp_path / "corrections.jsonl")
    result = json.loads(download(page, "Download result", tmp_path / "result.jsonl").read_text())
    assert [correction["layer"] for correction in result["corrections"]] == ["link", "cat"]
    rerun = parabox(
        *("project", SOURCES, "-", "--to", language, "--format", "jsonl", "--corrections", saved),
        input=f"letter\t{result['text']}\n",
    )
    assert json.loads(rerun.stdout.splitlines()[0]) == result

    page.get_by_role("button", name="Undo").click()
    expect_status(page, "identical")


def test_differences_are_marked_and_pointing_lights_links_and_clauses(page):
    page.get_by_label("Example").select_option(label=f"de: {GARDEN.translations['de']}")
    translate(page, "Vier Katzen schlafen im Garten.")
    expect_status(page, "differs")
    expect(page.locator(".source .different")).to_contain_text('"3"')
    expect(page.locator(".target .different")).to_contain_text('"4"')
    word(page, "target", "Katzen").hover()
    expect(page.locator(".link.lit")).to_have_count(1)
    expect(page.locator(".token.lit")).to_have_text(["cats", "Katzen"])
    expect(page.locator(".conditions .lit")).to_contain_text(["cat.n.01", "cat.n.01"])


def test_it_works_by_keyboard(page):
    page.get_by_label("antecedent", exact=True).focus()
    keys = ["Tab", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "Enter"]
    for key in [*keys, *"CON", "Enter"]:
        page.keyboard.press(key)
    expect(cell(page, "Lehrer", "sem")).to_have_text("CON")
    expect(cell(page, "Lehrer", "sem")).to_be_focused()
    page.keyboard.press("Control+z")
    expect(cell(page, "Lehrer", "sem")).to_have_text("ROL")
    for key in ["ArrowUp", "ArrowUp", "ArrowLeft", "Enter", "j"]:
        page.keyboard.press(key)
    expect(word(page, "target", "alte Lehrer")).to_be_visible()


def test_a_layer_marked_as_gold_stays_gold_when_edited(page):
    page.get_by_label("sem", exact=True).check()
    expect(page.locator("#gold .gold")).to_have_text("sem")
    correct(page, "Lehrer", "sem", "CON")
    expect(cell(page, "Lehrer", "sem")).to_have_text("CON")
    expect(page.locator("#gold .gold")).to_have_text("sem")


def test_offsets_hold_with_emoji_combining_marks_and_an_uploaded_crlf_file(page, tmp_path):
    (tmp_path / "en.conll").write_bytes(GARDEN.source.replace("\n", "\r\n").encode())
    page.get_by_label("Upload a source").set_input_files(tmp_path / "en.conll")
    expect(word(page, "source", "cats")).to_be_visible()
    translate(page, "😀 Drei Ka\u0308tzchen schlafen im Garten.")
    correct(page, "Garten", "sym", "yard")
    expect(page.locator("#corrections")).to_contain_text("Garten: sym yard")
    translate(page, "😀😀 Drei Ka\u0308tzchen schlafen im Garten.")
    expect(word(page, "target", "Garten")).to_be_visible()
    expect(cell(page, "Garten", "sym")).to_have_text("yard")
    expect(page.locator("#corrections")).to_contain_text("Garten: sym yard")


def test_markup_stays_text_in_the_editor(page):
    translate(page, f"Der Lehrer {MARKUP}")
    correct(page, "Lehrer", "sym", MARKUP)
    expect(cell(page, "Lehrer", "sym")).to_have_text(MARKUP.replace(" ", "~"))
    correct(page, "Lehrer", "cat", MARKUP)
    expect(page.locator(".conflict")).to_contain_text(MARKUP)
    expect(page.locator("img, b")).to_have_count(0)


def test_markup_stays_text_in_the_exported_page_and_the_report(tab, tmp_path):
    source = SOURCES.read_text().replace("id = letter", f"id = {MARKUP}")
    (tmp_path / "en.conll").write_text(source.replace("\told\tIST", "\t<b>old\tIST"))
    (tmp_path / "de.tsv").write_text(GERMAN.read_text().replace("letter\t", f"{MARKUP}\t{MARKUP} "))
    files = (tmp_path / "en.conll", tmp_path / "de.tsv", "--to", "de")
    parabox("project", *files, "--format", "html", "-o", tmp_path / "results.html")
    parabox("batch", *files, "--out", tmp_path / "out", "--report", tmp_path / "report.html")
    for name in ("results.html", "report.html"):
        tab.goto((tmp_path / name).as_uri())
        expect(tab.locator("summary code").first).to_have_text(MARKUP)
        expect(tab.locator("summary strong").first).to_contain_text(MARKUP)
        expect(tab.get_by_text("<b>old", exact=True).first).to_be_visible()
        expect(tab.locator(".result")).to_have_count(3)
        expect(tab.locator(".link").first).to_be_attached()
        expect(tab.locator("img, b")).to_have_count(0)
