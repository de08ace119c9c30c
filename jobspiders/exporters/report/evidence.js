// The panel beside a listing: what to check, and each value with its source and the words that it came from.

import { badge, button, element, span } from "./dom.js";
import { FIELDS, fieldName, isEmpty, labelsOf } from "./fields.js";
import { SOURCES, anyLabel, capitalised, choiceLabel, counted, yearlyPayLabel } from "./wording.js";

const MOST_QUOTES = 3;
const SHOWN_ELSEWHERE = /^(description_.*|display_title|provenance|doubts|rejected)$/;

export function sourceKey(source) {
  return element("span", { className: `source ${source}`, title: `From ${SOURCES[source] ?? source}` }, source);
}

export const quotesOf = (record, key) => (record.provenance?.[key]?.quote ?? "").split("\n").filter(Boolean);

const section = (className, title, ...children) =>
  element("section", { className }, element("h3", {}, title), ...children);
const listOf = (className, items) => element("ul", { className }, ...items.map((item) => element("li", {}, item)));

function checks(record) {
  const doubts = (record.doubts ?? []).map(({ field, reason }) =>
    span("", element("strong", {}, fieldName(field)), `: ${reason}`),
  );
  const missing = Object.keys(FIELDS).filter((key) => FIELDS[key].expected && key in record && isEmpty(record[key]));
  const names = missing.map(fieldName);
  for (const part of ["currency", "period"]) if (record.salary && !record.salary[part]) names.unshift(`Pay ${part}`);
  if (!record.description_html) names.unshift("Description");
  return [
    doubts.length && section("doubts", `${counted(doubts.length, "value")} to check`, listOf("", doubts)),
    names.length && section("missing", "Not found", listOf("tags", names)),
  ];
}

function shownValue(record, key) {
  const labels = labelsOf(record, key);
  if (FIELDS[key].tags) return listOf("tags", labels);
  return labels.length === 1 ? labels[0] : listOf("items", labels);
}

// The source's words, unless the value itself says as much. Pay and places keep them even when read from a field.
function sourceWords(record, key) {
  const quotes = quotesOf(record, key);
  const words = quotes.length ? quotes : [record[key]].flat().map((each) => each?.text);
  const labels = labelsOf(record, key);
  return FIELDS[key].phrases ? [] : [...new Set(words)].filter((each) => each && !labels.includes(each));
}

// A part of a value may have a source of its own, under a key such as "salary.currency".
function notesOn(record, key) {
  const parts = Object.entries(record.provenance ?? {}).filter(([name]) => name.startsWith(`${key}.`));
  const notes = parts.map(([name, { source, quote }]) => {
    const part = capitalised(name.slice(key.length + 1));
    return quote ? `${part} (${source}) of: ${quote}` : `${part} ${source === "inferred" ? source : `from ${source}`}`;
  });
  const yearly = key === "salary" && record.salary.period !== "year" && yearlyPayLabel(record.salary);
  return [yearly && `Comes to ${yearly.replace(/^(From|Up)/, (word) => word.toLowerCase())}`, ...notes].filter(Boolean);
}

function valueRow(record, key, onShow) {
  const source = record.provenance?.[key]?.source;
  const isDoubted = record.doubts?.some(({ field }) => field === key);
  const words = sourceWords(record, key);
  const quotes = words.slice(0, MOST_QUOTES).map((each) => element("q", { dir: "auto" }, each));
  if (words.length > MOST_QUOTES) quotes.push(span("note", `and ${words.length - MOST_QUOTES} more`));
  const show = onShow && button("show", onShow, "Show");
  if (show)
    Object.assign(show, { ariaLabel: `Show ${fieldName(key).toLowerCase()} in the advert`, ariaPressed: false });
  const name = span("name", fieldName(key), isDoubted && badge("warn", "Check"));
  const row = element(
    "div",
    { className: isDoubted ? "value doubted" : "value" },
    element("dt", {}, name, show, source && sourceKey(source)),
    element("dd", { className: "said", dir: "auto" }, shownValue(record, key)),
    ...notesOn(record, key).map((note) => element("dd", { className: "note" }, note)),
    quotes.length && element("dd", { className: "quotes" }, ...quotes),
  );
  row.dataset.key = key;
  if (show) row.onclick = (event) => event.target !== show && getSelection().isCollapsed && onShow();
  return row;
}

const pair = (name, ...said) => element("div", {}, element("dt", {}, name), element("dd", { dir: "auto" }, ...said));
const folder = (className, title, pairs) =>
  pairs.length && element("details", { className }, element("summary", {}, title), element("dl", {}, ...pairs));

// `markedKeys` are those whose words were found in the advert, and `onShow(key)` brings them into view.
export function evidencePanel(record, markedKeys, onShow) {
  const filled = (key) => !isEmpty(record[key]);
  const rows = Object.keys(FIELDS)
    .filter(filled)
    .map((key) => valueRow(record, key, markedKeys.has(key) && (() => onShow(key))));
  const rejected = (record.rejected ?? []).map(({ field, value, reason }) =>
    pair(fieldName(field), `${anyLabel(value)} `, badge("bad", choiceLabel(reason))),
  );
  const others = Object.keys(record)
    .filter((key) => filled(key) && !(key in FIELDS) && !SHOWN_ELSEWHERE.test(key))
    .map((key) => pair(key, anyLabel(record[key])));
  return element(
    "aside",
    { className: "evidence", ariaLabel: "Values and their sources", tabIndex: 0 },
    ...checks(record),
    section("values", "Values and their sources", element("dl", {}, ...rows)),
    folder("rejected", `${counted(rejected.length, "value")} rejected`, rejected),
    folder("others", "Record", others),
  );
}
