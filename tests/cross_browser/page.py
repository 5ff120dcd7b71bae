"""A Selenium driver that waits for what it is asked about, as Playwright does."""

import json

from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 30
# Selenium's own `is_displayed` and `text` each send a large script, for every element and at every look.
FIRST_SHOWN = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find((each) =>
  each.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
  each.getClientRects().length && (each.innerText ?? "").includes(text)) ?? null"""
NOT_YET = (
    exceptions.JavascriptException,  # The page was replaced during the look.
    exceptions.StaleElementReferenceException,
    exceptions.ElementNotInteractableException,
    exceptions.ElementClickInterceptedException,
)


class Page:
    """Every `selector` is CSS. For anything else, use `driver`."""

    def __init__(self, driver, origin):
        self.driver, self.origin = driver, origin

    def take_errors(self):
        """Return the script errors, failed loads and CSP reports since the last call, from every tab."""
        taking = "const errors = localStorage.errors ?? ''; delete localStorage.errors; return errors"
        return self.driver.execute_script(taking).splitlines()

    def open(self, path):
        self.driver.get(self.origin + path)
        # On a busy machine WebKit can end the service worker during a load, and then shows its own error page.
        if self.driver.current_url == "about:blank":
            self.driver.get(self.origin + path)
        return self

    def until(self, look, awaited):
        """Wait until `look` finds something, and return that."""
        try:
            return WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, NOT_YET).until(lambda _: look())
        except exceptions.TimeoutException:
            shown = self.find("body").text[:2000]
            raise AssertionError(f"Waited in vain for {awaited}. {self.driver.current_url} shows:\n{shown}") from None

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def _shown(self, selector, text):
        return self.driver.execute_script(FIRST_SHOWN, selector, text)

    def see(self, selector, text=""):
        """Wait for a visible element that holds the text, and return it."""
        return self.until(lambda: self._shown(selector, text), f"{selector} with {text!r}")

    def click(self, selector, text=""):
        def clicked():
            if (element := self._shown(selector, text)) and element.is_enabled():
                element.click()
                return True
            return False

        self.until(clicked, f"a click on {selector} with {text!r}")

    def press(self, button_text):
        self.click("button", button_text)

    def fill(self, selector, text):
        field = self.see(selector)
        field.clear()
        field.send_keys(text)

    def stored(self, key):
        return json.loads(self.driver.execute_script("return localStorage.getItem(arguments[0])", key) or "null")

    def sit(self, **preferences):
        """Take a seat as a new guest, and wait until a deal can be asked for."""
        chosen = json.dumps({"speed": "instant", **preferences})
        self.driver.execute_script("localStorage.setItem('ganbate.preferences', arguments[0])", chosen)
        self.open("/baccarat").press("I am 18")
        self.see("#deal:not([disabled])")
        return self
