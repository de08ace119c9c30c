// An invented advert, for a first try.

export const EXAMPLE = `# URGENT: SENIOR DATA ENGINEER (REQ-20417)

Company: Quillmoor Ceramics
Location: Portland, Maine

Our kilns send a million readings a day, and you will turn them into better pots.

This is a full-time, hybrid role, with two days a week at the works.

The salary range is $135,000 - $165,000 a year.

## What you bring

- 5+ years of experience building data pipelines
- Strong Python and SQL, and some dbt
- Experience running Snowflake on AWS
- A bachelor's degree in a technical field

## What we offer

- Health, dental and vision insurance
- 25 days of paid leave, and evening pottery classes

We offer visa sponsorship for this role.
`;
