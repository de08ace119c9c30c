"""How the adverts of every teaching board are read."""

from jobspiders.items import Profile

TEACHING = Profile(
    intro="The text below is an advert for a teaching job, posted by a school or by a recruiter on its behalf.",
    rules=(
        "A school is where the teaching is done. An agency, a consultancy or a talent service is a recruiter.",
        'A kind of school, such as "international school" or "public school", is not the name of one.',
        "Housing, flights, insurance and bonuses are benefits, never salary.",
    ),
    is_teaching=True,
    english_lists=True,
)
