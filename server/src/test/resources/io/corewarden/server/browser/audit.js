// What is wrong with the page as it is shown: faint text, controls without names, sideways scrolling, repeated ids.
function audit() {
  const faults = new Set();
  const all = [...document.body.querySelectorAll("*")];
  const name = (element) => element.outerHTML.slice(0, 100);
  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const luminance = (colour) =>
    channels(colour)
      .slice(0, 3)
      .map((channel) => channel / 255)
      .map((channel) => (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4))
      .reduce((sum, channel, index) => sum + channel * [0.2126, 0.7152, 0.0722][index], 0);
  const ground = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return channels(colour)[3] === 0 ? ground(element.parentElement) : colour;
  };

  for (const element of all.filter((element) => element.checkVisibility())) {
    if ([...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())) {
      const [dark, light] = [getComputedStyle(element).color, ground(element)].map(luminance).sort((a, b) => a - b);
      const contrast = (light + 0.05) / (dark + 0.05);
      if (contrast < 4.5) faults.add(`contrast of ${contrast.toFixed(2)}: ${name(element)}`);
    }
    if (element.matches("a, button, input, select, [tabindex='0']")) {
      const words = element.matches("a, button") ? element.innerText.trim() : element.labels?.[0]?.innerText;
      if (!words && !element.ariaLabel) faults.add(`no name: ${name(element)}`);
    }
  }
  const ids = all.map((element) => element.getAttribute("id")).filter(Boolean);
  ids.filter((id, index) => ids.indexOf(id) !== index).forEach((id) => faults.add(`repeated id: ${id}`));
  if (document.querySelectorAll("h1").length !== 1) faults.add("not one heading");
  if (document.documentElement.scrollWidth > innerWidth) faults.add("wider than the window");
  return [...faults];
}
