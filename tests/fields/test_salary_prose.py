"""Pay in descriptions and titles, and the money that is not pay."""

import pytest

from jobspiders.fields.salary import read_pay


def place(country, city=None, region=None, text=None):
    return {"city": city, "region": region, "country": country, "latitude": None, "longitude": None, "text": text}


def figures(salary):
    return salary["min"], salary["max"], salary["currency"], salary["period"]


def read(text, country=None, title=""):
    return read_pay([], title, text, locations=[place(country)] if country else [])


def main(text, country=None, title=""):
    salaries = read(text, country, title).salaries
    return figures(salaries[0]) if salaries else None


NOTATIONS = [
    ("US", "Salary: $121-152k", 121_000, 152_000, "USD", "year"),
    ("US", "Salary: $121k-152", 121_000, 152_000, "USD", "year"),
    ("US", "Salary: $90,000-115k", 90_000, 115_000, "USD", "year"),
    ("US", "The pay is $55-65,000 a year.", 55_000, 65_000, "USD", "year"),
    ("US", "Salary: $98,000 - $81,000", 81_000, 98_000, "USD", "year"),
    ("US", "Pay: $18.35/hr - $22.10/hr plus tips", 18.35, 22.1, "USD", "hour"),
    ("US", "Pay: $28.846 per hour", 28.846, 28.846, "USD", "hour"),
    ("US", "USD $91,000.00 - USD $99,000.00 /Yr.", 91_000, 99_000, "USD", "year"),
    ("US", "Salary: $85, 000 to $95, 000", 85_000, 95_000, "USD", "year"),
    ("US", "Salary: 85000$ - 95000$", 85_000, 95_000, "USD", "year"),
    ("US", "Pay range: 71,400.00 - 107,100.00 USD Annual", 71_400, 107_100, "USD", "year"),
    ("US", "The base salary range is 148,000 USD - 235,750 USD for Level 3.", 148_000, 235_750, "USD", "year"),
    ("US", "Hourly rate: 24.50", 24.5, 24.5, "USD", "hour"),
    ("US", "Salary: $2,410.40 - $3,100.80 biweekly", 2410.4, 3100.8, "USD", None),
    ("US", "Pay: $45 per class", 45, 45, "USD", None),
    ("GB", "Salary: Band 6 - £37,338 pa", 37_338, 37_338, "GBP", "year"),
    ("GB", "Salary: c.£42k + car allowance", 42_000, 42_000, "GBP", "year"),
    ("GB", "£13.20ph, weekly pay", 13.2, 13.2, "GBP", "hour"),
    ("GB", "£450-£525 p/d inside IR35", 450, 525, "GBP", "day"),
    ("GB", "Salary £26,500 p.a. plus pension", 26_500, 26_500, "GBP", "year"),
    ("GB", "£32,000 basic + £15,000 commission", 32_000, 32_000, "GBP", "year"),
    ("DE", "Du verdienst 51.000 € – 63.000 € brutto im Jahr.", 51_000, 63_000, "EUR", "year"),
    ("DE", "Stundenlohn: 15,40 €", 15.4, 15.4, "EUR", "hour"),
    ("DE", "Ein Jahresbruttogehalt zwischen 58.000 und 66.000 Euro", 58_000, 66_000, "EUR", "year"),
    ("DE", "Gehalt: 70-80 TEUR p.a.", 70_000, 80_000, "EUR", "year"),
    ("AT", "Das Mindestgehalt beträgt EUR 3.175,- brutto pro Monat (14x).", 3175, 3175, "EUR", "month"),
    ("CH", "Lohn: CHF 95'000 - 110'000", 95_000, 110_000, "CHF", "year"),
    ("FR", "Rémunération : 38/44K€", 38_000, 44_000, "EUR", "year"),
    ("FR", "Salaire : 12€50 brut de l'heure", 12.5, 12.5, "EUR", "hour"),
    ("FR", "Coef 240, pour un brut mensuel de 2 140.55€", 2140.55, 2140.55, "EUR", "month"),
    ("FR", "Rémunération : entre 35 et 40 k€ + primes", 35_000, 40_000, "EUR", "year"),
    ("CA", "Salaire : 24,50 $ à 29,75 $ de l'heure", 24.5, 29.75, "CAD", "hour"),
    ("NL", "Een salaris tussen € 3.200,- en € 4.450,- bruto per maand", 3200, 4450, "EUR", "month"),
    ("ES", "Salario: 24.000 - 28.000 € brutos anuales", 24_000, 28_000, "EUR", "year"),
    ("MX", "Sueldo de $14,500 a $17,000 mensuales más vales de despensa", 14_500, 17_000, "MXN", "month"),
    ("CO", "Salario: $2.600.000 + prestaciones", 2_600_000, 2_600_000, "COP", "month"),
    ("BR", "Salário: R$ 3.450,00 + vale refeição", 3450, 3450, "BRL", "month"),
    ("IT", "RAL 28.000 - 33.000 €", 28_000, 33_000, "EUR", "year"),
    ("PL", "Wynagrodzenie: od 9 500 do 12 000 zł brutto", 9500, 12_000, "PLN", "month"),
    ("CZ", "Mzda 45 - 55 tis. Kč měsíčně", 45_000, 55_000, "CZK", "month"),
    ("HU", "Fizetés: bruttó 650 000 Ft/hó", 650_000, 650_000, "HUF", "month"),
    ("SE", "Lön: 36 000 kr i månaden", 36_000, 36_000, "SEK", "month"),
    ("NO", "Lønn: kr 610 000 - 720 000 per år", 610_000, 720_000, "NOK", "year"),
    ("RU", "Зарплата от 90 до 120 тыс. руб.", 90_000, 120_000, "RUB", "month"),
    ("TR", "Maaş: 42.000 TL net", 42_000, 42_000, "TRY", "month"),
    ("IN", "CTC: 8-12 LPA", 800_000, 1_200_000, "INR", "year"),
    ("IN", "Salary: Rs. 4,50,000 - 6,00,000 P.A.", 450_000, 600_000, "INR", "year"),
    ("IN", "Salary: ₹6L - ₹9.5L", 600_000, 950_000, "INR", "year"),
    ("IN", "Stipend: ₹15,000/month", 15_000, 15_000, "INR", "month"),
    ("PK", "Salary: Rs 90,000 per month", 90_000, 90_000, "PKR", "month"),
    ("CN", "薪资：18-26K·13薪", 18_000, 26_000, "CNY", "month"),
    ("CN", "月薪8千-1.3万", 8000, 13_000, "CNY", "month"),
    ("CN", "月薪8000-1.3万元，另有餐补500元", 8000, 13_000, "CNY", "month"),
    ("CN", "月薪1万5", 15_000, 15_000, "CNY", "month"),
    ("CN", "年薪30-45万", 300_000, 450_000, "CNY", "year"),
    ("CN", "Salary: ¥19,000-24,000 after tax", 19_000, 24_000, "CNY", "month"),
    ("CN", "22-27k/month, plus housing", 22_000, 27_000, "CNY", "month"),
    ("JP", "月給24万5,000円～31万円", 245_000, 310_000, "JPY", "month"),
    ("JP", "時給１，２５０円", 1250, 1250, "JPY", "hour"),
    ("JP", "Salary: ¥5.5M - ¥8M", 5_500_000, 8_000_000, "JPY", "year"),
    ("TW", "月薪 38,000~46,000元", 38_000, 46_000, "TWD", "month"),
    ("KR", "연봉 3,600~4,400만원", 36_000_000, 44_000_000, "KRW", "year"),
    ("KR", "연봉 4천~5천만원", 40_000_000, 50_000_000, "KRW", "year"),
    ("KR", "연봉 1억 2천만원", 120_000_000, 120_000_000, "KRW", "year"),
    ("KR", "연봉 3천5백만원", 35_000_000, 35_000_000, "KRW", "year"),
    ("KR", "연봉 3천200만원", 32_000_000, 32_000_000, "KRW", "year"),
    ("IE", "Salary: €39,105 - €41,220 - €43,876 - €46,540 per annum", 39_105, 46_540, "EUR", "year"),
    ("IL", "שכר 45-52 ₪ לשעה", 45, 52, "ILS", "hour"),
    ("KR", "급여: 월 270만원", 2_700_000, 2_700_000, "KRW", "month"),
    ("KR", "Salary: 2.3-2.7 million won", 2_300_000, 2_700_000, "KRW", "month"),
    ("KR", "Salary: 2.3 - 2.7 mil KRW", 2_300_000, 2_700_000, "KRW", "month"),
    ("VN", "Mức lương: 14 - 19 triệu", 14_000_000, 19_000_000, "VND", "month"),
    ("TH", "เงินเดือน 24,000 - 31,000 บาท", 24_000, 31_000, "THB", "month"),
    ("ID", "Gaji Rp 5.500.000 per bulan", 5_500_000, 5_500_000, "IDR", "month"),
    ("ZA", "Salary: R28 000 - R34 000 pm", 28_000, 34_000, "ZAR", "month"),
    ("KW", "Salary: 700-850 Kuwaiti Dinar", 700, 850, "KWD", "month"),
    ("SA", "الراتب ٨٠٠٠ ريال", 8000, 8000, "SAR", "month"),
]

