// Elements are updated in place, by key, so that focus, scrolling and a drag survive each change.
// They are built from nodes and never from markup, so users' words stay words.

export const byId = (id) => document.getElementById(id);

const present = (nodes) => nodes.flat(Infinity).filter(Boolean);

// `key` tells a node from its siblings, and `does` is what a tap on it does. An element whose `stamp` has not changed
// is left alone. All else are attributes.
export function h(tag, { key = "", does, stamp, value, ...attributes } = {}, ...children) {
  return { tag, key, does, stamp, value, attributes, children: present(children) };
}

export function patch(parent, ...nodes) {
  const old = new Map([...parent.childNodes].map((child) => [child.key, child]));
  const counts = new Map();
  const wanted = present(nodes).map((node) => {
    const kind = typeof node === "string" ? "text" : `${node.tag} ${node.key}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const key = `${kind} ${counts.get(kind)}`;
    return update(old.get(key) ?? Object.assign(create(node), { key }), node);
  });
  const kept = new Set(wanted);
  for (const child of [...parent.childNodes]) if (!kept.has(child)) child.remove();
  let next = parent.firstChild;
  for (const child of wanted) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

export const build = (node) => update(create(node), node);

const SVG_TAGS = new Set(["svg", "g", "line", "polygon", "polyline", "circle", "rect", "text", "title"]);

function create(node) {
  if (typeof node === "string") return document.createTextNode("");
  return SVG_TAGS.has(node.tag) ? document.createElementNS("http://www.w3.org/2000/svg", node.tag) : document.createElement(node.tag);
}

function update(element, node) {
  if (typeof node === "string") {
    if (element.data !== node) element.data = node;
    return element;
  }
  if (node.stamp && node.stamp === element.stamp) return element;
  element.stamp = node.stamp;
  for (const name of element.getAttributeNames()) {
    if (node.attributes[name] === undefined && name !== "tabindex") element.removeAttribute(name);
  }
  for (const [name, value] of Object.entries(node.attributes)) {
    if (value !== undefined && element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
  element.does = node.does;
  if (node.value === undefined) patch(element, node.children);
  else if (element.value !== node.value) element.value = node.value;
  return element;
}
