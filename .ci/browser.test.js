"use strict";
// The demo's report in Chromium; .ci/browser sets it up. Every test fails on a console message or a request.
const assert = require("node:assert/strict");
const { execSync } = require("node:child_process");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const REPORT = pathToFileURL(process.env.REPORT).href;
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
const NANOSECONDS = { ns: 1, µs: 1e3, ms: 1e6, s: 1e9 };

let browser;
before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
});
after(() => browser.close());

function visit(name, options, steps) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, ...options });
    const faults = [];
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url() === REPORT || faults.push(`requested ${request.url()}`));
    await page.goto(REPORT);
    await steps(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

async function shoot(page, name) {
  if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });
}

async function unfold(page, job) {
  const card = page.locator(`#table-${job}`);
  if ((await card.getAttribute("open")) === null) await card.locator("summary").click();
  return card;
}

/** A column's visible texts, group by group. */
function column(card, name) {
  return card.locator("table").evaluate((table, wanted) => {
    const index = [...table.tHead.rows[0].cells].findIndex((cell) => cell.textContent === wanted);
    return [...table.tBodies].map((body) =>
      [...body.rows].slice(1).filter((row) => row.checkVisibility()).map((row) => row.cells[index].textContent));
  }, name);
}

async function opened(page) {
  const dialog = page.locator("dialog[open]");
  await dialog.waitFor();
  return dialog;
}

const printed = async (part) => execSync(await part.locator(".command").textContent(), { encoding: "utf8" });
const squeezed = (text) => text.replace(/\s+/g, " ").trim();
const widthOf = (page) => page.evaluate(() => document.documentElement.scrollWidth);
const scrollTo = (part) => part.evaluate((element) => element.scrollIntoView());

visit("a root opens the tree of its row's compilation, as its command prints it", {}, async (page) => {
  await shoot(page, "light");
  const card = await unfold(page, "costliest-compilations");
  const inlines = (await column(card, "inline_count")).flat().map((text) => Number(text.replace(",", "")));
  const row = inlines.indexOf(Math.max(...inlines));
  const compileId = (await column(card, "compile_id")).flat()[row];
  await card.locator("td a").nth(row).click();
  const dialog = await opened(page);

  assert.match(await dialog.locator(".tree .sub").first().textContent(), new RegExp(`^compile ${compileId},`));
  const sites = dialog.locator(".sites p, .sites summary");
  const drawn = (await printed(dialog)).split("\n").filter((line) => line.includes("─ "));
  assert.ok(drawn.length > 10);
  assert.deepEqual(
    (await sites.allTextContents()).map((site) => squeezed(site.replace(/· [\d,]+ calls? inside$/, ""))),
    drawn.map((line) => squeezed(line.replace(/^.*?─ /, "").replace(/\((\d+ B)\)/, "$1"))));

  await dialog.getByRole("button", { name: "Unfold all" }).click();
  assert.equal(await sites.filter({ visible: true }).count(), drawn.length);
  await shoot(page, "tree");
  await dialog.getByRole("button", { name: "Fold all", exact: true }).click();
  assert.equal(await sites.filter({ visible: true }).count(), drawn.filter((line) => /^[├└]/.test(line)).length);
  await dialog.getByRole("button", { name: "Close" }).click();
  assert.equal(await dialog.count(), 0);
});

visit("a callee without code of its own is marked where it is inlined", {}, async (page) => {
  const id = await page.locator(".entry", { hasText: "one that inlines it" }).first().getAttribute("id");
  const link = page.locator(`table a[href="#${id}"]`).first();
  await link.evaluate((element) => (element.closest("details").open = true));
  await link.click();

  const marked = (await opened(page)).locator(".marked").first();
  assert.ok(await marked.isVisible());
  assert.equal(await marked.locator("span").textContent(), await link.textContent());
  await shoot(page, "callee");
});

visit("a heading sorts by value, not by the text shown, and then restores the order", {}, async (page) => {
  const card = await unfold(page, "costliest-compilations");
  const times = async () => (await column(card, "jit_time")).map((group) =>
    group.map((text) => parseFloat(text) * NANOSECONDS[text.split(" ")[1]]));
  const given = await times();
  assert.ok(given.some((group) => Math.min(...group) < 1e6 && Math.max(...group) > 1e6), "a group mixes µs and ms");

  for (const direction of [-1, 1, 0]) {
    await card.getByRole("button", { name: "jit_time" }).click();
    assert.deepEqual(await times(), given.map((group) => [...group].sort((a, b) => direction * (a - b))));
  }
});