OPEN_ENDED = [
    ("GB", "Salary: £46,000+ per year", 46_000, None, "GBP", "year"),
    ("GB", "Salary: £46,000 + bonus", 46_000, 46_000, "GBP", "year"),
    ("GB", "Salary: £46,000+bonus", 46_000, 46_000, "GBP", "year"),
    ("GB", "Salary to £65,000 + benefits", None, 65_000, "GBP", "year"),
    ("IN", "Salary: less than 3 LPA", None, 300_000, "INR", "year"),
    ("IN", "Salary: not less than 3 LPA", 300_000, None, "INR", "year"),
    ("VN", "Lương: trên 15 triệu", 15_000_000, None, "VND", "month"),
    ("US", "Pay: $21/hr+", 21, None, "USD", "hour"),
    ("US", "Pay starts at $19.25 an hour.", 19.25, None, "USD", "hour"),
    ("AU", "A startup needs a tester, paying up to $110k", None, 110_000, "AUD", "year"),
    ("US", "Earn up to $31 per hour", None, 31, "USD", "hour"),
    ("DE", "Gehalt ab 3.400 € monatlich", 3400, None, "EUR", "month"),
    ("JP", "月給27万円以上", 270_000, None, "JPY", "month"),
    ("US", "Minimum Salary: $61,000\nMidpoint: $70,000\nMaximum Salary: $79,000", 61_000, 79_000, "USD", "year"),
    ("US", "Pay Range Minimum:\n$61,000\nPay Range Maximum:\n$79,000", 61_000, 79_000, "USD", "year"),
    (
        "US",
        "Base pay ranges from $81,000/year in our cheapest market up to $143,000/year in our dearest.",
        81_000,
        143_000,
        "USD",
        "year",
    ),
]

