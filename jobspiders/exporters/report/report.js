"use strict";

// Scraped values reach the page only as text nodes. The one exception is the description, cleaned by the exporter.

const PAGE_SIZE = 50;
const TOP_COUNTRIES = 10;
const PAY_BANDS = 8;
const OUTCOMES = ["failed", "blocked", "gone", "partial", "empty", "complete"];
const SOURCES = {
  api: "the platform's API",
  markup: "schema.org markup",
  selector: "an element of the page",
  text: "the advert's words",
  inferred: "worked out from other values",
  default: "the board's default",
  model: "a model's answer, checked against the advert",
  unrecorded: "no source was recorded",
};
const KINDS = {
  "With pay": (job) => job.salary,
  "Without pay": (job) => !job.salary,
  Remote: (job) => job.workplace === "remote",
  Hybrid: (job) => job.workplace === "hybrid",
  "On site": (job) => job.workplace === "onsite",
  New: (job) => job.status === "new",
  Updated: (job) => job.status === "updated",
  Closed: (job) => job.status === "closed",
  "With a model's value": (job) => job.sources.includes("model"),
  "With a rejected value": (job) => job.rejected,
};
const collator = new Intl.Collator("en");
const byText = (name) => (a, b) => !a[name] - !b[name] || collator.compare(a[name], b[name]);
const ORDERS = { newest: (a, b) => b.posted - a.posted, title: byText("title"), company: byText("company") };

// Wording

const plain = new Intl.NumberFormat("en", { maximumFractionDigits: 2 }).format;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 }).format;
const regions = new Intl.DisplayNames("en", { type: "region" });
const countryName = (code) => (/^[A-Z]{2}$/.test(code) ? regions.of(code) : code);
const counted = (count, noun) => `${plain(count)} ${noun}${count === 1 ? "" : "s"}`;
const spaced = (code) => String(code).replaceAll("_", " ");
const joined = (parts, separator = " · ") => parts.filter(Boolean).join(separator);
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const payUnit = ({ currency, period }) => joined([currency, period && `per ${period}`], " ");

function asText(value) {
  if (Array.isArray(value)) return value.map(asText).join("; ");
  if (value === null || typeof value !== "object") return String(value);
  return joined(Object.entries(value).map(([name, part]) => part !== null && `${name}: ${asText(part)}`), ", ");
}

function percent(part, whole) {
  if (!part) return "0%";
  if (part === whole) return "100%";
  const rounded = Math.round((100 * part) / whole);
  return rounded === 0 ? "<1%" : rounded === 100 ? ">99%" : `${rounded}%`;
}

function payLabel(salary) {
  const { min, max } = salary;
  const range = min === max ? plain(min) : `${plain(min)}–${plain(max)}`;
  return joined([min && max ? range : min ? `from ${plain(min)}` : max && `up to ${plain(max)}`, payUnit(salary)], " ");
}

function placeLabel({ city, region, country, text }) {
  return joined([...new Set([city, region, country && countryName(country)])], ", ") || text;
}

// Elements

const $ = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

const span = (className, ...children) => element("span", { className }, ...children);
const tag = (tone, text = tone) => span(`tag ${tone}`, text);
const sourceKey = (source) => element("span", { className: `source ${source}`, title: SOURCES[source] ?? "" }, source);

function link(href, text) {
  return /^https?:\/\//i.test(href) ? element("a", { href, target: "_blank", rel: "noreferrer" }, text) : null;
}

// One line of a bar chart. `parts` are [class, count] pairs, drawn as shares of `whole`.
function bar(label, parts, whole, figure) {
  const track = span("track");
  for (const [className, count] of parts) {
    track.appendChild(span(className)).style.width = `${(100 * count) / whole}%`;
  }
  const title = joined(parts.map(([name, count]) => name && `${name}: ${plain(count)}`), ", ");
  if (title) Object.assign(track, { title, role: "img", ariaLabel: title });
  return element("li", {}, span("", label), track, span("number", figure));
}

// [value, count] pairs, the commonest first.
function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

// Data

const blocks = (kind) => [...document.querySelectorAll(`script[data-kind=${kind}]`)];
const harvest = JSON.parse(blocks("harvest")[0].textContent);
const packedBatches = blocks("details");
const jobs = blocks("rows").flatMap((block, batch) =>
  JSON.parse(block.textContent).map((job, position) => {
    const words = [job.title, job.company, job.id, job.workplace, spaced(job.employment_type ?? ""), ...job.topics];
    const searched = folded(joined([...words, ...job.places, ...job.countries.map(countryName)]));
    return Object.assign(job, { batch, position, searched, posted: Date.parse(job.posted_at) || 0 });
  }),
);
const isOpen = (job) => job.status !== "closed";

