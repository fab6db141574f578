"""WebKit and Firefox 115 under Selenium. `scripts/test --all` installs them."""

import shutil

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

from harness.server import ROOT

_FIREFOX = ROOT / ".firefox"


def webkit() -> WebDriver:
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver") or "WebKitWebDriver")
    return webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service)


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = str(_FIREFOX / "bin/FirefoxApp/firefox")
    service = webdriver.FirefoxService(str(_FIREFOX / "bin/geckodriver"))
    driver = webdriver.Firefox(options=options, service=service)
    assert driver.capabilities["browserVersion"].startswith("115.")
    return driver