CONTEXTS = [
    ("AU", "Fernhollow Ferries pays a base of $91,000 to $104,000 a year.", 91_000, 104_000, "AUD", "year"),
    ("AU", "$88k + super", 88_000, 88_000, "AUD", "year"),
    ("CA", "Salary: $91,000 USD", 91_000, 91_000, "USD", "year"),
    ("TW", "Salary: $2,100 per month", 2100, 2100, "USD", "month"),
    ("TH", "Salary: $1,400", 1400, 1400, "USD", "month"),
    (None, "Salary: $91,000 a year", 91_000, 91_000, None, "year"),
    (None, "Salary: $91,000 a year\nWe match your 401(k).", 91_000, 91_000, "USD", "year"),
    ("US", "Salary: $6,200", 6200, 6200, "USD", None),
    ("US", "The salary, excluding bonus and equity, is $101,000-$120,000.", 101_000, 120_000, "USD", "year"),
    ("US", "Base salary (not including commission): $64,000", 64_000, 64_000, "USD", "year"),
    ("US", "In addition to equity, the salary range is $101,000-$120,000.", 101_000, 120_000, "USD", "year"),
    ("US", "OTE $180,000 ($95,000 base)", 95_000, 95_000, "USD", "year"),
    ("US", "A $4,000 signing bonus and a salary of $72,000.", 72_000, 72_000, "USD", "year"),
    ("US", "We raised $31M. You will earn $140k-$170k.", 140_000, 170_000, "USD", "year"),
    ("US", "Salary: $72,000 Bonus: $9,000", 72_000, 72_000, "USD", "year"),
    ("US", "Salary $72,000 bonus $9,000", 72_000, 72_000, "USD", "year"),
    ("TH", "เงินเดือน 22,000 - 28,000 บาท ค่าเดินทาง 1,500 บาท", 22_000, 28_000, "THB", "month"),
    ("GB", "Salary: £25,000 - £28,000 - £35,000 OTE", 25_000, 28_000, "GBP", "year"),
    ("GB", "Basic of £28,000 with likely earnings of £45,000.", 28_000, 28_000, "GBP", "year"),
    ("GB", "Supply teachers needed at £150 per day", 150, 150, "GBP", "day"),
    ("DE", "Ausbildungsvergütung: 1. Lehrjahr 1.100 €", 1100, 1100, "EUR", "month"),
    ("US", "Weekly pay! $18-$21", 18, 21, "USD", "hour"),
    ("US", "You work 40 hours per week for a salary of $58,000, paid monthly.", 58_000, 58_000, "USD", "year"),
    ("US", "Total compensation: $190k-$230k\nBase salary: $140k-$160k", 140_000, 160_000, "USD", "year"),
    ("US", "The pay range for this Revenue Manager role is $91,000 - $99,000.", 91_000, 99_000, "USD", "year"),
    ("US", "The salary for an analyst in our Investment team is $91,000.", 91_000, 91_000, "USD", "year"),
    ("US", "For this full-time role we have budgeted $91,000 - $99,000 per year.", 91_000, 99_000, "USD", "year"),
    ("US", "Compensation & Equity: $150,000 - $185,000", 150_000, 185_000, "USD", "year"),
    ("US", "Pay: $24 per hour, overtime at $36 per hour", 24, 24, "USD", "hour"),
    ("US", "Monthly Salary:\n$5,100—$6,300 USD", 5100, 6300, "USD", "month"),
    ("US", "Hourly Rate\n$23.10", 23.1, 23.1, "USD", "hour"),
    ("US", "Salary\n$71,000\n-\n$84,000\nper year", 71_000, 84_000, "USD", "year"),
    ("JP", "給与\n月給 230,000円 ～ 260,000円\n交通費支給（月2万円まで）", 230_000, 260_000, "JPY", "month"),
    ("CN", "Salary: RMB 21,000 per month Free apartment or housing allowance", 21_000, 21_000, "CNY", "month"),
    ("US", "Dental, 401k match, PTO, $26-$31/hr", 26, 31, "USD", "hour"),
    ("US", "Salary range: $57,100 (Step 1) - $74,300 (Step 10)", 57_100, 74_300, "USD", "year"),
    ("US", "Salary and equity\n$151k - $188k", 151_000, 188_000, "USD", "year"),
    ("US", "Min: $24.00 Mid: $29.00 Max: $34.00 per hour", 24, 34, "USD", "hour"),
    ("CA", "Salary: $78,000 Additional pay: overtime", 78_000, 78_000, "CAD", "year"),
    ("AU", "Award winning studio seeks a designer - Perth - $112k", 112_000, 112_000, "AUD", "year"),
    ("JP", "月給32万円（固定残業代5万円を含む）", 320_000, 320_000, "JPY", "month"),
    ("JP", "年収～720万円", None, 7_200_000, "JPY", "year"),
    ("CN", "Salary: RMB 260,000 per month", 260_000, 260_000, "CNY", "year"),
]