function unpack(batch) {
  const binary = atob(packedBatches[batch].textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

let descriptionsRead;

async function readDescriptions() {
  const entities = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&nbsp;": " " };
  const texts = [];
  for (const batch of packedBatches.keys()) {
    $("count").textContent = `Reading descriptions… ${percent(batch, packedBatches.length)}`;
    const records = await unpack(batch);
    texts.push(records.map((record) => folded(record.description_html.replace(/<[^>]*>|&\w+;/g, (found) => entities[found] ?? " "))));
  }
  for (const job of jobs) job.description = texts[job.batch][job.position];
}

// The harvest

function drawTotals() {
  const open = jobs.filter(isOpen);
  const totals = [
    ["Open jobs", plain(open.length)],
    ["With pay", percent(open.filter(KINDS["With pay"]).length, open.length)],
  ];
  if (jobs.some((job) => job.status)) {
    totals.push(...["New", "Updated", "Closed"].map((kind) => [kind, plain(jobs.filter(KINDS[kind]).length)]));
  }
  $("totals").append(...totals.map(([name, figure]) => element("div", {}, element("dt", {}, name), element("dd", {}, figure))));
  $("written").textContent = `Written ${harvest.written_at.slice(0, 16).replace("T", " at ")} UTC`;
}

function drawVerdicts(boardsWithJobs) {
  const rank = (verdict) => OUTCOMES.indexOf(verdict.outcome);
  const verdicts = harvest.verdicts.sort((a, b) => rank(a) - rank(b) || collator.compare(a.board, b.board));
  $("boards").hidden = !verdicts.length;
  for (const outcome of OUTCOMES) {
    const count = verdicts.filter((verdict) => verdict.outcome === outcome).length;
    if (count) $("outcomes").append(tag(outcome, `${plain(count)} ${outcome}`));
  }
  for (const verdict of verdicts) {
    const { board, found, stated_total: stated, skipped } = verdict;
    const onclick = () => {
      $("board").value = board;
      applyFilters();
    };
    const name = boardsWithJobs.has(board) ? element("button", { onclick, title: "Show its jobs" }, board) : board;
    const read = stated === null || stated === found ? plain(found) : `${plain(found)} of ${plain(stated)}`;
    const figures = [read, ...[verdict.new, verdict.updated, verdict.closed].map((count) => plain(count))];
    const cause = joined([verdict.cause, skipped && `${counted(skipped, "row")} left out`]);
    $("verdicts").append(
      element(
        "tr",
        {},
        element("td", {}, name),
        element("td", {}, tag(verdict.outcome)),
        ...figures.map((figure) => element("td", { className: "number" }, figure)),
        element("td", { className: "quiet" }, cause, " ", verdict.outcome !== "complete" && link(verdict.url, "Visit")),
      ),
    );
  }
}

// Charts, of the open jobs that match the filters

function drawFields(open) {
  const used = new Set();
  const lines = harvest.fields.map((label, index) => {
    const counts = new Map(tally(open.map((job) => job.sources[index])));
    const parts = Object.keys(SOURCES).filter((source) => counts.has(source)).map((source) => [source, counts.get(source)]);
    for (const [source] of parts) used.add(source);
    return bar(label, parts, open.length, percent(open.length - (counts.get(null) ?? 0), open.length));
  });
  $("fields").replaceChildren(...lines);
  $("legend").replaceChildren(...Object.keys(SOURCES).filter((source) => used.has(source)).map(sourceKey));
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
  if (counts.has(first - 1)) bands.push([`under ${compact(first * step)}`, counts.get(first - 1)]);
  for (let index = first; index <= last; index++) {
    bands.push([`${compact(index * step)}–${compact((index + 1) * step)}`, counts.get(index) ?? 0]);
  }
  if (counts.has(last + 1)) bands.push([`${compact((last + 1) * step)} or more`, counts.get(last + 1)]);
  return bands;
}

function drawCounts(id, lines) {
  const most = Math.max(...lines.map(([, count]) => count));
  $(id).replaceChildren(...lines.map(([label, count]) => bar(label, [["", count]], most, plain(count))));
}

function drawPay(open) {
  const salaries = open.map((job) => job.salary).filter((salary) => salary && (salary.min > 0 || salary.max > 0));
  const comparable = salaries.filter((salary) => salary.currency && salary.period);
  const units = tally(comparable.map(payUnit));
  const chosen = $("pay-unit").value;
  $("pay-unit").replaceChildren(...units.map(([unit, count]) => new Option(`${unit} (${plain(count)})`, unit, false, unit === chosen)));
  $("pay-unit").hidden = !units.length;
  const figures = comparable
    .filter((salary) => payUnit(salary) === $("pay-unit").value)
    .map(({ min, max }) => ((min ?? max) + (max ?? min)) / 2)
    .sort((a, b) => a - b);
  drawCounts("pay", figures.length ? payBands(figures) : []);
  const median = (figures[(figures.length - 1) >> 1] + figures[figures.length >> 1]) / 2;
  const leftOut = salaries.length - comparable.length;
  const notes = [
    figures.length ? `Median ${plain(median)} ${$("pay-unit").value}. A range counts at its middle, or at its only bound.` : "No pay to chart.",
    leftOut && `Not charted, for want of a currency or period: ${plain(leftOut)}.`,
  ];
  $("pay-note").textContent = joined(notes, " ");
}

function drawCountries(open) {
  const countries = tally(open.flatMap((job) => job.countries));
  drawCounts("countries", countries.slice(0, TOP_COUNTRIES).map(([code, count]) => [countryName(code), count]));
  const others = countries.length - TOP_COUNTRIES;
  const unplaced = open.filter((job) => !job.countries.length).length;
  const notes = [
    countries.length ? "A job counts once in each of its countries." : "No country to chart.",
    others > 0 && `Countries not shown: ${others}.`,
    unplaced && `Jobs with no country: ${plain(unplaced)}.`,
  ];
  $("countries-note").textContent = joined(notes, " ");
}

// The list

let matches = [];

function jobLine(job, index) {
  const places = joined([job.places[0], job.places.length > 1 && `+${job.places.length - 1}`], " ");
  const status = job.status && job.status !== "unchanged" && tag(job.status);
  const button = element(
    "button",
    { type: "button", onclick: () => openJob(index) },
    span("", element("strong", { dir: "auto" }, job.title || job.id || "Untitled"), status),
    span("number", job.salary && payLabel(job.salary)),
    span("quiet", joined([job.company || job.board, places, job.workplace, spaced(job.employment_type ?? "")])),
    span("number quiet", joined([job.rejected && `${job.rejected} rejected`, job.posted_at?.slice(0, 10)])),
  );
  return element("li", {}, button);
}

function showMore() {
  const shown = $("jobs").children.length;
  $("jobs").append(...matches.slice(shown, shown + PAGE_SIZE).map((job, offset) => jobLine(job, shown + offset)));
  $("more").hidden = $("jobs").children.length === matches.length;
}

const focusJob = (index) => $("jobs").children[index]?.firstChild.focus();

async function applyFilters() {
  if ($("deep").checked) await (descriptionsRead ??= readDescriptions());
  const words = folded($("search").value).split(/\s+/).filter(Boolean);
  const [deep, board, country, kind] = [$("deep").checked, $("board").value, $("country").value, KINDS[$("kind").value]];
  matches = jobs.filter(
    (job) =>
      (!board || job.board === board) &&
      (!country || job.countries.includes(country)) &&
      (!kind || kind(job)) &&
      words.every((word) => job.searched.includes(word) || (deep && job.description.includes(word))),
  );
  const all = counted(jobs.length, "job");
  $("count").textContent = matches.length === jobs.length ? all : `${plain(matches.length)} of ${all}`;
  $("nothing").hidden = matches.length > 0;
  $("nothing").textContent = jobs.length ? "No job matches." : "This harvest gave no jobs.";
  $("jobs").replaceChildren();
  showMore();
  const open = matches.filter(isOpen);
  for (const draw of [drawFields, drawPay, drawCountries]) draw(open);
}

function applyOrder() {
  jobs.sort(ORDERS[$("order").value]);
  applyFilters();
}

// One job

const NOT_LISTED = new Set(["description_html", "provenance", "rejected", "url", "apply_url", "platform", "board", "opening_id", "id"]);
const VALUE_LABELS = { salary: payLabel, other_salaries: payLabel, locations: placeLabel, employment_type: spaced };
let opened = 0;

const quoted = ({ source = "", quote }) => quote && element("blockquote", { className: source }, quote);

function valueLines(name, value, provenance) {
  const evidence = provenance[name];
  const values = [value].flat();
  const labels = values.map(VALUE_LABELS[name] ?? asText);
  const shown = labels.length === 1 ? labels[0] : element("ul", {}, ...labels.map((label) => element("li", {}, label)));
  // A salary or a place carries its source's own words even when it came from a field, which has no quote.
  const quote = evidence?.quote ?? joined(values.map((each) => each?.text));
  // A part of a value may have a source of its own, under a key such as "salary.currency".
  const parts = Object.keys(provenance).filter((key) => key.startsWith(`${name}.`));
  return [
    element("dt", {}, spaced(name), evidence && sourceKey(evidence.source)),
    element("dd", { dir: "auto" }, shown, quoted({ ...evidence, quote })),
    ...parts.flatMap((key) => [
      element("dd", { className: "part" }, key.slice(name.length + 1), sourceKey(provenance[key].source)),
      element("dd", { dir: "auto" }, quoted(provenance[key])),
    ]),
  ];
}

function drawEvidence(record) {
  const filled = Object.entries(record).filter(([name, value]) => !NOT_LISTED.has(name) && value !== null && value.length !== 0);
  const rejected = (record.rejected ?? []).flatMap(({ field, value, reason }) => [
    element("dt", {}, spaced(field), tag("failed", spaced(reason))),
    element("dd", { dir: "auto" }, asText(value)),
  ]);
  $("evidence").replaceChildren(
    ...(rejected.length ? [element("h3", {}, "Rejected"), element("dl", {}, ...rejected)] : []),
    element("h3", {}, "Values and their sources"),
    element("dl", {}, ...filled.flatMap(([name, value]) => valueLines(name, value, record.provenance ?? {}))),
  );
}

async function openJob(index) {
  const job = matches[index];
  if (!job) return;
  opened = index;
  const record = (await unpack(job.batch))[job.position];
  if (opened !== index) return;
  $("job-title").textContent = job.title || "Untitled";
  const links = [link(record.url, "Posting"), link(record.apply_url, "Apply"), span("", job.id)];
  $("job-links").replaceChildren(...links.filter(Boolean));
  $("description").innerHTML = record.description_html || "<p class=quiet>No description.</p>";
  drawEvidence(record);
  $("previous").ariaDisabled = index === 0;
  $("next").ariaDisabled = index === matches.length - 1;
  if (!$("job").open) $("job").showModal();
  for (const pane of [$("description"), $("evidence"), $("evidence").parentNode]) pane.scrollTop = 0;
}

// Start

function fillMenus(boards) {
  const countries = [...new Set(jobs.flatMap((job) => job.countries))].map((code) => new Option(countryName(code), code));
  $("board").append(...[...boards].sort(collator.compare).map((board) => new Option(board, board)));
  $("country").append(...countries.sort((a, b) => collator.compare(a.text, b.text)));
  $("kind").append(...Object.keys(KINDS).filter((kind) => jobs.some(KINDS[kind])).map((kind) => new Option(kind, kind)));
}

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || (event.shiftKey && event.key !== "/")) return;
  const line = [...$("jobs").children].indexOf(event.target.closest("li"));
  const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if ($("job").open && across) openJob(opened + across);
  else if (line >= 0 && down) focusJob(line + down);
  else if (event.key === "/" && !$("job").open && event.target !== $("search")) $("search").focus();
  else return;
  event.preventDefault();
}

function listen() {
  document.onkeydown = onKey;
  $("filters").oninput = applyFilters;
  $("filters").onsubmit = (event) => event.preventDefault();
  $("filters").onreset = () => setTimeout(applyFilters); // the event comes before the fields are emptied
  $("order").onchange = applyOrder;
  $("pay-unit").onchange = () => drawPay(matches.filter(isOpen));
  $("more").onclick = () => {
    const shown = $("jobs").children.length;
    showMore();
    focusJob(shown);
  };
  $("previous").onclick = () => openJob(opened - 1);
  $("next").onclick = () => openJob(opened + 1);
  $("close").onclick = () => $("job").close();
  $("job").onclose = () => {
    while ($("jobs").children.length <= opened && !$("more").hidden) showMore();
    focusJob(opened);
  };
}

const boards = new Set(jobs.map((job) => job.board).filter(Boolean));
drawTotals();
drawVerdicts(boards);
fillMenus(boards);
listen();
applyOrder();
