// How each key of the record is shown. A key that is not named here still shows, under "Record".

import {
  anyLabel,
  areaLabel,
  choiceLabel,
  dateLabel,
  experienceLabel,
  languageName,
  payLabel,
  placeLabel,
} from "./wording.js";

// `expected`: its absence is worth a look. `tags`: a list of names. `phrases`: a list in the advert's own words.
// `quiet`: its words are highlighted only when asked for.
export const FIELDS = {
  salary: { name: "Pay", label: payLabel, expected: true },
  other_salaries: { name: "Other pay ranges", label: payLabel },
  locations: { name: "Location", label: placeLabel, expected: true },
  workplace: { name: "Workplace", label: choiceLabel, expected: true },
  remote_area: { name: "Remote from", label: areaLabel },
  employment_type: { name: "Job type", label: choiceLabel, expected: true },
  seniority: { name: "Seniority", label: choiceLabel, expected: true },
  experience_years: { name: "Experience", label: experienceLabel, expected: true },
  education: { name: "Education", label: choiceLabel, expected: true },
  skills: { name: "Skills", tags: true, expected: true },
  visa_sponsorship: { name: "Visa sponsorship", label: (is) => (is ? "Offered" : "Not offered"), expected: true },
  title: { name: "Title", quiet: true, expected: true },
  company: { name: "Employer", expected: true },
  employer_type: { name: "Kind of employer", label: choiceLabel, quiet: true },
  school: { name: "School" },
  recruiter: { name: "Recruiter" },
  categories: { name: "Categories", tags: true, quiet: true, expected: true },
  department: { name: "Department" },
  requirements: { name: "Requirements", phrases: true, quiet: true, expected: true },
  benefits: { name: "Benefits", phrases: true, quiet: true, expected: true },
  language: { name: "Language", label: languageName, quiet: true },
  posted_at: { name: "Posted", label: dateLabel, expected: true },
  updated_at: { name: "Updated", label: dateLabel },
  expires_at: { name: "Closing date", label: dateLabel, expected: true },
};
const OTHER_NAMES = { id: "The page", description_text: "Description" };

export const fieldName = (key) => FIELDS[key]?.name ?? OTHER_NAMES[key] ?? choiceLabel(key);
export const isEmpty = (value) => value === null || value === undefined || value.length === 0;
export const labelsOf = (record, key) =>
  isEmpty(record[key]) ? [] : [record[key]].flat().map((value) => (FIELDS[key]?.label ?? anyLabel)(value));
