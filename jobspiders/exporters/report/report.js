// Starts the report, and keeps it in step with the address.

import { drawTotals, drawVerdicts } from "./boards.js";
import { drawCharts } from "./charts.js";
import { fromDetails, harvest, isOpen, jobs, readDescriptions } from "./data.js";
import { $, button, saveFile } from "./dom.js";
import { FACETS, FILTER_NAMES, KINDS, NO_FILTERS, collator, matchingJobs } from "./filters.js";
import { drawList } from "./list.js";
import { change, stateOf, watchState } from "./state.js";
import { drawViewer } from "./viewer.js";
import { percent } from "./wording.js";

const MENUS = ["board", "country", "kind", "order"];
const TYPING_PAUSE = 120; // ms; Safari also limits how often the address may change

let matching = [];
let drawnFor;
let descriptionsRead;
let typing;

function fillMenus() {
  for (const name of ["board", "country"]) {
    const { values, label } = FACETS[name];
    const options = [...new Set(jobs.flatMap(values))].map((value) => new Option(label(value), value));
    for (const option of options.sort((a, b) => collator.compare(a.text, b.text))) $(name).append(option);
  }
  $("kind").append(
    ...Object.keys(KINDS)
      .filter((kind) => jobs.some(KINDS[kind]))
      .map((kind) => new Option(kind, kind)),
  );
}

function drawControls() {
  if (!typing) $("search").value = stateOf("q");
  $("deep").checked = Boolean(stateOf("deep"));
  for (const name of MENUS) $(name).value = stateOf(name);
  const chips = Object.keys(FACETS)
    .filter((name) => stateOf(name) && !MENUS.includes(name))
    .map((name) => {
      const label = FACETS[name].label(stateOf(name));
      return Object.assign(
        button("chip", () => change({ [name]: "" }), label),
        { ariaLabel: `Remove the filter ${label}` },
      );
    });
  $("chips").replaceChildren(...chips);
  $("clear").hidden = !FILTER_NAMES.some(stateOf);
  const shownTab = stateOf("tab") || "jobs";
  if (document.body.dataset.tab !== shownTab) scrollTo(0, 0);
  document.body.dataset.tab = shownTab;
  for (const tab of $("tabs").children) tab.ariaPressed = tab.value === stateOf("tab");
}

async function draw() {
  drawControls();
  if (stateOf("deep")) {
    const showProgress = (done, all) => ($("count").textContent = `Reading descriptions… ${percent(done, all)}`);
    await (descriptionsRead ??= readDescriptions(showProgress));
  }
  const wanted = JSON.stringify([...FILTER_NAMES, "order"].map(stateOf));
  if (wanted !== drawnFor) {
    const { matches, unfinishedWord } = matchingJobs();
    [matching, drawnFor] = [matches, wanted];
    drawList(matches, unfinishedWord);
    drawCharts(matches.filter(isOpen));
    $("download").disabled = !matches.length;
  }
  await drawViewer(matching);
}

// The exporter wrote each job's line as it writes a CSV feed, so a formula is already disarmed.
async function downloadRows() {
  const label = $("download").textContent;
  $("download").disabled = true;
  const lines = await fromDetails(
    matching,
    ({ csv }) => csv,
    (done, all) => ($("download").textContent = percent(done, all)),
  );
  saveFile("jobs.csv", "text/csv", [harvest.csv_header, ...lines]);
  Object.assign($("download"), { textContent: label, disabled: false });
}

function listen() {
  $("search").oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      typing = null;
      change({ q: $("search").value });
    }, TYPING_PAUSE);
  };
  $("deep").onchange = () => change({ deep: $("deep").checked && "1" });
  for (const name of MENUS) $(name).onchange = () => change({ [name]: $(name).value });
  $("currency").onchange = () => {
    change({ currency: $("currency").value });
    drawCharts(matching.filter(isOpen));
  };
  $("filters").onsubmit = (event) => event.preventDefault();
  $("clear").onclick = () => {
    $("search").value = "";
    change(NO_FILTERS);
    $("count").focus();
  };
  for (const tab of $("tabs").children) tab.onclick = () => change({ tab: tab.value });
  $("download").onclick = downloadRows;
  $("skip").onclick = () => $("search").focus();
  document.onkeydown = (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || $("viewer").open || event.target === $("search")) return;
    event.preventDefault();
    $("search").focus();
  };
}

drawTotals();
drawVerdicts();
fillMenus();
listen();
watchState(draw);
