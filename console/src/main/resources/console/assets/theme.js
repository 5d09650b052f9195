// Runs before the first paint, so that a dark page never flashes white.
(() => {
  const KEY = "corewarden-theme";
  const CHOICES = ["system", "light", "dark"];
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  let choice = "system";

  try {
    choice = CHOICES.find((known) => known === localStorage.getItem(KEY)) ?? choice;
  } catch {
    // Storage is refused in some private windows. The switch then lasts for one page.
  }

  function apply() {
    root.dataset.themeChoice = choice;
    root.dataset.theme = choice === "system" ? (systemIsDark.matches ? "dark" : "light") : choice;
    const button = document.getElementById("theme");
    if (button) {
      button.title = `Theme: ${choice}`;
      button.setAttribute("aria-label", button.title);
    }
    document.dispatchEvent(new Event("console:theme"));
  }

  document.addEventListener("click", (event) => {
    if (!event.target.closest("#theme")) return;
    choice = CHOICES[(CHOICES.indexOf(choice) + 1) % CHOICES.length];
    apply();
    try {
      localStorage.setItem(KEY, choice);
    } catch {
      // As above.
    }
  });
  document.addEventListener("DOMContentLoaded", apply);
  systemIsDark.addEventListener("change", apply);
  apply();
})();
