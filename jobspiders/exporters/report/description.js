// A description as elements. It is parsed apart from the page, and only known tags and attributes are copied in.

import { element } from "./dom.js";

const KEPT_TAGS = new Set(
  `a b blockquote br caption code dd del div dl dt em h1 h2 h3 h4 h5 h6 hr i li ol p pre s strong sub sup
   table tbody td tfoot th thead tr u ul`.split(/\s+/),
);
const DROPPED_TAGS = new Set(["script", "style", "template", "noscript", "iframe", "object", "svg", "math"]);
const NUMBER_ATTRIBUTES = ["start", "colspan", "rowspan"];

function copiesOf(parent) {
  const copies = document.createDocumentFragment();
  for (const node of parent.childNodes) {
    if (node.nodeType === Node.TEXT_NODE) copies.append(node.data);
    else if (KEPT_TAGS.has(node.localName)) copies.append(safeCopy(node));
    else if (!DROPPED_TAGS.has(node.localName)) copies.append(copiesOf(node));
  }
  return copies;
}

function safeCopy(original) {
  const copy = element(original.localName, {}, copiesOf(original));
  for (const name of NUMBER_ATTRIBUTES) {
    if (/^\d{1,4}$/.test(original.getAttribute(name))) copy.setAttribute(name, original.getAttribute(name));
  }
  const href = original.getAttribute("href");
  if (original.localName === "a" && /^(https?:\/\/|mailto:|tel:)/i.test(href)) {
    Object.assign(copy, { href, target: "_blank", rel: "noreferrer" });
  }
  return copy;
}

export function descriptionOf(record) {
  const html = record.description_html;
  const content = html
    ? copiesOf(new DOMParser().parseFromString(html, "text/html").body)
    : element("p", { className: "quiet" }, "No description.");
  return element("div", { className: "description", dir: "auto", lang: record.language ?? "" }, content);
}
