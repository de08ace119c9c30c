// What the exporter wrote into the page: the harvest, a short row for each job, and the packed records.

import { folded } from "./words.js";

const blocks = (kind) => [...document.querySelectorAll(`script[data-kind=${kind}]`)];
const packedBatches = blocks("details");
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&#39;": "'", "&#x27;": "'" };

export const harvest = JSON.parse(blocks("harvest")[0].textContent);
export const jobs = blocks("rows").flatMap((block, batch) =>
  JSON.parse(block.textContent).map((job, position) => Object.assign(job, { batch, position })),
);
export const isOpen = (job) => job.status !== "closed";

// A job belongs to the harvest that read it, whose name need not be its own `platform:board`.
// A posting that was asked for alone has a verdict of its own, and two boards may list the same one.
const verdictNames = new Set(harvest.verdicts.map(({ board }) => board));
const alsoListedBy = new Map(Object.entries(harvest.also_listed_by));
for (const job of jobs) {
  const own = job.listed_by ?? [job.id, job.former_id].find((id) => verdictNames.has(id)) ?? job.board;
  job.boards = [...new Set([own, ...(alsoListedBy.get(job.id) ?? [])])].filter(Boolean);
  job.posted = Date.parse(job.posted_at) || 0;
}

// [value, count] pairs, the commonest first.
export function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

// The pay that holds in `country`, or the job's first.
export const payIn = (job, country) => job.pay.find((pay) => !country || pay.countries.includes(country));

// A {record, csv} for each job of a batch.
export function unpack(batch) {
  const binary = atob(packedBatches[batch].textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

// `pick(detail)` for each of `chosen`, in their order, with one batch unpacked at a time.
export async function fromDetails(chosen, pick, onProgress) {
  const picked = new Map();
  for (const [batch, members] of Map.groupBy(chosen, (job) => job.batch)) {
    onProgress(picked.size, chosen.length);
    const details = await unpack(batch);
    for (const job of members) picked.set(job, pick(details[job.position]));
  }
  return chosen.map((job) => picked.get(job));
}

export async function readDescriptions(onProgress) {
  const all = [...jobs];
  const text = ({ record }) =>
    (record.description_html ?? "").replace(/<[^>]*>|&#?\w+;/g, (found) => ENTITIES[found] ?? " ");
  const texts = await fromDetails(all, (detail) => folded(text(detail)), onProgress);
  all.forEach((job, index) => (job.description = texts[index]));
}
