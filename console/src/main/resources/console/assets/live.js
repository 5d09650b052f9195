// Fetches the page again every few seconds, and says so when it cannot.
import { morph } from "./morph.js";
import { format, localizeTimes } from "./times.js";

const INTERVAL_MS = 3000;
const TIMEOUT_MS = 10000;
const LABELS = { live: "Live", frozen: "Frozen", lost: "Offline", failing: "Stale", expired: "Logged out" };

/** Returns a function that refreshes at once. */
export function keepLive(afterRefresh) {
  const button = document.getElementById("live");
  if (!button) return () => {};
  let frozen = false;
  let updated = new Date();
  let timer;
  let latest = 0;

  function show(state) {
    document.body.dataset.connection = state;
    button.querySelector("span").textContent = LABELS[state];
    for (const notice of document.querySelectorAll("#connection [data-when]")) {
      notice.hidden = notice.dataset.when !== state;
      const since = notice.querySelector("[data-updated]");
      if (since && since.textContent !== format(updated, "second")) since.textContent = format(updated, "second");
    }
  }

  async function refresh() {
    clearTimeout(timer);
    const mine = ++latest;
    const { state, page } = await fetchPage();
    if (mine !== latest) return;
    if (page) {
      apply(page);
      updated = new Date();
      document.body.dataset.updated = updated.toISOString();
    }
    show(frozen && page ? "frozen" : state);
    if (state !== "expired") schedule();
    if (page) afterRefresh();
  }

  function schedule() {
    if (!frozen) timer = setTimeout(() => document.hidden || refresh(), INTERVAL_MS);
  }

  button.addEventListener("click", () => {
    frozen = !frozen;
    button.setAttribute("aria-pressed", String(!frozen));
    clearTimeout(timer);
    latest++;
    if (frozen) show("frozen");
    else refresh();
  });
  document.addEventListener("visibilitychange", () => document.hidden || frozen || refresh());
  schedule();
  return refresh;
}

async function fetchPage() {
  try {
    const response = await fetch(location.pathname + location.search, {
      headers: { Accept: "text/html", "HX-Request": "true" },
      cache: "no-store",
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.status === 401 || response.type === "opaqueredirect") return { state: "expired" };
    if (!response.ok) return { state: "failing" };
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // A proxy may answer with a page of its own.
    return page.getElementById("content") ? { state: "live", page } : { state: "failing" };
  } catch {
    return { state: "lost" };
  }
}

function apply(page) {
  const focused = document.activeElement;
  const section = focused.closest("section[tabindex], main");
  localizeTimes(page);
  morph(document.getElementById("content"), page.getElementById("content"));
  document.title = page.title;
  if (section && !focused.isConnected) {
    (section.isConnected ? section : document.getElementById("content")).focus({ preventScroll: true });
  }
}
