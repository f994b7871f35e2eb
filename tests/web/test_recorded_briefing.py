from playwright.sync_api import expect

from tests.support.browser import WebServer


def test_the_starter_briefs_on_apple_from_its_filings(recorded_web, new_tab, tmp_path, dead_url):
    web = WebServer(tmp_path, dead_url)
    web.environment |= recorded_web.settings()
    with web:
        chat = new_tab(web)
        chat.click("Brief me on Apple")
        briefing = chat.wait()

        briefing.locator(".br-figure", has_text="$416.2 billion").click()
        expect(chat.panel.locator("mark")).to_contain_text("416,161,000,000")
        briefing.locator("h2:text('Risk Factors') ~ ul .br-cite").first.click()
        expect(chat.panel.locator(".br-source")).to_contain_text("10-K")
        quote = chat.panel.locator("span.br-quoted").first.inner_text()
        expect(briefing).to_contain_text(quote[:60])
