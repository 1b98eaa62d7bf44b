"""A person at the page."""

SIZES = {"phone": {"width": 375, "height": 667}, "desktop": {"width": 1280, "height": 800}}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class User:
    def __init__(self, page, address):
        self.page, self.errors = page, []
        page.set_default_timeout(15_000)
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith((address, "blob:")) or self.errors.append(sent.url))
        page.goto(address)
        self.wait()

    def wait(self):
        self.page.wait_for_selector("main[aria-busy=false]")

    def press(self, *labels):
        for label in labels:
            self.page.locator("button").get_by_text(label, exact=True).first.click()
            self.wait()

    def touch(self, *keys):
        for key in keys:
            self.page.locator(f'[data-key="{key}"]').click()
            self.wait()

    def tap(self, tiles):
        self.touch(*(f"palette {tile}" for tile in tiles.split()))

    def type(self, text):
        self.page.fill("#text", text)
        self.page.locator("#text").blur()
        self.wait()

    @property
    def text(self):
        return self.page.input_value("#text")

    def sees(self, area):
        return self.page.inner_text(f"#{area}")
