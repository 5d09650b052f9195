// Makes a part of the page equal to a fresh copy by changing as little as possible, so that focus, scroll positions,
// selected text and open details stay. Siblings are matched by id, or else in order.
//
// data-keep     the element is the viewer's (a form): it is left alone
// data-drawn    its children are a script's: only its attributes are updated

export function morph(current, fresh) {
  if (current.nodeType !== Node.ELEMENT_NODE) {
    if (current.nodeValue !== fresh.nodeValue) current.nodeValue = fresh.nodeValue;
    return;
  }
  if (current.hasAttribute("data-keep")) return;
  copyAttributes(current, fresh);
  if (!current.hasAttribute("data-drawn")) morphChildren(current, fresh);
}

function copyAttributes(current, fresh) {
  for (const { name } of [...current.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) current.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== "open" && current.getAttribute(name) !== value) current.setAttribute(name, value);
  }
}

function morphChildren(current, fresh) {
  const unmatched = new Map();
  for (const child of current.childNodes) {
    if (!unmatched.has(keyOf(child))) unmatched.set(keyOf(child), []);
    unmatched.get(keyOf(child)).push(child);
  }
  const wanted = [...fresh.childNodes].map((child) => {
    const match = unmatched.get(keyOf(child))?.shift();
    if (match) morph(match, child);
    return match ?? child;
  });
  for (const gone of [...unmatched.values()].flat()) gone.remove();

  // Moving an element takes its focus away, so the others move around the one that has it.
  const fixed = wanted.find((child) => child.contains(document.activeElement));
  let next = null;
  for (const child of wanted.reverse()) {
    if (child !== fixed && (child.parentNode !== current || child.nextSibling !== next)) {
      current.insertBefore(child, next);
    }
    next = child;
  }
}

function keyOf(node) {
  // A link or button whose target has changed is another one, and must not inherit a keystroke meant for the old.
  const target = node.getAttribute?.("hx-get") ?? "";
  return `${node.nodeName}#${node.getAttribute?.("id") ?? ""}#${target}`;
}
