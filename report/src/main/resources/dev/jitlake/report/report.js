// Adds tooltips and copy buttons to a page that can be read without them.

// Tooltips. A browser shows an SVG title late, and never on a tap or for the keyboard.

const tip = document.getElementById("tip");

function showTip(event) {
  const shape = event.target.closest?.(".plot a, .plot [aria-label]");
  tip.hidden = !shape;
  if (!shape) return;
  tip.textContent = shape.getAttribute("aria-label");
  const box = shape.getBoundingClientRect();
  const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
  tip.style.left = `${scrollX + Math.max(8, Math.min(room, box.left + (box.width - tip.offsetWidth) / 2))}px`;
  tip.style.top = `${scrollY + box.top - tip.offsetHeight - 8}px`;
}

/** If the browser withholds its clipboard, the command is left selected. */
async function copyCommand(event) {
  const button = event.target.closest(".command .copy");
  if (!button) return;
  const code = button.parentElement.querySelector("code");
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

for (const title of all(document, ".plot title")) {
  if (!title.closest("a")) title.parentElement.setAttribute("aria-label", title.textContent);
  title.remove();
}
// A line that broke after an option's dashes would read as another command.
for (const command of all(document, ".command code")) {
  const parts = command.textContent.split(/(--[a-z-]+)/);
  command.replaceChildren(...parts.map((text, i) => (i % 2 ? element("span", {}, text) : text)));
}
for (const type of ["pointerover", "focusin"]) document.addEventListener(type, showTip);
document.addEventListener("keydown", (event) => (tip.hidden ||= event.key === "Escape"));
document.addEventListener("click", copyCommand);
