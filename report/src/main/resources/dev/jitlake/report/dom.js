"use strict";
// What every script of the page uses.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const copyOf = (id) => document.getElementById(id).content.cloneNode(true);
const counted = (n) => n.toLocaleString("en");

/** The text that Html.packed made. */
function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}
