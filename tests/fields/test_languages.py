"""One whole advert in each language, through every plain field."""

import pytest

from tests.adverts import job_from

KEYS = ("workplace", "employment_type", "seniority", "experience_years", "education")
ADVERTS = {
    "de": (
        "Senior Buchhalter (m/w/d)",
        "Wir suchen dich ab sofort unbefristet in Vollzeit für unser Team.\nDas bringst du mit\n"
        "• Abgeschlossene kaufmännische Ausbildung\n• Mindestens 3 Jahre Berufserfahrung mit DATEV\n"
        "Darauf kannst du dich freuen\n• Zwei Tage pro Woche mobiles Arbeiten\n• 30 Tage Urlaub",
        ("hybrid", "full_time", "senior", 3, "vocational", "Finance and Accounting", "DATEV"),
    ),
    "fr": (
        "Chef d'équipe cariste H/F",
        "Nous vous proposons un CDD de six mois, en présentiel.\nLieu du poste : En présentiel\nProfil recherché :\n"
        "- Vous êtes titulaire d'un Bac Pro et du CACES\n- Vous justifiez d'une expérience de deux ans minimum\n"
        "Avantages :\n- Tickets restaurant\n- Mutuelle",
        ("onsite", "temporary", "lead", 2, "vocational", "Logistics and Transport", "CACES"),
    ),
    "es": (
        "Enfermera junior",
        "Buscamos una persona para nuestra clínica, a media jornada y en modalidad presencial.\nRequisitos:\n"
        "• Grado en Enfermería y carnet de conducir\n• Experiencia mínima de un año en un puesto similar\n"
        "Qué ofrecemos:\n• Seguro médico\n• Formación continua",
        ("onsite", "part_time", "entry", 1, "bachelor", "Healthcare", "Driver's license"),
    ),
    "pt": (
        "Desenvolvedor Pleno",
        "Esta é uma vaga 100% remota, em tempo integral, no nosso time de pagamentos.\nO que esperamos de você:\n"
        "• Ensino superior completo\n• Pelo menos 4 anos de experiência no desenvolvimento com Java\n"
        "Benefícios:\n• Vale refeição\n• Plano de saúde",
        ("remote", "full_time", "mid", 4, "bachelor", "Software Engineering", "Java"),
    ),
    "it": (
        "Saldatore senior",
        "Per azienda cliente cerchiamo una persona da inserire con contratto a tempo determinato.\n"
        "Modalità di lavoro: in sede\nRequisiti richiesti:\n• Diploma di scuola superiore\n"
        "• Esperienza di almeno 5 anni nella saldatura TIG\nCosa offriamo:\n• Buoni pasto\n• Mensa aziendale",
        ("onsite", "temporary", "senior", 5, "secondary", "Construction and Trades", "TIG welding"),
    ),
    "nl": (
        "Medior Boekhouder",
        "Voor ons kantoor zoeken wij een collega voor 38 uur per week, waarbij je hybride kunt werken.\n"
        "Wat breng je mee?\n• Een afgeronde hbo-opleiding\n• Minimaal 3 jaar werkervaring met Exact Online\n"
        "Wat bieden wij?\n• 27 vakantiedagen\n• Een goed pensioen",
        ("hybrid", "full_time", "mid", 3, "bachelor", "Finance and Accounting", "Exact Online"),
    ),
    "sv": (
        "Senior systemutvecklare",
        "Tjänsten är på heltid och du kan arbeta på distans två dagar i veckan.\nVi söker dig som har\n"
        "• Högskoleutbildning inom data\n• Minst fem års erfarenhet av utveckling i C#\n"
        "Vi erbjuder\n• Friskvårdsbidrag\n• Sex veckors semester",
        ("hybrid", "full_time", "senior", 5, "bachelor", "Software Engineering", "C#"),
    ),
    "da": (
        "Afdelingsleder til lager",
        "Stillingen er på fuld tid, og der er mulighed for hjemmearbejde om fredagen.\nVi forventer, at du\n"
        "• Har en relevant erhvervsuddannelse\n• Har mindst 2 års erfaring med ledelse og kørekort\n"
        "Vi tilbyder\n• Pensionsordning\n• Sundhedsforsikring og gode kolleger",
        ("hybrid", "full_time", "manager", 2, "vocational", "Logistics and Transport", "Driver's license"),
    ),
    "no": (
        "Sykepleier i vikariat",
        "Vi søker etter en ny kollega til avdelingen vår fra høsten av.\nKvalifikasjoner\n"
        "• Bachelor i sykepleie og førerkort\n• Minimum tre års erfaring fra sykehus\n"
        "Vi tilbyr\n• God pensjonsordning\n• Et hyggelig arbeidsmiljø",
        (None, "temporary", None, 3, "bachelor", "Healthcare", "Driver's license"),
    ),
    "fi": (
        "Senior ohjelmistokehittäjä",
        "Työ on vakituinen ja kokoaikainen, ja meillä tehdään hybridityötä.\nOdotamme sinulta\n"
        "• Soveltuva korkeakoulututkinto\n• Vähintään 4 vuoden kokemus Python-kehityksestä\n"
        "Tarjoamme\n• Lounasedun\n• Kattavan työterveyshuollon",
        ("hybrid", "full_time", "senior", 4, "bachelor", "Software Engineering", "Python"),
    ),
    "pl": (
        "Starszy księgowy",
        "Szukamy osoby na pełny etat. Praca w trybie hybrydowym.\nNasze wymagania\n"
        "• Wykształcenie wyższe ekonomiczne\n• Minimum 3-letnie doświadczenie w pracy z SAP\n"
        "To oferujemy\n• Prywatna opieka medyczna\n• Karta sportowa",
        ("hybrid", "full_time", "senior", 3, "bachelor", "Finance and Accounting", "SAP"),
    ),
    "ru": (
        "Ведущий бухгалтер",
        "Полная занятость, удалённая работа из любого города.\nТребования:\n• Высшее экономическое образование\n"
        "• Опыт работы в 1С не менее трёх лет\nУсловия:\n• Оформление по ТК РФ\n• ДМС после испытательного срока",
        ("remote", "full_time", "senior", 3, "bachelor", "Finance and Accounting", "1C"),
    ),
    "zh": (
        "高级后端工程师",
        "本岗位为全职，支持远程办公。\n任职要求：\n1、计算机相关专业本科及以上学历，硕士优先；\n2、5年以上Java开发经验。\n"
        "福利待遇：\n1、五险一金\n2、带薪年假",
        ("remote", "full_time", "senior", 5, "bachelor", "Software Engineering", "Java"),
    ),
    "ja": (
        "シニアデザイナー",
        "【雇用形態】正社員\n週2日出社のハイブリッド勤務です。\n【応募資格】\n・大卒以上の方\n・Figmaを使った実務経験3年以上\n"
        "【福利厚生】\n・社会保険完備\n・交通費支給",
        ("hybrid", "full_time", "senior", 3, "bachelor", "Design", "Figma"),
    ),
}


@pytest.mark.parametrize("language", ADVERTS)
def test_a_whole_advert(language):
    title, text, expected = ADVERTS[language]
    job = job_from(text, title)
    assert (*(getattr(job, key) for key in KEYS), *job.categories, *job.skills) == expected
    assert (job.language, len(job.requirements), len(job.benefits)) == (language, 2, 2)
