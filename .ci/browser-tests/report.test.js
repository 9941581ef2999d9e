"use strict";
// The report's first screen, tables and commands.
const assert = require("node:assert/strict");
const { PHONE, shoot, texts, visit } = require("./rig.js");

visit("a phone scrolls only down, and a point names its method", { phone: true }, async (page) => {
  await shoot(page, "phone");
  await page.$$eval("details.card", (cards) => cards.forEach((card) => (card.open = true)));
  await page.hover("#time .ring");
  assert.match((await texts(page, "#tip"))[0], /::/);
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.width);
});
