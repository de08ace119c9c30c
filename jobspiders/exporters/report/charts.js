// Bar charts of the open jobs that match. A bar that stands for one value is also its filter.

import { harvest, payIn, tally } from "./data.js";
import { $, button, element, span } from "./dom.js";
import { sourceKey } from "./evidence.js";
import { FACETS } from "./filters.js";
import { change, stateOf } from "./state.js";
import { SOURCES, counted, joined, moneyLabel, percent, plain } from "./wording.js";

const MOST_BARS = 8;
const PAY_BANDS = 7;
const LEVELS = ["intern", "entry", "mid", "senior", "lead", "manager", "director", "executive"];
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 }).format;

// The cells of one line. `parts` are [class, count] pairs, drawn as shares of `whole`.
function bar(label, parts, whole, figure) {
  const track = span("track");
  for (const [className, count] of parts) track.appendChild(span(className)).style.width = `${(100 * count) / whole}%`;
  const title = joined(
    parts.map(([name, count]) => name && `${name}: ${plain(count)}`),
    ", ",
  );
  if (title) Object.assign(track, { title, role: "img", ariaLabel: title });
  return [element("span", { className: "label", title: label }, label), track, span("number", figure)];
}

function fillChart(name, lines, ...notes) {
  $(`${name}-chart`)
    .querySelector(".bars")
    .replaceChildren(...lines.map((line) => element("li", {}, line)));
  $(`${name}-chart`)
    .querySelector(".note")
    .replaceChildren(...notes);
}

function drawFacet(name, open) {
  const { values, label } = FACETS[name];
  const counts = tally(open.flatMap(values));
  const shown = counts.slice(0, MOST_BARS);
  if (name === "seniority") shown.sort(([a], [b]) => LEVELS.indexOf(a) - LEVELS.indexOf(b));
  const lines = shown.map(([value, count]) => {
    const isChosen = stateOf(name) === value;
    const cells = bar(label(value), [["", count]], counts[0][1], plain(count));
    const line = button("bar", () => change({ [name]: isChosen ? "" : value }), ...cells);
    return Object.assign(line, { id: `${name}=${value}`, ariaPressed: isChosen });
  });
  const unknown = open.filter((job) => !values(job).length).length;
  const notes = [
    counts.length > MOST_BARS && `${plain(counts.length - MOST_BARS)} more`,
    unknown && `${plain(unknown)} not stated`,
  ];
  fillChart(name, lines, open.length ? joined(notes) : "Nothing to chart");
}

// [label, count] for round bands over the sorted `figures`. The outer bands take in the outliers.
function payBands(figures) {
  const trimmed = Math.floor(figures.length * 0.02);
  const [low, high] = [figures[trimmed], figures.at(-1 - trimmed)];
  const rough = Math.max((high - low) / PAY_BANDS, high / 100);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 2.5, 5, 10].map((factor) => factor * power).find((size) => size >= rough);
  const band = (figure) => Math.floor(figure / step + 1e-9);
  const [first, last] = [band(low), band(high)];
  const counts = new Map(tally(figures.map((figure) => Math.min(Math.max(band(figure), first - 1), last + 1))));
  const bands = [];
  if (counts.has(first - 1)) bands.push([`Under ${compact(first * step)}`, counts.get(first - 1)]);
  for (let index = first; index <= last; index++) {
    bands.push([`${compact(index * step)}–${compact((index + 1) * step)}`, counts.get(index) ?? 0]);
  }
  if (counts.has(last + 1)) bands.push([`${compact((last + 1) * step)} or more`, counts.get(last + 1)]);
  return bands;
}

// The reader's choice stays on offer even while no job matches it.
function chooseCurrency(salaries) {
  const currencies = new Map(tally(salaries.map((pay) => pay.currency)));
  const chosen = stateOf("currency") || [...currencies.keys()][0];
  if (chosen && !currencies.has(chosen)) currencies.set(chosen, 0);
  const options = [...currencies].map(
    ([code, count]) => new Option(`${code} (${plain(count)})`, code, false, code === chosen),
  );
  $("currency").replaceChildren(...options);
  $("currency").hidden = !options.length;
  return chosen;
}

function drawPay(open) {
  const country = stateOf("country");
  const salaries = open.map((job) => payIn(job, country)).filter(Boolean);
  const comparable = salaries.filter((pay) => pay.currency && (pay.yearly_min > 0 || pay.yearly_max > 0));
  const currency = chooseCurrency(comparable);
  const charted = comparable.filter((pay) => pay.currency === currency);
  const figures = charted
    .map(({ yearly_min: min, yearly_max: max }) => ((min || max) + (max || min)) / 2)
    .sort((a, b) => a - b);
  const bands = figures.length ? payBands(figures) : [];
  const most = Math.max(...bands.map(([, count]) => count));
  const median = Math.round((figures[(figures.length - 1) >> 1] + figures[figures.length >> 1]) / 2);
  const withCommission = charted.filter((pay) => pay.basis === "total").length;
  const leftOut = salaries.length - comparable.length;
  const notes = [
    figures.length ? `Median ${moneyLabel(currency, median)}, with each range at its middle` : "Nothing to chart",
    withCommission && `${plain(withCommission)} with commission or bonus`,
    leftOut && `${counted(leftOut, "job")} left out for want of a currency or period`,
  ];
  const lines = bands.map(([label, count]) => span("bar", ...bar(label, [["", count]], most, plain(count))));
  fillChart("pay", lines, joined(notes));
}

function drawFields(open) {
  const used = new Set();
  const lines = harvest.fields.map((label, index) => {
    const counts = new Map(tally(open.map((job) => job.sources[index])));
    const parts = Object.keys(SOURCES)
      .filter((source) => counts.has(source))
      .map((source) => [source, counts.get(source)]);
    for (const [source] of parts) used.add(source);
    return span("bar", ...bar(label, parts, open.length, percent(open.length - (counts.get(null) ?? 0), open.length)));
  });
  fillChart(
    "fields",
    lines,
    ...Object.keys(SOURCES)
      .filter((source) => used.has(source))
      .map(sourceKey),
  );
}

export function drawCharts(open) {
  const focused = document.activeElement.id;
  drawPay(open);
  for (const name of ["workplace", "seniority", "category", "skill", "country"]) drawFacet(name, open);
  drawFields(open);
  $(focused)?.focus({ preventScroll: true }); // a bar that was pressed has been drawn anew
}
