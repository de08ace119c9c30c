// Finds quotes in the advert as it is shown, and wraps them in <mark>.
// Quotes come from the plain text, so spaces, bullets and punctuation are ignored, and a quote may cross tags.

import { element } from "./dom.js";
import { folded, isWordEdge } from "./words.js";

const COMPARED = /[\p{L}\p{N}\p{Sc}+#%]/gu;
const SHORTEST_SURE = 12; // a quote this long is no chance part of other words
const BLOCKS = "h1, h2, h3, h4, h5, h6, p, li, td, th, dt, dd, div";

// The characters that are compared, and where each starts and ends in `text`.
function skeletonOf(text) {
  const skeleton = { letters: "", starts: [], ends: [] };
  for (const { index, 0: character } of text.matchAll(COMPARED)) {
    skeleton.letters += folded(character);
    while (skeleton.starts.length < skeleton.letters.length) {
      skeleton.starts.push(index);
      skeleton.ends.push(index + character.length);
    }
  }
  return skeleton;
}

export class ShownText {
  #text = "";
  #pieces = [];
  #skeleton;

  constructor(...roots) {
    let lastBlock;
    for (const root of roots) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
      for (let node; (node = walker.nextNode());) {
        const block = node.parentElement.closest(BLOCKS);
        if (block !== lastBlock || node.localName === "br") this.#text += "\n";
        lastBlock = block;
        if (node.nodeType !== Node.TEXT_NODE) continue;
        this.#pieces.push({ node, start: this.#text.length });
        this.#text += node.data;
      }
    }
    this.#skeleton = skeletonOf(this.#text);
  }

  // The first {start, end} of `quote`, or null. `within` is an earlier result.
  // Whole words are preferred, but a source may have run its lines together, and a long quote may be cut short.
  find(quote, within = { start: 0, end: Infinity }) {
    const { letters, starts, ends } = this.#skeleton;
    const wanted = skeletonOf(quote).letters;
    let insideWords = null;
    for (let at = wanted ? letters.indexOf(wanted) : -1; at >= 0; at = letters.indexOf(wanted, at + 1)) {
      const [start, end] = [starts[at], ends[at + wanted.length - 1]];
      if (start < within.start || end > within.end) continue;
      if (isWordEdge(this.#text, start) && isWordEdge(this.#text, end)) return { start, end };
      if (wanted.length >= SHORTEST_SURE) insideWords ??= { start, end };
    }
    return insideWords;
  }

  // Marks each {start, end, key}. They may overlap, so a mark's `data-keys` names all that it is part of.
  mark(stretches) {
    for (const { node, start } of this.#pieces) {
      const end = start + node.length;
      const own = stretches.filter((each) => each.start < end && each.end > start);
      if (!own.length || !node.data.trim()) continue;
      const inner = own.flatMap((each) => [each.start, each.end]).filter((cut) => cut > start && cut < end);
      const cuts = [...new Set([start, ...inner, end])].sort((a, b) => a - b);
      const parts = cuts.slice(1).map((to, index) => {
        const from = cuts[index];
        const keys = own.filter((each) => each.start <= from && each.end >= to).map((each) => each.key);
        if (!keys.length) return this.#text.slice(from, to);
        const mark = element("mark", {}, this.#text.slice(from, to));
        mark.dataset.keys = [...new Set(keys)].join(" ");
        return mark;
      });
      node.replaceWith(...parts);
    }
  }
}