@pytest.mark.parametrize(
    ("country", "text", "expected"), [(row[0], row[1], row[2:]) for row in NOTATIONS + OPEN_ENDED + CONTEXTS]
)
def test_pay_is_read(country, text, expected):
    reading = read(text, country)
    assert [figures(salary) for salary in reading.salaries] == [expected]
    assert reading.salaries[0]["text"] in text
    assert reading.quote in text


@pytest.mark.parametrize(
    ("country", "text"),
    [
        ("US", "We closed a $900k pre-seed round."),
        ("US", "You will own a marketing budget of $250,000 - $400,000 per year."),
        ("US", "Oversee remodels valued at $50,000 to $200,000."),
        ("US", "Our software saves a typical clinic $80,000 a year."),
        ("US", "We give $100,000 a year to local schools."),
        ("US", "Plans start at $1,200 per month for teams."),
        ("US", "$7,500 sign-on bonus"),
        ("US", "Competitive salary plus a $7,500 relocation package"),
        ("US", "Competitive pay and a $20,000 annual bonus"),
        ("US", "On top of your base salary, you can earn $30,000 a year in commission."),
        ("US", "Sign-on bonus:\n$20,000"),
        ("US", "Night shifts pay an extra $6.50 per hour."),
        ("US", "$2.00/hr shift differential"),
        ("US", "We pay up to $5,250 per year for tuition."),
        ("US", "We pay $150 a month for your gym."),
        ("US", "Company-paid life insurance of $50,000"),
        ("US", "Company paid $50,000 life and AD&D policy"),
        ("US", "Competitive salary, 401k and 15 days off"),
        ("US", "Salary reviewed in 2027"),
        ("US", "Competitive salary in a firm of 12,000 people"),
        ("US", "For questions about pay, call 1-800-555-0142."),
        ("US", "Compensation: competitive\nReq 48213"),
        ("US", "Salary: DOE, Austin, TX 78701"),
        ("US", "Mileage is paid at $0.67 per mile."),
        ("US", "Drivers must lift 50-75 lbs and drive 2,500 miles per week."),
        ("US", "Handle 80-100 calls per day."),
        ("US", "Salary: $0 - $0"),
        ("GB", "Lift up to 50 pounds."),
        ("US", "Lift up to 500 pounds per day."),
        ("GB", "Salary sacrifice scheme for bikes up to £3,000"),
        ("GB", "London weighting of £4,200 per annum"),
        ("GB", "Pay: weekly, hours 9am-5pm"),
        ("DE", "Attraktives Gehalt und 50 € Tankgutschein pro Monat"),
        ("DE", "Zuschuss zur Kita von bis zu 2.000 € pro Jahr"),
        ("FR", "Prime de revalorisation salariale : 183€ brut"),
        ("FR", "Prime Ségur salariale : 183€ brut"),
        ("ES", "Ayuda de comida de 11 € por día"),
        ("CN", "On top of the salary we pay a flight allowance of RMB 9,000 per year."),
        ("CN", "Housing: 4,000 RMB per month"),
        ("CN", "An apartment or 3,000-5,000 RMB/month for rent"),
        ("CN", "Free apartment or 3,000-5,000 RMB/month"),
        ("CN", "公司注册资本500万元，住房补贴2000元/月"),
        ("JP", "資格手当：月2万円"),
        ("JP", "入社後に年収120万円UPした社員もいます"),
        ("KR", "Settlement allowance: 300,000 won"),
        ("TH", "You can live well on 20,000 baht a month."),
        ("US", "Pay: competitive\nExpected hours: 40 per week"),
        ("US", "Weekend pay: +$7/hr"),
        ("US", "Bilingual pay of $100 per month"),
        ("US", "Disability cover pays 60% of salary up to $2,400 per week"),
        ("US", "We help families earning $30,000-$60,000 a year buy homes."),
        ("US", "We offer $15,000 a year for surrogacy"),
        ("US", "Our plan pays up to $50,000 for dependants"),
        ("US", "$12,000 annually for workshops"),
        ("GB", "We cover travel up to £45 per day"),
        ("AU", "Salary packaging up to $15,900 per year"),
        ("FR", "Un groupe de 3 000 salariés, 2 000 en France"),
        ("FR", "Cadeau : 50€ brut par filleul"),
        ("TH", "Rooms nearby are 5,000 - 7,000 baht a month."),
        ("BR", "Há um cartão de R$ 38,00 por dia."),
        ("IT", "Chi viaggia ha diritto a 46 € al giorno."),
        ("US", "Backup childcare at just $6 per hour."),
        ("US", "You negotiate leases between $50,000 and $250,000 annually."),
        ("US", "Our app helps workers making $15-$25 an hour."),
        ("CN", "加班费30元/小时"),
        ("IN", "Medical cover of ₹5 lakh for your family"),
    ],
)
def test_other_money_is_never_taken(country, text):
    assert main(text, country) is None


