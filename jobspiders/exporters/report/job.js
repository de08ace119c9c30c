// One job, for the report and the paste page alike: the listing as a board would print it, beside its evidence.

import { descriptionOf } from "./description.js";
import { badge, button, element, link, span } from "./dom.js";
import { evidencePanel, quotesOf } from "./evidence.js";
import { FIELDS, isEmpty, labelsOf } from "./fields.js";
import { ShownText } from "./marks.js";
import { dateLabel, employerOf, joined, titleOf } from "./wording.js";

const MOST_PLACES = 3;

function placesLine(record) {
  const places = labelsOf(record, "locations");
  const others = places.length - MOST_PLACES;
  return joined([...places.slice(0, MOST_PLACES), others > 0 && `${others} more`]);
}

function listingHead(record, title, onDoubts) {
  const employer = employerOf(record);
  const facts = ["workplace", "employment_type", "seniority"].flatMap((key) => labelsOf(record, key));
  const dates = [
    record.posted_at && `Posted ${dateLabel(record.posted_at)}`,
    record.expires_at && `Closes ${dateLabel(record.expires_at)}`,
  ];
  const actions = [
    link(record.apply_url || record.url, "Apply", "button primary"),
    link(record.url, "Original posting", "button"),
    record.doubts?.length && button("to-check", onDoubts, `${record.doubts.length} to check`),
    joined(dates) && span("quiet", joined(dates)),
  ].filter(Boolean);
  // The logo is on another site, so an initial stands in for it.
  const initial = employer?.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase();
  return element(
    "header",
    {},
    initial && element("span", { className: "initial", ariaHidden: true }, initial),
    element(
      "div",
      { className: "names" },
      title,
      element("p", { dir: "auto" }, joined([employer, placesLine(record)])),
    ),
    element(
      "p",
      { className: "facts" },
      record.status === "closed" && badge("closed", "Closed"),
      ...labelsOf(record, "salary").map((pay) => badge("pay", pay)),
      ...facts.map((fact) => badge("fact", fact)),
    ),
    actions.length && element("p", { className: "actions" }, ...actions),
  );
}

// A value that was copied from the advert is its own quote. A list's own quote is only its heading.
function wordsBehind(record, key) {
  const quotes = quotesOf(record, key);
  const isCopied = ["text", "selector"].includes(record.provenance?.[key]?.source);
  if (!isCopied || (quotes.length && !FIELDS[key].phrases)) return quotes;
  return [record[key]]
    .flat()
    .map((each) => (FIELDS[key].label ? each.text : each))
    .filter(Boolean);
}

// Where those words stand. Of a sentence that names skills, only their names count.
function stretchesOf(record, key, shown) {
  const quotes = wordsBehind(record, key).map((quote) => (quote === record.title ? titleOf(record) : quote));
  const found = quotes.map((quote) => shown.find(quote)).filter(Boolean);
  const narrowed = found.flatMap((quote) => {
    const names = FIELDS[key].tags ? record[key].map((name) => shown.find(name, quote)).filter(Boolean) : [];
    return names.length ? names : [quote];
  });
  return narrowed.map((stretch) => ({ ...stretch, key }));
}

export function jobView(record) {
  const title = element("h2", { id: "job-title", dir: "auto", tabIndex: -1 }, titleOf(record));
  const description = descriptionOf(record);
  const shown = new ShownText(title, description);
  const stretches = Object.keys(FIELDS).flatMap((key) => (isEmpty(record[key]) ? [] : stretchesOf(record, key, shown)));
  shown.mark(stretches);

  const panel = evidencePanel(record, new Set(stretches.map(({ key }) => key)), (key) => {
    reveal(choose(key).marks[0]);
  });
  const head = listingHead(record, title, () => reveal(panel.querySelector(".doubts")));
  const view = element("div", { className: "job" }, element("article", {}, head, description), panel);

  function choose(key) {
    const marks = [...view.querySelectorAll(`mark[data-keys~=${key}]`)];
    const row = panel.querySelector(`[data-key=${key}]`);
    for (const each of view.querySelectorAll(".chosen")) each.classList.remove("chosen");
    for (const each of [row, ...marks]) each.classList.add("chosen");
    for (const show of panel.querySelectorAll(".show")) show.ariaPressed = row.contains(show);
    return { row, marks };
  }

  for (const mark of view.querySelectorAll("mark")) {
    const keys = mark.dataset.keys.split(" ").filter((key) => !FIELDS[key].quiet);
    if (!keys.length) continue;
    mark.className = title.contains(mark) ? "" : "lit";
    mark.title = keys.map((key) => `${FIELDS[key].name}: ${labelsOf(record, key).join(", ")}`).join("\n");
    mark.onclick = () => reveal(choose(keys[0]).row);
  }
  return view;
}

function reveal(node) {
  const { top, bottom } = node.getBoundingClientRect();
  node.scrollIntoView({ block: top < 0 || bottom > innerHeight ? "center" : "nearest" });
}
