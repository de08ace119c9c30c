// The dialog that shows one job of the list.

import { unpack } from "./data.js";
import { $ } from "./dom.js";
import { jobView } from "./job.js";
import { focusJob, keyOf } from "./list.js";
import { change, stateOf } from "./state.js";
import { plain } from "./wording.js";

let neighbours = [];
let opened = -1;

// Opens the job that the address names, or closes the dialog if it names none.
export async function drawViewer(matches) {
  const [key, before] = [stateOf("job"), opened];
  neighbours = matches;
  opened = key ? matches.findIndex((job) => keyOf(job) === key) : -1;
  if (opened < 0) {
    $("viewer").close();
    if (before >= 0) focusJob(before);
    return;
  }
  const { batch, position } = matches[opened];
  const { record } = (await unpack(batch))[position];
  if (stateOf("job") !== key) return;
  $("sheet").replaceChildren(jobView(record));
  $("position").textContent = `${plain(opened + 1)} of ${plain(matches.length)}`;
  $("previous").ariaDisabled = opened === 0;
  $("next").ariaDisabled = opened === matches.length - 1;
  if (!$("viewer").open) $("viewer").showModal();
  $("sheet").scrollTop = 0;
  $("sheet").focus(); // so that Space and PageDown scroll it
}

function turn(step) {
  const job = neighbours[opened + step];
  if (job) change({ job: keyOf(job) });
}

$("previous").onclick = () => turn(-1);
$("next").onclick = () => turn(1);
$("close").onclick = () => $("viewer").close();
$("viewer").onclick = (event) => event.target === $("viewer") && $("viewer").close();
$("viewer").onclose = () => {
  if (!stateOf("job") || $("viewer").open) return;
  if (history.state?.isStep) history.back();
  else change({ job: "" });
};
$("viewer").onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey)) turn(step);
};
