// Makes an element hold new HTML while keeping every node that it can, and so the focus, the
// scroll position, a half-typed line and any animation under way.
// A node with a `data-key` is only ever matched with one of the same key.

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

const identity = (node) => `${node.nodeName} ${(node.dataset && node.dataset.key) || ""}`;
const isBlank = (node) => node.nodeType === Node.TEXT_NODE && !node.data.trim();

function morphChildren(parent, model) {
  const unused = [...parent.childNodes];
  const children = [...model.childNodes].map((wanted) => {
    const isMatch = (node) => identity(node) === identity(wanted);
    const index = isBlank(wanted) ? -1 : unused.findIndex(isMatch);
    return index < 0 ? wanted : morphNode(unused.splice(index, 1)[0], wanted);
  });
  // What goes is removed first, so that what stays is moved only if its order has changed.
  for (const node of unused) node.remove();
  children.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place]);
  });
}

function morphNode(node, wanted) {
  if (node.isEqualNode(wanted)) return node;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.data = wanted.data;
    return node;
  }
  for (const { name } of [...node.attributes]) {
    if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, wanted);
  return node;
}
