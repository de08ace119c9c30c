// A record as text to take away.

import { markupOf } from "./api.js";
import { fieldName, labelsOf } from "./fields.js";
import { joined, titleOf } from "./wording.js";

const MARKDOWN_FACTS = [
  "company",
  "locations",
  "workplace",
  "remote_area",
  "employment_type",
  "salary",
  "other_salaries",
  "seniority",
  "experience_years",
  "education",
  "skills",
  "visa_sponsorship",
  "posted_at",
  "expires_at",
];

const escaped = (text) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&~]|#$/g, "\\$&");

function markdownOf(record) {
  const facts = MARKDOWN_FACTS.map((key) => {
    const labels = labelsOf(record, key);
    return labels.length && `- **${fieldName(key)}:** ${escaped(labels.join("; "))}`;
  });
  const address = record.apply_url || record.url;
  const apply = address && `[Apply](<${address.replace(/[<>\\\s]/g, encodeURIComponent)}>)`;
  const blocks = [`# ${escaped(titleOf(record))}`, joined(facts, "\n"), record.description_markdown, apply];
  return `${joined(blocks, "\n\n")}\n`;
}

export const FORMATS = {
  json: {
    name: "JSON",
    suffix: "json",
    type: "application/json",
    text: (record) => `${JSON.stringify(record, null, 2)}\n`,
  },
  markup: {
    name: "markup",
    suffix: "html",
    type: "text/html",
    text: async (record) => `<script type="application/ld+json">\n${await markupOf(record)}\n</script>\n`,
  },
  markdown: { name: "Markdown", suffix: "md", type: "text/markdown", text: markdownOf },
};
