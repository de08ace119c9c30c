// The form: takes a URL, text or a file, and has it read.

import { Problem, keepToken, readJob } from "./api.js";
import { $ } from "./dom.js";
import { EXAMPLE } from "./example.js";
import { showProblem } from "./problems.js";
import { showResult } from "./result.js";

const ONE_ADDRESS = /^(https?:\/\/.*|[^\s.:/]+[.:/]\S+)$/i;
const HAS_STRUCTURE = /<(h[1-6]|li)[\s>]/i;

let file;
let copied; // the text last pasted over the whole box, and the HTML that came with it
let reading;

const typed = () => $("box").value.trim();
const sameWords = (a, b) => a.replace(/\s+/g, "") === b.replace(/\s+/g, "");
const holdsAddress = () => !file && ONE_ADDRESS.test(typed());

function drawForm() {
  $("box").hidden = Boolean(file);
  $("chosen").hidden = !file;
  $("file-name").textContent = file?.name ?? "";
  const holdsText = !file && !holdsAddress() && /\s/.test(typed());
  $("form").classList.toggle("holds-text", holdsText);
  $("address").hidden = !(file || holdsText);
}

// Another advert must not take the last one's address.
function replaceInput(newFile, text = "") {
  [file, $("box").value, $("address").value] = [newFile, text, ""];
  $("form").classList.remove("is-read");
  drawForm();
}

function whatWasGiven() {
  if (holdsAddress()) return { url: typed() };
  const url = (!$("address").hidden && $("address").value.trim()) || undefined;
  if (file) return { url, file };
  const html = copied && sameWords(copied.text, typed()) ? copied.html : undefined;
  const firstLine = typed().match(/^https?:\/\/\S+(?=\s*\n)/i)?.[0];
  return { url: url ?? firstLine, content: typed().slice(firstLine?.length).trim(), html };
}

function setBusy(isBusy) {
  $("status").textContent = isBusy ? "Reading…" : "";
  document.body.classList.toggle("busy", isBusy);
}

async function read() {
  if (!file && !typed()) return showProblem(new Problem("nothing"));
  reading?.abort();
  const { signal } = (reading = new AbortController());
  const given = whatWasGiven();
  $("problem").hidden = $("result").hidden = true;
  document.title = "jobspiders";
  setBusy(true);
  try {
    await showResult(await readJob(given, signal));
    $("form").classList.add("is-read");
    $("box").scrollTo(0, 0);
  } catch (problem) {
    if (!signal.aborted) showProblem(problem, Boolean(given.file || given.content));
  }
  if (!signal.aborted) setBusy(false);
}

function readFile(files) {
  if (files.length > 1) return showProblem(new Problem("bad_file", `${files.length} files were given at once`), true);
  replaceInput(files[0]);
  read();
}

function listenToTheBox() {
  $("box").oninput = drawForm;
  $("box").onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || event.shiftKey) return;
    if (!(holdsAddress() || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    read();
  };
  // What has been read makes way for the next paste.
  $("box").onfocus = () => {
    if ($("form").classList.contains("is-read")) $("box").select();
    $("form").classList.remove("is-read");
  };
}

// A paste outside the form's fields, or over the whole box, is a new advert. Text copied from a page brings its
// headings and lists along.
function onPaste(event) {
  const { clipboardData: data, target } = event;
  const field = target.closest?.("input, textarea");
  if (field && (field !== $("box") || field.selectionEnd - field.selectionStart < field.value.length)) return;
  const [text, html] = [data.getData("text/plain"), data.getData("text/html")];
  if (data.files.length && !html) {
    event.preventDefault();
    return readFile(data.files);
  }
  copied = HAS_STRUCTURE.test(html) ? { text, html } : null;
  $("address").value = "";
  if (field) return;
  event.preventDefault();
  replaceInput(null, text);
  $("box").focus();
}

function listenForDrops() {
  const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
  document.ondragover = (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = (event) => event.relatedTarget || document.body.classList.remove("dropping");
  document.ondrop = (event) => {
    document.body.classList.remove("dropping");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    readFile(event.dataTransfer.files);
  };
}

$("form").onsubmit = (event) => {
  event.preventDefault();
  read();
};
$("token-form").onsubmit = (event) => {
  event.preventDefault();
  keepToken($("token").value.trim());
  $("token").value = "";
  read();
};
$("choose").onclick = () => $("file").click();
$("file").onchange = () => {
  if ($("file").files.length) readFile($("file").files);
  $("file").value = ""; // or choosing the same file again would be no change
};
$("remove").onclick = () => {
  replaceInput(null);
  $("box").focus();
};
$("example").onclick = () => {
  replaceInput(null, EXAMPLE);
  read();
};
document.onpaste = onPaste;
listenToTheBox();
listenForDrops();
drawForm();
