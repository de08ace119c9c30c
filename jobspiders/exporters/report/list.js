// The jobs that match, a page at a time.

import { harvest, isOpen, jobs, payIn } from "./data.js";
import { $, badge, button, element, span } from "./dom.js";
import { change, stateOf } from "./state.js";
import { choiceLabel, counted, dateLabel, joined, payLabel, placeLabel, plain } from "./wording.js";

const PAGE_SIZE = 50;
const FURTHEST_JUMP = 500; // lines to add at once, to reach a job that was open
let listed = [];

// A job's place in the file names it in the address, since its id may have been left out.
export const keyOf = (job) => `${job.batch}.${job.position}`;

function jobLine(job) {
  const country = stateOf("country");
  const place = job.places.find((each) => each.country === country) ?? job.places[0];
  const places = place && joined([placeLabel(place), job.places.length > 1 && `+${job.places.length - 1}`], " ");
  const pay = payIn(job, country);
  const badges = [
    job.status && job.status !== "unchanged" && badge(job.status),
    job.duplicate_of && badge("duplicate"),
    job.doubts && badge("warn", `${job.doubts} to check`),
  ];
  const about = [job.company || job.board, places, choiceLabel(job.workplace), choiceLabel(job.employment_type)];
  const line = button(
    "",
    () => change({ job: keyOf(job) }, true),
    span("title", element("strong", { dir: "auto" }, job.title || job.id || "Untitled"), ...badges),
    span("sum", pay && payLabel(pay)),
    span("about", joined(about)),
    span("day", job.posted_at && dateLabel(job.posted_at)),
  );
  return element("li", {}, line);
}

function showMore() {
  const shown = $("jobs").children.length;
  $("jobs").append(...listed.slice(shown, shown + PAGE_SIZE).map(jobLine));
  $("more").hidden = $("jobs").children.length === listed.length;
}

export function focusJob(index) {
  if (index > $("jobs").children.length + FURTHEST_JUMP) return $("count").focus();
  while ($("jobs").children.length <= index && !$("more").hidden) showMore();
  $("jobs").children[index]?.firstChild.focus();
}

function remarkOn(matches, unfinishedWord) {
  if (!jobs.length) return harvest.holds_changes ? "Nothing has changed." : "This report holds no jobs.";
  if (!matches.length)
    return stateOf("q") && !stateOf("deep") ? "No job matches. Try “Descriptions too”." : "No job matches.";
  return unfinishedWord ? `No job has the word “${unfinishedWord}”. These have a word that starts with it.` : "";
}

export function drawList(matches, unfinishedWord) {
  listed = matches;
  const all = counted(jobs.length, harvest.holds_changes ? "change" : "job");
  const closed = matches.length - matches.filter(isOpen).length;
  const count = matches.length === jobs.length ? all : `${plain(matches.length)} of ${all}`;
  $("count").textContent = joined([count, closed && `${plain(closed)} closed`], ", ");
  $("remark").textContent = remarkOn(matches, unfinishedWord);
  $("jobs").replaceChildren();
  showMore();
}

$("more").onclick = () => focusJob($("jobs").children.length);
$("jobs").onkeydown = (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  focusJob([...$("jobs").children].indexOf(event.target.closest("li")) + step);
};