visit("unknown values come last in both directions", {}, async (page) => {
  const card = await unfold(page, "inline-reasons");
  for (const order of ["descending", "ascending"]) {
    await card.getByRole("button", { name: "share" }).click();
    assert.equal(await card.locator("[aria-sort]").getAttribute("aria-sort"), order);
    const shapes = (await column(card, "share")).map((group) => group.map((text) => (text ? "v" : "-")).join(""));
    assert.ok(shapes.some((shape) => shape.includes("v-")) && !shapes.some((shape) => shape.includes("-v")), `${shapes}`);
  }
});

visit("a filter keeps the rows that have its words", {}, async (page) => {
  const card = await unfold(page, "costliest-callees");
  const given = (await column(card, "callee")).flat();
  const wanted = given.filter((name) => name.includes("::<init>"));
  assert.ok(wanted.length > 0 && wanted.length < given.length);

  await card.getByRole("searchbox").fill("::<INIT>");
  assert.deepEqual((await column(card, "callee")).flat(), wanted);
  assert.equal(await card.locator("output").textContent(), `${wanted.length} of ${given.length} rows`);
  await shoot(page, "filter");
  await card.getByRole("searchbox").fill("");
  assert.deepEqual((await column(card, "callee")).flat(), given);
});

visit("a point names its method and opens its tree", {}, async (page) => {
  await scrollTo(page.locator("#time"));
  await page.locator("#time .cells path").first().hover();
  assert.match(await page.locator("#tip:visible").textContent(), /::/);

  const ring = page.locator("#time .ring").first();
  await ring.hover();
  const [, name, time] = (await page.locator("#tip:visible").textContent()).match(/^(.*): (.*) for /);
  await shoot(page, "point");
  await ring.click();
  const tree = await (await opened(page)).locator(".tree").textContent();
  assert.ok(tree.includes(name) && tree.includes(`JIT time ${time}`), tree.slice(0, 400));
});

visit("the keyboard opens a table, sorts it, and opens and closes a tree", {}, async (page) => {
  const card = page.locator("#table-costliest-compilations");
  await card.locator("summary").focus();
  for (const key of ["Enter", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  assert.equal(await card.locator("th[aria-sort]").count(), 1);

  await card.locator("th button").last().focus();
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  const dialog = await opened(page);
  await page.keyboard.press("Escape");
  assert.equal(await dialog.count(), 0);
  assert.ok(await card.locator("td a").first().evaluate((link) => link === document.activeElement));
});

visit("a phone scrolls only down, and a tap names a point", PHONE, async (page) => {
  await shoot(page, "phone");
  await page.locator("details.card").evaluateAll((cards) => cards.forEach((card) => (card.open = true)));
  assert.equal(await widthOf(page), PHONE.viewport.width);

  await page.locator("#time .cells path").first().tap();
  assert.match(await page.locator("#tip:visible").textContent(), /::/);
  assert.equal(await widthOf(page), PHONE.viewport.width);
  await shoot(page, "phone-point");

  await page.locator("#table-costliest-compilations td a").first().tap();
  const box = await (await opened(page)).boundingBox();
  assert.ok(box.x >= 0 && box.x + box.width <= PHONE.viewport.width);
  await shoot(page, "phone-tree");
});

for (const colorScheme of ["light", "dark"]) {
  visit(`text has the contrast that WCAG AA asks for in ${colorScheme}`, { colorScheme }, async (page) => {
    await shoot(page, colorScheme);
    await (await unfold(page, "costliest-compilations")).locator("td a").first().click();
    await opened(page);
    await shoot(page, `${colorScheme}-tree`);

    const { paper, worst } = await page.evaluate(() => {
      const luminance = (colour) => colour.match(/\d+/g).slice(0, 3)
        .map((channel) => (channel <= 10 ? channel / 255 / 12.92 : ((channel / 255 + 0.055) / 1.055) ** 2.4))
        .reduce((sum, channel, i) => sum + channel * [0.2126, 0.7152, 0.0722][i], 0);
      const behind = (element) => {
        const colour = getComputedStyle(element).backgroundColor;
        return colour.startsWith("rgba") ? behind(element.parentElement) : luminance(colour);
      };
      const ratios = [...document.body.querySelectorAll("h1, h3, p, a, dt, dd, th, td, code, small, i, button")].map((element) => {
        const pair = [luminance(getComputedStyle(element).color) + 0.05, behind(element) + 0.05];
        return Math.max(...pair) / Math.min(...pair);
      });
      return { paper: behind(document.body), worst: ratios.reduce((a, b) => Math.min(a, b)) };
    });
    assert.equal(paper < 0.1, colorScheme === "dark");
    assert.ok(worst >= 4.5, `the worst ratio is ${worst}`);
  });
}

visit("without script, a name leads to the command that prints its tree", { javaScriptEnabled: false }, async (page) => {
  const link = (await unfold(page, "costliest-compilations")).locator("td a").first();
  await link.click();

  const entry = page.locator(".entry:visible");
  assert.ok((await printed(entry)).startsWith(await link.textContent()));
  await shoot(page, "no-script");
});
