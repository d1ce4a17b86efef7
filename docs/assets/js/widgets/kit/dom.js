// A widget describes what it shows with h(), and patch() changes the page to match.
// Elements are reused, so focus, a drag in progress and CSS transitions survive each redraw.

const NAMESPACES = {
  svg: "http://www.w3.org/2000/svg",
  math: "http://www.w3.org/1998/Math/MathML",
};
const LIVE_PROPERTIES = new Set(["value", "checked"]);
const descriptions = new WeakMap();

/**
 * Describe an element: h("circle.dot.faint", { r: 3, onclick, key }, ...children).
 * Children are descriptions, text or lists of them; false, null and undefined are skipped.
 * `key` keeps an element's identity in a changing list. `onpatch` fills the element itself.
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { key, class: more, onpatch, ...rest } = attributes;
  const className = [classes, more].flat().filter(Boolean).join(" ") || null;
  return { tag, key, onpatch, attributes: { class: className, ...rest }, children };
}

/** Make `parent` hold `children`. Events reach their handlers through `dispatch`. */
export function patch(parent, children, dispatch) {
  const unused = new Map();
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    unused.set(descriptions.get(node).id, node);
  }
  const wanted = identify(children).map((child) => {
    const node = unused.get(child.id) ?? create(child, parent);
    unused.delete(child.id);
    return [node, child];
  });
  for (const node of unused.values()) node.remove();
  let next = parent.firstChild;
  for (const [node, child] of wanted) {
    update(node, child, dispatch);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function identify(children) {
  return [children].flat(Infinity).flatMap((child, position) => {
    if (child === false || child === null || child === undefined) return [];
    if (typeof child !== "object") return { id: `#text ${position}`, text: String(child) };
    const name = child.key === undefined ? position : `key ${child.key}`;
    return { id: `${child.tag} ${name}`, ...child };
  });
}

function create({ tag }, parent) {
  if (!tag) return document.createTextNode("");
  return document.createElementNS(NAMESPACES[tag] ?? parent.namespaceURI, tag);
}

function update(node, description, dispatch) {
  const before = descriptions.get(node)?.attributes ?? {};
  descriptions.set(node, description);
  if (!description.tag) {
    if (node.data !== description.text) node.data = description.text;
    return;
  }
  const { attributes } = description;
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (name.startsWith("on")) {
      node[name] = value ? (event) => dispatch(value, event) : null;
    } else if (LIVE_PROPERTIES.has(name)) {
      node[name] = value;
    } else if (value !== before[name]) {
      if (value === null || value === undefined) node.removeAttribute(name);
      else node.setAttribute(name, value);
    }
  }
  if (description.onpatch) description.onpatch(node, dispatch);
  else if (description.children.length || node.firstChild)
    patch(node, description.children, dispatch);
}
