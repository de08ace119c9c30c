// Calls to the service. The token is kept for as long as the tab is open.

export class Problem extends Error {
  constructor(kind, detail = "") {
    super(detail);
    this.kind = kind;
  }
}

export const hasToken = () => Boolean(sessionStorage.getItem("token"));
export const keepToken = (token) => sessionStorage.setItem("token", token);

async function post(path, body, type, signal) {
  const headers = { "Content-Type": type };
  if (hasToken()) {
    const bytes = new TextEncoder().encode(sessionStorage.getItem("token")); // a header holds bytes, not letters
    headers.Authorization = `Bearer ${String.fromCharCode(...bytes)}`;
  }
  let response, text;
  try {
    response = await fetch(path, { method: "POST", headers, body, signal });
    text = await response.text();
  } catch {
    throw new Problem("unreachable");
  }
  if (response.ok) return text;
  if (response.headers.get("Content-Type")?.startsWith("application/problem+json")) {
    const { kind, detail } = JSON.parse(text);
    throw new Problem(kind, detail);
  }
  throw new Problem(
    response.status === 413 ? "too_large" : "unreachable",
    `a server in between answered HTTP ${response.status}`,
  );
}

async function postFile(file, url, signal) {
  if (!file.size) throw new Problem("bad_file", `${file.name} is empty`);
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Problem("bad_file", `${file.name} is a folder, or has changed since it was chosen`);
    });
  const type = file.type && file.type !== "application/json" ? file.type : "application/octet-stream";
  return post(url ? `v1/parse?${new URLSearchParams({ url })}` : "v1/parse", file, type, signal);
}

// The record for a `url`, or for a `file` or `content` with or without one. `html` is the content with its formatting.
export async function readJob({ url, content, html, file }, signal) {
  if (file) return JSON.parse(await postFile(file, url, signal));
  try {
    return JSON.parse(
      await post("v1/parse", JSON.stringify({ url, content: html ?? content }), "application/json", signal),
    );
  } catch (error) {
    if (html && ["not_a_job", "list", "too_large"].includes(error.kind)) return readJob({ url, content }, signal);
    throw error;
  }
}

export const markupOf = (record) => post("v1/markup", JSON.stringify(record), "application/json");
