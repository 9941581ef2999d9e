// The URL's fragment says what is shown, so that a reload, a pasted URL and Back all give the same view.

const address = (() => {
  const overviewTitle = document.title;
  const watchers = [];
  let viewOfAddress = () => null;
  let visits = 0;

  const keys = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const isOverview = () => !document.documentElement.matches(".in-view");

  /** Leaves out empty values, and leaves plain the characters of names and signatures that a fragment may hold. */
  const fragment = (values) => `#${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`
    .replace(/%(3A|2F|24|28|29|3B|2C)/g, decodeURIComponent);

  const changed = (changes) => fragment({ ...keys(), ...changes });

  /** Keeps something of where the reader is with this step of the history. */
  const remember = (place) => history.replaceState({ ...history.state, place: { ...history.state?.place, ...place } }, "");

  function returnTo({ top, folds, link }) {
    const details = all(document, "details");
    if (details.length === folds?.length) details.forEach((fold, i) => (fold.open = folds[i]));
    all(document, "a")[link]?.focus({ preventScroll: true });
    scrollTo(0, top);
  }

  /** A view is { title, content }, with a `target` to begin at, a `detail` that must be seen, and what gets the `focus`. */
  async function show() {
    const visit = ++visits;
    const place = history.state?.place;
    const view = await viewOfAddress();
    if (visit !== visits) return;
    document.getElementById("view").replaceChildren(view?.content ?? "");
    document.documentElement.classList.toggle("in-view", Boolean(view));
    document.title = view ? `${view.title} · ${overviewTitle}` : overviewTitle;
    if (!view) watchers.forEach((watcher) => watcher());
    if (place) return returnTo(place);
    scrollTo(0, 0);
    (view ? view.target : document.getElementById(Object.keys(keys())[0]))?.scrollIntoView();
    view?.detail?.scrollIntoView({ block: "nearest" });
    view?.focus?.focus({ preventScroll: true });
  }

  /** Shows another address, in a new step of the history or in place of this one. */
  function go(hash, { link, state = null, replace = hash === location.hash } = {}) {
    if (!replace) remember({ top: scrollY, folds: all(document, "details").map((fold) => fold.open), link: all(document, "a").indexOf(link) });
    history[replace ? "replaceState" : "pushState"](state, "", hash);
    return show();
  }

  function onClick(event) {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const hash = link.getAttribute("href");
    // A link to a section of the overview keeps the tables as they are.
    const kept = /^#[\w-]+$/.test(hash) && isOverview() ? changed({}).slice(1) : "";
    go(kept ? `${hash}&${kept}` : hash, { link });
  }

  history.scrollRestoration = "manual";
  document.addEventListener("click", onClick);
  document.addEventListener("scrollend", () => remember({ top: scrollY }));
  addEventListener("popstate", show);
  addEventListener("DOMContentLoaded", show);

  return {
    get: (key) => keys()[key] ?? null,
    fragment,
    changed,
    go,
    /** Changes some keys of this view without a step in the history. An empty value removes its key. */
    note: (changes) => history.replaceState(history.state, "", changed(changes)),
    /** Calls a function each time that the overview is shown: at the start, after Back, and for a pasted URL. */
    watch: (watcher) => watchers.push(watcher),
    /** Names the function that makes the view for the address, or gives null for the overview. */
    route: (make) => (viewOfAddress = make),
  };
})();
