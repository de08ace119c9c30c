// Builds elements. Strings become text nodes, so nothing that was scraped is ever read as markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export const span = (className, ...children) => element("span", { className }, ...children);
export const badge = (tone, text = tone) => span(`badge ${tone}`, text);
export const button = (className, onclick, ...children) =>
  element("button", { type: "button", className, onclick }, ...children);

// Null for anything but a web address.
export function link(href, text, className = "") {
  if (!/^https?:\/\//i.test(href)) return null;
  return element("a", { href, className, target: "_blank", rel: "noreferrer" }, text);
}

export function saveFile(name, type, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
