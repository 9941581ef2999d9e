"use strict";
// What every script of the page uses.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const copyOf = (id) => document.getElementById(id).content.cloneNode(true);