@pytest.mark.parametrize(
    ("title", "country", "expected"),
    [
        ("Forklift Driver - $22.50/hr - Nights", "US", (22.5, 22.5, "USD", "hour")),
        ("Quantity Surveyor (£48k)", "GB", (48_000, 48_000, "GBP", "year")),
        ("Revenue Analyst - £48k-£55k", "GB", (48_000, 55_000, "GBP", "year")),
        ("Maths teacher in Suzhou, 24-31k, free flat", "CN", (24_000, 31_000, "CNY", "month")),
        ("Nurse - $20,000 Sign-On Bonus", "US", None),
        ("Nurse - $20,000 Sign On!", "US", None),
        ("Account Executive ($150k OTE)", "US", (150_000, 150_000, "USD", "year")),
        ("Engineer II (40213)", "US", None),
        ("401k Administrator", "US", None),
    ],
)
def test_titles(title, country, expected):
    assert main("", country, title) == expected


def test_a_labelled_range_in_the_text_beats_the_title():
    reading = read("Pay: $20 - $24 per hour", "US", "Picker, up to $24/hr")
    assert (reading.origin, figures(reading.salaries[0])) == ("text", (20, 24, "USD", "hour"))


REGIONAL = [
    "Annual base salary by location:\nNew York: $150,000 - $180,000\nDenver: $130,000 - $155,000",
    "The salary is $150,000 - $180,000 in New York, and $130,000 - $155,000 in Denver.",
    "New York Pay Range\n$150,000—$180,000 USD\nColorado Pay Range\n$130,000—$155,000 USD",
    "Salary outside Colorado: $150,000 - $180,000. Salary elsewhere: $130,000 - $155,000.",
    "Salary: $150,000 - $180,000 (NY), $130,000 - $155,000 (CO)",
]


