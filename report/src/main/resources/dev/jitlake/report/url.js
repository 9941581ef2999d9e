// The URL's fragment says what is shown, so that a reload, a pasted URL and Back all give the same view.

const address = (() => {
  const watchers = [];
  let views = () => null;
  let visits = 0;
  let drawn = null;

  const keys = () => new URLSearchParams(location.hash.slice(1));

  /** Leaves as they are the characters that names and signatures are made of, which a fragment may hold. */
  const fragment = (values) => `#${new URLSearchParams(values)}`.replace(/%(3A|2F|24|28|29|3B|2C)/g, decodeURIComponent);

  /** Changes some keys of this view without a step in the history. An empty value removes its key. */
  function note(changes) {
    const values = Object.entries({ ...Object.fromEntries(keys()), ...changes }).filter(([, value]) => value);
    history.replaceState(history.state, "", fragment(values));
    drawn = location.hash;
  }

  /** Keeps where the reader is with this step of the history. */
  function remember(link) {
    const folds = all(document, "details").map((fold) => +fold.open).join("");
    const place = { top: scrollY, folds, link: all(document, "a").indexOf(link) };
    history.replaceState({ place }, "");
  }

  function returnTo({ top, folds, link }) {
    const details = all(document, "details");
    if (details.length === folds.length) details.forEach((fold, i) => (fold.open = folds[i] === "1"));
    all(document, "a")[link]?.focus({ preventScroll: true });
    scrollTo(0, top);
  }

  async function show() {
    const visit = ++visits;
    drawn = location.hash;
    const view = await views();
    if (visit !== visits) return;
    document.getElementById("view").replaceChildren(view?.content ?? "");
    document.documentElement.classList.toggle("in-view", Boolean(view));
    document.title = [view?.title, overviewTitle].filter(Boolean).join(" · ");
    if (!view) watchers.forEach((watcher) => watcher());
    const target = view ? view.target : document.getElementById([...keys().keys()][0]);
    if (history.state?.place) returnTo(history.state.place);
    else if (target) target.scrollIntoView({ block: view?.block ?? "start" });
    else scrollTo(0, 0);
    view?.onShown?.();
  }

  /** Takes a step in the history. */
  function go(hash, link) {
    remember(link);
    history[hash === location.hash ? "replaceState" : "pushState"](null, "", hash);
    return show();
  }

  function onClick(event) {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const hash = link.getAttribute("href");
    // A section of the overview keeps the tables as they are.
    const kept = /^#[\w-]+$/.test(hash) && !document.documentElement.matches(".in-view") ? [...keys()].filter(([, value]) => value) : [];
    go(kept.length ? `${hash}&${fragment(kept).slice(1)}` : hash, link);
  }

  const overviewTitle = document.title;
  history.scrollRestoration = "manual";
  document.addEventListener("click", onClick);
  document.addEventListener("scrollend", () => history.replaceState({ place: { folds: "", ...history.state?.place, top: scrollY } }, ""));
  addEventListener("popstate", show);
  addEventListener("hashchange", () => drawn === location.hash || show());
  addEventListener("DOMContentLoaded", show);

  return {
    get: (key) => keys().get(key),
    fragment,
    note,
    go,
    show,
    /** Calls a function each time that the overview is shown: at the start, after Back, and for a pasted URL. */
    watch: (watcher) => watchers.push(watcher),
    /** Names the function that makes the view for the address, or gives null for the overview. */
    route: (make) => (views = make),
  };
})();
