"""What ties a sum to the job, what it includes, and what it comes to in a year."""

import pytest

from jobspiders.items import Pay, Place
from tests.pipelines.stages import pay, read


def job(text, place="US", **values):
    html = text if text.startswith("<") else "".join(f"<p>{line}</p>" for line in text.split("\n"))
    return read(html, places=[Place(place)] if place else [], **values)


def table(*rows):
    return "<table>" + "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows) + "</table>"


@pytest.mark.parametrize(
    ("place", "text"),
    [
        ("US", "You will draw up rotas for staff paid $17-$21 per hour."),
        ("US", "You will lead a crew of pickers earning $19 an hour."),
        ("US", "If you make under $40,000 a year, read on."),
        ("US", "Do you want to earn $90,000 a year?"),
        ("US", "Our best reps earn $180,000 a year."),
        ("US", "Some of your colleagues made $140,000 last year."),
        ("US", "You will process payroll for employees with a salary of up to $70,000."),
        ("US", "The average salary of our graduates is $85,000."),
        ("US", "You will oversee ten fitters, each paid $26/hour."),
        ("US", "Welders in this county typically earn $38 an hour."),
        ("US", "Our founder's salary is capped at $120,000."),
        ("US", "The visa requires a salary of $62,000."),
        ("Australia", "Lift your take home pay by $14,900 annually."),
        ("Poland", "Bon wakacyjny 2 400 zł brutto"),
        ("China", "客户年收入60万以上"),
        ("US", "Our rates are $150 per hour."),
        ("US", "You could earn $200,000 in your first year."),
        ("US", "Typical order: $40,000 a year"),
        ("US", "<h2>Responsibilities</h2><ul><li>Approve offers to engineers at a salary of $150,000</li></ul>"),
        ("US", "<h2>Responsibilities</h2><ul><li>Book temporary crews that work at $24 per hour</li></ul>"),
        ("US", "Pay: 60¢ per mile"),
        ("UK", "We place locums into roles paying £400 a day."),
        ("Hungary", "Étkezési keret: évi bruttó 480 000 Ft"),
        ("Germany", "Unsere Kunden verdienen 90.000 € im Jahr."),
        ("Germany", "Du betreust Familien mit einem Einkommen von 30.000 € im Jahr."),
        ("France", "Nos meilleurs commerciaux gagnent 80 000 € par an."),
        ("Spain", "Asesorarás a clientes con un salario de 60.000 € anuales."),
        ("Brazil", "Nossos alunos ganham R$ 8.000 por mês."),
        ("Russia", "Лучшие сотрудники зарабатывают 200 000 рублей в месяц."),
        ("Japan", "30代で年収800万円に届いた人もいます。"),
        (None, "الراتب 640.000"),
    ],
)
def test_a_sum_that_nothing_ties_to_the_job_is_not_its_pay(place, text):
    assert pay(job(text, place)) is None


@pytest.mark.parametrize(
    ("place", "text", "expected"),
    [
        ("US", "You will earn $64,000.", (64_000, 64_000, "USD", "year")),
        ("US", "Quillon pays $21 an hour.", (21, 21, "USD", "hour")),
        ("US", "In Ohio the range is $81,000 - $97,000.", (81_000, 97_000, "USD", "year")),
        ("US", "Team members earn $19 an hour.", (19, 19, "USD", "hour")),
        ("US", "We provide our employees with a salary of $61,000.", (61_000, 61_000, "USD", "year")),
        ("US", "You report to the owner, and the salary is $61,000.", (61_000, 61_000, "USD", "year")),
        ("US", "This role starts at $88,000 and has five weeks of leave.", (88_000, None, "USD", "year")),
        ("US", "Wage: $ 120 USD /one day", (120, 120, "USD", "day")),
        ("US", "Pay: $25 per 100 words", (25, 25, "USD", None)),
        ("US", "Salary: Band 4 point 2 $51,000 to Band 4 point 9 $63,500 a year", (51_000, 63_500, "USD", "year")),
        ("UK", "We are recruiting a porter on a salary of £24,500.", (24_500, 24_500, "GBP", "year")),
        ("UK", "Archivist\nYork\nUp to £38,000\nYou will sort our papers.", (None, 38_000, "GBP", "year")),
        ("Germany", "Bei uns können Sie bis zu 58.000 € p.a. verdienen.", (None, 58_000, "EUR", "year")),
        ("France", "Fourchette de salaire : 36 kEUR et 42 kEUR", (36_000, 42_000, "EUR", "year")),
        ("Thailand", "38,500 THB (primary) salary per month", (38_500, 38_500, "THB", "month")),
        ("Spain", "Ganarás 1.800 € al mes.", (1800, 1800, "EUR", "month")),
        ("Italy", "Guadagnerai 1.700 € al mese.", (1700, 1700, "EUR", "month")),
        ("Netherlands", "Je verdient € 3.100 per maand.", (3100, 3100, "EUR", "month")),
        ("Norway", "Du tjener 240 kr per time.", (240, 240, "NOK", "hour")),
        ("Denmark", "Lønnen er 34.000 kr. om måneden.", (34_000, 34_000, "DKK", "month")),
        ("Sweden", "Lönen är 33 000 kr per månad.", (33_000, 33_000, "SEK", "month")),
        ("Finland", "Palkka on 3 200 €/kk.", (3200, 3200, "EUR", "month")),
        ("Poland", "Zarobisz 7 500 zł miesięcznie.", (7500, 7500, "PLN", "month")),
        ("Russia", "Вы будете получать от 90 000 рублей в месяц.", (90_000, None, "RUB", "month")),
        ("Costa Rica", "Salario de ¢900.000,00 a ¢1.100.000,00", (900_000, 1_100_000, "CRC", "month")),
        ("Jordan", "الراتب 640.000 دينار", (640, 640, "JOD", "month")),
        ("China", "Salary: From RMB: 14000 To RMB: 19000", (14_000, 19_000, "CNY", "month")),
        ("Japan", "月収45万~80万円／週5日", (450_000, 800_000, "JPY", "month")),
    ],
)
def test_pay_is_read_where_something_ties_it_to_the_job(place, text, expected):
    assert pay(job(text, place)) == expected


