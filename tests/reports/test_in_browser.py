import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

from povwatch.demo.workspace import make_demo
from tests.county import County

# What may stand in Latin letters on a Chinese page: methods' names, commands and files.
SHARED_WORDS = re.compile(
    r"[A-Z][A-Za-z]*[A-Z]\w*|[\w/.-]+\.(?:xlsx|csv|duckdb|toml)|inbox/|povwatch(?: \w+)?"
    r"|Medoids|Brier|Youden|means|dB"
)


@pytest.fixture(scope="module")
def browser():
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.needs("chromium")
def test_every_kind_of_page_fits_asks_for_nothing_and_is_translated(browser, tmp_path, language):
    county = County(tmp_path / "demo")
    county.workspace.inbox.rmdir()
    make_demo(county.workspace, 900, language=language)
    county.run()
    out = county.workspace.out
    township = out / county.value("select min(folder) from township_reports")
    pages = [*out.glob("*.html"), *township.glob("*.html")]
    assert len(pages) == 6
    for path in pages:
        for width in (375, 1280):
            page = browser.new_page(viewport={"width": width, "height": 800})
            requests = []
            page.on("request", lambda request, seen=requests: seen.append(request.url))
            page.goto(path.as_uri())
            assert requests == [path.as_uri()]
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path.name
            assert page.evaluate("document.scripts.length") == 0
            text = page.evaluate("document.body.innerText")
            page.close()
        assert ("Synthetic data" if language == "en" else "模拟数据") in text
        assert not re.search(r"\b(None|nan)\b|[{}]", text), path.name
        foreign = "[一-鿿]+" if language == "en" else "[A-Za-z]{3,}"
        assert not re.findall(foreign, SHARED_WORDS.sub("", text)), path.name
