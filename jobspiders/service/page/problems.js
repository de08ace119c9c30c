// Says what went wrong, and what to try.

import { hasToken } from "./api.js";
import { $ } from "./dom.js";
import { capitalised } from "./wording.js";

const PASTE_INSTEAD = "If the job opens in your own browser, copy its text and paste that here.";
const ABOUT_A_URL = {
  closed: ["This job has closed", "Look for a newer posting on the employer's careers page."],
  not_found: [
    "There is no job at that address",
    "Check that the whole URL was copied. The job may have been taken down.",
  ],
  list: ["That is a list of jobs", "Open one of them, and paste its own URL."],
  not_a_job: ["That page is not a job advert", `Paste the URL of the job's own page. ${PASTE_INSTEAD}`],
  blocked: ["The site would not let us in", PASTE_INSTEAD],
  refused: ["That address cannot be read", `Give a public http or https address. ${PASTE_INSTEAD}`],
  failed: ["The job could not be read", `Try again in a moment. ${PASTE_INSTEAD}`],
};
const ABOUT_CONTENT = {
  closed: ["This advert says that the job has closed", "Look for a newer one."],
  list: ["That is a list of jobs", "Give one advert at a time."],
  not_a_job: ["That does not read as a job advert", "Give the whole advert, with its title on the first line."],
  refused: ["That cannot be read", "Copy the advert's text and paste it here, or save it as PDF or DOCX."],
  failed: ["The advert could not be read", "Copy its text and paste that here."],
  bad_file: ["That file cannot be read", "Choose one PDF, Word, HTML, Markdown or text file."],
};
const ABOUT_THE_SERVICE = {
  nothing: ["There is nothing to read yet", "Paste a job's URL or its text, or choose a file."],
  too_large: ["That is too large", "Give the advert alone, or paste its text."],
  busy: ["The service is busy", "Try again in a few seconds."],
  forbidden: [
    "The service does not answer at this address",
    "Open it as localhost, or start it with JOBSPIDERS_TOKEN set.",
  ],
  unreachable: ["The service did not answer", "Check your connection and that it is still running, then try again."],
};

function wordsFor({ kind, message }, isContent) {
  if (kind === "unauthorized") {
    const title = hasToken() ? "That token was not accepted" : "This service needs a token";
    return [title, "Ask whoever runs it. The token is kept until you close this tab."];
  }
  const own = isContent ? ABOUT_CONTENT : ABOUT_A_URL;
  return [...(ABOUT_THE_SERVICE[kind] ?? own[kind] ?? own.failed), message];
}

export function showProblem(problem, isContent = false) {
  const [title, advice, cause = ""] = wordsFor(problem, isContent);
  $("problem").hidden = false;
  $("problem-title").textContent = title;
  $("problem-cause").textContent = cause.replace(/^[a-z]+(?= )/, capitalised); // a URL or a file's name keeps its case
  $("problem-advice").textContent = advice;
  $("token-form").hidden = problem.kind !== "unauthorized";
  if (problem.kind === "unauthorized") $("token").focus();
}