def test_amounts_with_an_unknown_link_are_a_range_in_doubt():
    found = job("Salary: €2,400 gitik €2,900 a month", "Spain")
    assert (pay(found), [doubt["field"] for doubt in found.doubts]) == ((2400, 2900, "EUR", "month"), ["salary"])
    assert pay(job("Pay: $20 or $26 per hour"))[:2] == (20, 20)


def test_a_table_is_read_by_its_headers():
    columns = table(("Grade", "Minimum", "Midpoint", "Maximum"), ("C", "$61,000", "$70,000", "$79,000"))
    assert pay(job(f"<h3>Annual salary</h3>{columns}")) == (61_000, 79_000, "USD", "year")
    rows = table(("Office", "Bonus", "Base pay"), ("Ohio", "$20,000", "$70,000"), ("Texas", "$25,000", "$76,000"))
    found = job(rows, "Austin, TX")
    assert [each["min"] for each in (found.salary, *found.other_salaries)] == [76_000, 70_000]


def test_each_opening_of_an_advert_keeps_its_range():
    found = job(
        "Position 1: Maths teacher in Ningbo, 26-30k RMB/month\n"
        "Position 2: Kindergarten teacher in Xiamen, 21-24k RMB/month, with a flat\n"
        "Position 3: Physics teacher at a training centre in Wuhan, 28-33k RMB/month",
        "China",
    )
    assert [each["min"] for each in (found.salary, *found.other_salaries)] == [26_000, 21_000, 28_000]


@pytest.mark.parametrize(
    ("text", "low", "basis"),
    [
        ("OTE: $140,000 - $170,000", 140_000, "total"),
        ("Salary: $140,000 a year, including commission", 140_000, "total"),
        ("Pay: $24 an hour, tips included", 24, "total"),
        ("Base + Commission + Bonus + Paid Training $45,000 - $75,000/year", 45_000, "total"),
        ("Pay: $45,000 - $75,000 (base salary + commission)", 45_000, "total"),
        ("Salary: $70,000 plus commission", 70_000, "base"),
        ("Salary: $70,000 + benefits, including a bonus", 70_000, "base"),
        ("Compensation: $150-190k OTE Base: $75k-95k", 75_000, "base"),
        ("A commission plan including a $55,000/year salary. Earnings at plan are $85,000 per year.", 55_000, "base"),
    ],
)
def test_base_pay_wins_and_a_total_says_so(text, low, basis):
    salary = job(text).salary
    assert (salary["min"], salary["basis"]) == (low, basis)


def test_a_pay_field_may_hold_on_target_earnings():
    def basis(text, label=None, title="Account Executive"):
        salary = job(text, title=title, pay=[Pay(140_000, 170_000, "USD", "year", label)]).salary
        return salary["min"], salary["basis"]

    notice = "For sales roles, the range shown is the On Target Earnings range."
    assert basis("Join us.", "OTE") == basis(notice) == basis("$140k - $170k OTE") == (140_000, "total")
    assert basis(notice, title="Chemist") == basis("There is commission on top.") == (140_000, "base")
    assert basis("Base salary: $80,000", "OTE") == (80_000, "base")


@pytest.mark.parametrize(
    ("place", "text", "payments"),
    [
        ("Spain", "Salario: 2.000 € al mes en 14 pagas", 14),
        ("Austria", "Gehalt: 2.000 € brutto pro Monat (14x)", 14),
        ("Germany", "Gehalt: 2.000 € pro Monat\nDazu kommt ein 13. Monatsgehalt.", 13),
        ("France", "Salaire : 2 000 € par mois sur 13 mois", 13),
        ("Italy", "Stipendio: 2.000 € al mese\nTredicesima e quattordicesima", 14),
        ("China", "薪资：20K·15薪", 15),
        ("France", "Salaire : 2 000 € par mois\nCDD de 18 mois", 12),
        ("Ireland", "Salary: €2,000 a month\nThere is no 13th month.", 12),
    ],
)
def test_a_year_has_twelve_months_unless_the_advert_pays_more(place, text, payments):
    salary = job(text, place).salary
    assert salary["yearly_min"] == salary["min"] * payments


def test_a_rough_band_yields_to_the_adverts_own_pay():
    def low(text):
        return pay(job(text, "China", pay=[Pay(text="15,000 - 20,000 RMB / Month", is_rough=True)]))[0]

    assert (low("Salary: 22,000 - 26,000 RMB a month"), low("A fine school.")) == (22_000, 15_000)


def test_a_forms_default_currency_yields_to_the_figures():
    found = job("Join us.", "Chile", pay=[Pay(1_100_000, 1_600_000, "BRL", "month")])
    assert (pay(found), found.doubts[0]["field"]) == ((1_100_000, 1_600_000, "CLP", "month"), "salary")
    assert pay(job("Join us.", pay=[Pay(currency="INR", text="$61,000 - $72,000")])) == (61_000, 72_000, "USD", "year")
