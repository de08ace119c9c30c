// A record's values in words.

export const SOURCES = {
  api: "the platform's API",
  markup: "structured data in the page",
  selector: "an element of the page",
  text: "the advert's words",
  inferred: "other values",
  default: "your list of boards, or the site's profile",
  model: "a model's answer, checked against the advert",
  unrecorded: "a source that was not recorded",
};
const CHOICES = {
  onsite: "On site",
  full_time: "Full-time",
  part_time: "Part-time",
  entry: "Entry level",
  mid: "Mid level",
  secondary: "Secondary school",
  vocational: "Vocational training",
  bachelor: "Bachelor's degree",
  master: "Master's degree",
};
const PERIODS = { hour: "an hour", day: "a day", week: "a week", month: "a month", year: "a year" };
const countryNames = new Intl.DisplayNames("en", { type: "region" });
const languageNames = new Intl.DisplayNames("en", { type: "language" });
const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

export const plain = new Intl.NumberFormat("en", { maximumFractionDigits: 2 }).format;
export const counted = (count, noun) => `${plain(count)} ${noun}${count === 1 ? "" : "s"}`;
export const joined = (parts, separator = " · ") => parts.filter(Boolean).join(separator);
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const choiceLabel = (code) => code && (CHOICES[code] ?? capitalised(String(code).replaceAll("_", " ")));
export const countryName = (code) => (/^[A-Z]{2}$/.test(code) ? countryNames.of(code) : code);
export const languageName = (code) => (/^[a-z]{2,3}$/.test(code) ? languageNames.of(code) : code);
export const titleOf = (record) => record.display_title || record.title || "Untitled";
export const employerOf = (record) => record.company || record.school || record.recruiter;

export function anyLabel(value) {
  if (Array.isArray(value)) return value.map(anyLabel).join("; ");
  if (value === null || typeof value !== "object") return String(value);
  return joined(
    Object.entries(value).map(([name, part]) => part !== null && `${name}: ${anyLabel(part)}`),
    ", ",
  );
}

export function percent(part, whole) {
  if (!part) return "0%";
  if (part === whole) return "100%";
  const rounded = Math.round((100 * part) / whole);
  return rounded === 0 ? "<1%" : rounded === 100 ? ">99%" : `${rounded}%`;
}

// The day as the source gave it, whatever the reader's time zone.
export function dateLabel(text) {
  const day = Date.parse(String(text).slice(0, 10));
  return Number.isNaN(day) ? text : dates.format(day);
}

// One sum, or a range. If either bound has cents, both show them.
export function moneyLabel(currency, ...figures) {
  const digits = { minimumFractionDigits: figures.every(Number.isInteger) ? 0 : 2, maximumFractionDigits: 3 };
  const unit = /^[A-Z]{3}$/.test(currency) && { style: "currency", currency };
  return [...new Set(figures)].map(new Intl.NumberFormat("en", { ...digits, ...unit }).format).join(" – ");
}

function rangeLabel(min, max, currency, period) {
  if (!min && !max) return "";
  const bound = !max ? "From" : !min && "Up to";
  return joined([bound, moneyLabel(currency, ...[min, max].filter(Boolean)), PERIODS[period]], " ");
}

export function payLabel({ min, max, currency, period, basis }) {
  return joined([rangeLabel(min, max, currency, period), basis === "total" && "with commission or bonus"], ", ");
}

export function yearlyPayLabel({ yearly_min: min, yearly_max: max, currency }) {
  return rangeLabel(min && Math.round(min), max && Math.round(max), currency, "year");
}

export function placeLabel({ city, region, country, text }) {
  return joined([...new Set([city, region, countryName(country)])], ", ") || text;
}

export function areaLabel({ countries, regions, excluded, text }) {
  const allowed = [...countries.map(countryName), ...regions].join(", ");
  if (!allowed && !excluded.length) return text || "Anywhere";
  return joined([allowed || "Anywhere", excluded.map(countryName).join(", ")], ", but not ");
}

export function experienceLabel(years) {
  if (years === 0) return "None needed";
  return `${years < 1 ? counted(Math.round(years * 12), "month") : counted(years, "year")} or more`;
}
