// htmx loads an operator's form into the one dialog, and posts it. The dialog lies outside what is refreshed.
import { localizeTimes } from "./times.js";

const TOAST_MS = 8000;

export function handleDialogs(refresh) {
  const dialog = document.getElementById("dialog");
  const toast = document.getElementById("toast");
  if (!dialog) return;
  let toastTimer;

  function say(text) {
    toast.textContent = text;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
  }

  function fail(text) {
    const problem = dialog.open && dialog.querySelector(".problem");
    if (problem) problem.textContent = text;
    else say(text);
  }

  // Only a part that the console made for the dialog is shown in it, never a proxy's error page.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const part = detail.xhr.getResponseHeader("Corewarden-Dialog");
    detail.shouldSwap = part === "form";
    detail.isError = false;
    if (part === "done") {
      dialog.close();
      say(detail.xhr.responseText);
      refresh();
    } else if (part === "problem") {
      fail(detail.xhr.responseText);
    } else if (detail.xhr.status === 401 || detail.xhr.status === 403) {
      fail("Nothing was changed: your login has ended, or may not do this. Reload the page.");
    } else if (part !== "form") {
      fail(`The server answered with status ${detail.xhr.status}. Look at Controls to see whether it took effect.`);
    }
  });

  document.addEventListener("htmx:afterSwap", () => {
    localizeTimes(dialog);
    if (!dialog.open) dialog.showModal();
  });

  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, () =>
      fail("The server did not answer. When it is back, look at Controls to see whether this took effect."),
    );
  }

  dialog.addEventListener("click", (event) => {
    if (event.target.closest("[data-close]")) dialog.close();
  });
}
