// Which jobs match the search and the filters, and in what order.

import { jobs } from "./data.js";
import { stateOf } from "./state.js";
import { choiceLabel, countryName, joined } from "./wording.js";
import { folded, termTest } from "./words.js";

const one = (value) => (value ? [value] : []);
export const FACETS = {
  board: { values: (job) => job.boards, label: String },
  country: { values: (job) => job.countries, label: countryName },
  workplace: { values: (job) => one(job.workplace), label: choiceLabel },
  seniority: { values: (job) => one(job.seniority), label: choiceLabel },
  category: { values: (job) => job.categories, label: String },
  skill: { values: (job) => job.skills, label: String },
};
export const KINDS = {
  "With pay": (job) => job.pay.length,
  "Without pay": (job) => !job.pay.length,
  New: (job) => job.status === "new",
  Updated: (job) => job.status === "updated",
  Closed: (job) => job.status === "closed",
  "Visa sponsored": (job) => job.visa_sponsorship,
  Duplicates: (job) => job.duplicate_of,
  "With a value to check": (job) => job.doubts,
  "With a model's value": (job) => job.sources.includes("model"),
  "With a rejected value": (job) => job.rejected,
};
export const FILTER_NAMES = ["q", "deep", "kind", ...Object.keys(FACETS)];
export const NO_FILTERS = Object.fromEntries(FILTER_NAMES.map((name) => [name, ""]));

export const collator = new Intl.Collator("en", { numeric: true });
const byText = (name) => (a, b) => !a[name] - !b[name] || collator.compare(a[name], b[name]);
const ORDERS = { "": (a, b) => b.posted - a.posted, title: byText("title"), company: byText("company") };
let sortedBy;

const NICKNAMES = { US: "US\nUSA", GB: "UK\nGreat Britain", AE: "UAE", CZ: "Czech Republic", TR: "Turkey" };
const namesByCountry = new Map();

// In English, in the country's own language, and as people shorten it.
function namesOfCountry(code) {
  if (!namesByCountry.has(code) && /^[A-Z]{2}$/.test(code)) {
    const { language } = new Intl.Locale(`und-${code}`).maximize();
    const own = new Intl.DisplayNames([language, "en"], { type: "region" }).of(code);
    namesByCountry.set(code, joined([countryName(code), own, NICKNAMES[code]], "\n"));
  }
  return namesByCountry.get(code);
}

function searchedText(job) {
  const choices = [job.workplace, job.employment_type, job.seniority].map(choiceLabel);
  const places = job.places.flatMap(({ city, region, text }) => [city, region, text]);
  const topics = [...job.categories, ...job.skills, ...job.other_words];
  return folded(
    joined([job.title, job.company, ...choices, ...places, ...job.countries.map(namesOfCountry), ...topics], "\n"),
  );
}

// Every term must be there, and one in quotes is a phrase. A whole id finds its job.
function search(candidates, query, mayBeUnfinished) {
  const terms = query.match(/["“”][^"“”]+["“”]?|[^\s"“”]+/g) ?? [];
  const tests = terms
    .map((term, index) => termTest(term, mayBeUnfinished && index === terms.length - 1))
    .filter(Boolean);
  const isDeep = stateOf("deep");
  const holds = (job, test) => test((job.searched ??= searchedText(job))) || (isDeep && test(job.description));
  return candidates.filter((job) => job.id === query || tests.every((test) => holds(job, test)));
}

// While no job has the last word whole, it counts as still being typed.
export function matchingJobs() {
  const order = ORDERS[stateOf("order")] ?? ORDERS[""];
  if (sortedBy !== order) jobs.sort((sortedBy = order));
  const kind = KINDS[stateOf("kind")];
  let candidates = kind ? jobs.filter(kind) : [...jobs];
  for (const [name, { values }] of Object.entries(FACETS)) {
    const wanted = stateOf(name);
    if (wanted) candidates = candidates.filter((job) => values(job).includes(wanted));
  }
  const query = stateOf("q").trim();
  const whole = search(candidates, query, false);
  if (whole.length || !/\p{L}{3}$/u.test(stateOf("q"))) return { matches: whole };
  return { matches: search(candidates, query, true), unfinishedWord: query.split(/\s+/).at(-1) };
}
