// Shows a record as a listing or as text, and lets it be copied or saved.

import { $, element, saveFile } from "./dom.js";
import { FORMATS } from "./formats.js";
import { jobView } from "./job.js";
import { showProblem } from "./problems.js";
import { titleOf } from "./wording.js";
import { folded } from "./words.js";

let record;
let format;
let turn = 0;

// Beside the listing, the buttons give JSON.
async function showView(view) {
  const [wanted, ownTurn] = [FORMATS[view] ?? FORMATS.json, ++turn];
  try {
    const text = await wanted.text(record);
    if (ownTurn !== turn) return;
    $("text").textContent = text;
  } catch (problem) {
    return showProblem(problem);
  }
  format = wanted;
  $("problem").hidden = true;
  $("listing").hidden = view !== "listing";
  $("text").hidden = view === "listing";
  $("copy").textContent = `Copy ${format.name}`;
  for (const tab of $("views").children) tab.ariaPressed = tab.value === view;
}

export async function showResult(read) {
  record = read;
  $("listing").replaceChildren(jobView(record));
  await showView("listing");
  $("result").hidden = false;
  document.title = `${titleOf(record)} · jobspiders`;
  $("job-title").focus({ preventScroll: true });
}

// A page served over plain http, other than from this machine, has no `navigator.clipboard`.
function copyBySelecting(text) {
  const area = document.body.appendChild(element("textarea", { value: text, readOnly: true, className: "offstage" }));
  area.select();
  const isCopied = document.execCommand("copy");
  area.remove();
  $("copy").focus();
  return isCopied;
}

$("copy").onclick = async () => {
  const text = $("text").textContent;
  const isCopied =
    (await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    )) || copyBySelecting(text);
  $("copy").textContent = isCopied ? "Copied" : "Not allowed: use Download";
  setTimeout(() => ($("copy").textContent = `Copy ${format.name}`), 2000);
};
$("download").onclick = () => {
  const words = folded(titleOf(record)).match(/[\p{L}\p{N}]+/gu) ?? ["job"];
  saveFile(`${words.join("-").slice(0, 60)}.${format.suffix}`, format.type, [$("text").textContent]);
};
for (const tab of $("views").children) tab.onclick = () => showView(tab.value);
