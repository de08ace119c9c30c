// The top of the report: what it holds, and each board's verdict.

import { harvest, isOpen, jobs, tally } from "./data.js";
import { $, badge, button, element, link } from "./dom.js";
import { KINDS, NO_FILTERS, collator } from "./filters.js";
import { change } from "./state.js";
import { counted, dateLabel, joined, percent, plain } from "./wording.js";

const OUTCOMES = ["failed", "blocked", "gone", "partial", "empty", "complete"];

export function drawTotals() {
  const open = jobs.filter(isOpen);
  const totals = harvest.holds_changes
    ? [["Changes", plain(jobs.length)]]
    : [
        ["Open jobs", plain(open.length)],
        ["With pay", percent(open.filter(KINDS["With pay"]).length, open.length)],
      ];
  for (const kind of ["New", "Updated", "Closed"]) {
    const count = jobs.filter(KINDS[kind]).length;
    if (count || harvest.holds_changes) totals.push([kind, plain(count)]);
  }
  for (const [name, figure] of totals) {
    $("totals").append(element("div", {}, element("dt", {}, name), element("dd", {}, figure)));
  }
  if (harvest.holds_changes) document.title = $("title").textContent = "Report of changes";
  const written = `Written ${dateLabel(harvest.written_at)} at ${harvest.written_at.slice(11, 16)} UTC`;
  $("written").textContent = joined([
    harvest.holds_changes && "Only the jobs that changed, not all open jobs",
    written,
  ]);
}

function figureCell(label, figure) {
  const cell = element("td", { className: figure === "0" ? "number zero" : "number" }, figure);
  cell.dataset.label = label; // a phone shows no header row
  return cell;
}

function verdictRow(verdict, held) {
  const { board, found, stated_total: stated, skipped, outcome } = verdict;
  const showJobs = () => change({ ...NO_FILTERS, board, tab: "" });
  const read = stated === null || stated === found ? plain(found) : `${plain(found)} of ${plain(stated)}`;
  const cause = joined([verdict.cause, skipped && `${counted(skipped, "row")} left out`]);
  const visit = outcome !== "complete" && link(verdict.url, "Visit");
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, held ? button("link", showJobs, board) : board),
    element("td", {}, badge(outcome)),
    figureCell("read", read),
    ...["new", "updated", "closed"].map((name) => figureCell(name, plain(verdict[name]))),
    figureCell("here", plain(held)),
    element("td", { className: "cause" }, cause && `${cause} `, visit),
  );
}

export function drawVerdicts() {
  const rank = (verdict) => OUTCOMES.indexOf(verdict.outcome);
  const verdicts = harvest.verdicts.toSorted((a, b) => rank(a) - rank(b) || collator.compare(a.board, b.board));
  const held = new Map(tally(jobs.flatMap((job) => job.boards)));
  $("boards").hidden = $("boards-tab").hidden = !verdicts.length;
  for (const [outcome, members] of Map.groupBy(verdicts, (verdict) => verdict.outcome)) {
    $("outcomes").append(badge(outcome, `${plain(members.length)} ${outcome}`));
  }
  for (const verdict of verdicts) $("verdicts").append(verdictRow(verdict, held.get(verdict.board) ?? 0));
  const troubled = verdicts.filter((verdict) => rank(verdict) < OUTCOMES.indexOf("empty")).length;
  if (troubled) $("boards-tab").append(badge("bad", plain(troubled)));
}
