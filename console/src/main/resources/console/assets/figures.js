// What the charts and the heat map share.

export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

export function font(size, weight = 400) {
  return `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;
}

/** Text is only ever set as text: it may be a user's. */
export function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function number(value) {
  return value == null ? "unknown" : value.toLocaleString("en-US", { maximumFractionDigits: 2 });
}

/** Calls back when the width changes, outside the observer, since drawing changes the height. */
export function onNewWidth(target, callback) {
  let width = target.clientWidth;
  const observer = new ResizeObserver(() => {
    if (target.clientWidth !== width && target.clientWidth > 0) requestAnimationFrame(callback);
    width = target.clientWidth;
  });
  observer.observe(target);
  return observer;
}