@pytest.mark.parametrize("text", REGIONAL)
def test_the_range_for_the_jobs_place_comes_first_and_none_is_merged(text):
    reading = read_pay([], "", text, locations=[place("US", "Denver", "Colorado", "Denver, CO")])
    assert [figures(each)[:2] for each in reading.salaries] == [(130_000, 155_000), (150_000, 180_000)]


def test_ranges_keep_their_order_when_none_names_the_place():
    assert [each["min"] for each in read(REGIONAL[0], "US").salaries] == [150_000, 130_000]


def test_a_sign_follows_the_country_that_its_own_range_names():
    text = "Salary in the United States: $150,000 - $180,000\nSalary in Canada: $140,000 - $165,000"
    expected = [(140_000, 165_000, "CAD", "year"), (150_000, 180_000, "USD", "year")]
    assert [figures(each) for each in read(text, "CA").salaries] == expected


def test_one_pay_in_several_currencies_prefers_the_local_one():
    assert main("The salary is 1,900 USD / 1,400 GBP per week.", "GB") == (1400, 1400, "GBP", "week")


def test_a_conversion_or_a_repeat_is_not_another_salary():
    text = "Salary: 18,000 AED per month ($4,900).\nThe salary of 18,000 AED is tax free."
    assert [figures(each) for each in read(text, "AE").salaries] == [(18_000, 18_000, "AED", "month")]


@pytest.mark.parametrize(
    ("text", "country", "inferred"),
    [
        ("Salary: $70,000 a year", "US", ()),
        ("Salary: $70,000", "US", ("period",)),
        ("Salary: 70,000 a year", "GB", ("currency",)),
        ("Salary: $1,400 a month", "TH", ("currency",)),
        ("Salary: 260,000 RMB a month", "CN", ("period",)),
    ],
)
def test_what_the_source_left_unsaid_is_marked(text, country, inferred):
    assert read(text, country).inferred == inferred


def test_the_monthly_yuan_limit_is_a_setting():
    reading = read_pay([], "", "Salary: 120,000 RMB per month", max_monthly_cny=200_000)
    assert reading.salaries[0]["period"] == "month"


def test_whole_amounts_are_ints_and_the_text_is_the_sources():
    reading = read("Join us. The wage is $21.00 to $24.50 per hour, with more at night.", "US")
    salary = reading.salaries[0]
    assert (type(salary["min"]), salary["text"]) == (int, "$21.00 to $24.50 per hour")
    assert reading.quote == "The wage is $21.00 to $24.50 per hour, with more at night"
