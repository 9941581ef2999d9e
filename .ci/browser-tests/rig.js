"use strict";
// Opens reports in Chromium and Firefox, from files and cut off from the network. .ci/browser sets it up.
// BROWSERS=chromium runs the tests in that one alone.
const assert = require("node:assert/strict");
const { execSync } = require("node:child_process");
const path = require("node:path");
const { after, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const puppeteer = require("puppeteer-core");

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 844 };

const onPath = (program) => execSync(`command -v ${program}`, { encoding: "utf8" }).trim();

const LAUNCHES = {
  chromium: () => ({
    executablePath: process.env.CHROMIUM || onPath("chromium"),
    pipe: true,
    args: [
      "--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  }),
  firefox: () => ({
    browser: "firefox",
    executablePath: process.env.FIREFOX || onPath("firefox-esr"),
    args: ["--offline"],
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "dom.ipc.processPrelaunch.enabled": false,
    },
  }),
};

const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

function started(name) {
  if (!browsers.has(name)) browsers.set(name, puppeteer.launch({ ...LAUNCHES[name](), timeout: 120_000 }));
  return browsers.get(name);
}

const urlOf = (report = "demo") => pathToFileURL(path.join(process.env.REPORTS, `${report}.html`)).href;

/**
 * Declares a test for each browser, which fails also on a console message or a request.
 * Options: report (its name, "demo" by default), hash, phone, dark, script (false to turn it off).
 * Firefox cannot be told the last two for one page, so such a test is Chromium's alone.
 */
function visit(name, { report, hash = "", phone = false, dark = false, script = true }, steps) {
  const able = dark || !script ? ["chromium"] : Object.keys(LAUNCHES);
  for (const browser of able.filter((one) => (process.env.BROWSERS ?? one).includes(one))) {
    test(`${name} (${browser})`, async () => {
      const page = await (await started(browser)).newPage();
      const faults = [];
      page.browserName = browser;
      page.setDefaultTimeout(120_000);
      page.on("console", (message) => faults.push(message.text()));
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => /^data:/.test(request.url()) || request.url().split("#")[0] === urlOf(report)
        || faults.push(`requested ${request.url()}`));
      try {
        await page.setViewport(phone ? { ...PHONE, hasTouch: browser === "chromium" } : DESKTOP);
        if (dark) await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
        if (!script) await page.setJavaScriptEnabled(false);
        await page.goto(urlOf(report) + hash);
        await steps(page);
      } finally {
        await page.close();
      }
      assert.deepEqual(faults, []);
    });
  }
}

async function shoot(page, name) {
  if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${name}-${page.browserName}.png` });
}

/** The texts of the elements that match and can be seen. */
const texts = (root, selector) =>
  root.$$eval(selector, (elements) => elements.filter((one) => one.checkVisibility()).map((one) => one.textContent));

/** What a command from a report prints. */
const printed = (command, report = "demo") =>
  execSync(command, { encoding: "utf8", maxBuffer: 1 << 26, env: { ...process.env, JITLAKE: path.join(process.env.REPORTS, report) } });

module.exports = { DESKTOP, PHONE, printed, shoot, texts, urlOf, visit };
