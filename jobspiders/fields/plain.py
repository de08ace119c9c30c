"""The plain fields, in the order in which they are read."""

from jobspiders.fields.categories import CATEGORIES
from jobspiders.fields.education import EDUCATION
from jobspiders.fields.employment import EMPLOYMENT_TYPE
from jobspiders.fields.experience import EXPERIENCE_YEARS
from jobspiders.fields.language import LANGUAGE
from jobspiders.fields.lists import BENEFITS, REQUIREMENTS
from jobspiders.fields.seniority import SENIORITY
from jobspiders.fields.skills import SKILLS
from jobspiders.fields.visa import VISA_SPONSORSHIP
from jobspiders.fields.workplace import WORKPLACE

FIELDS = (
    LANGUAGE,
    WORKPLACE,
    EMPLOYMENT_TYPE,
    CATEGORIES,
    SENIORITY,  # an internship's level follows from its type
    EXPERIENCE_YEARS,
    EDUCATION,
    SKILLS,
    VISA_SPONSORSHIP,
    REQUIREMENTS,
    BENEFITS,
)
