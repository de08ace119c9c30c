import time

import pycountry
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.fields.places import country_code, resolve_places, rests_on_default
from jobspiders.items import Place


def read(*places, default=None):
    """Each location as "city/region/country"."""
    found = resolve_places(
        [Place(text=each) if isinstance(each, str) else each for each in places], default_country=default
    )
    return "; ".join("/".join(each[key] or "" for key in ("city", "region", "country")) for each in found)


def check(cases):
    assert {text: read(text) for text in cases} == cases


def test_a_location_is_whole():
    [found] = resolve_places([Place(text=" Duluth, MN (Hybrid) ")])
    assert found == {
        "city": "Duluth",
        "region": "MN",
        "country": "US",
        "latitude": pytest.approx(46.8, abs=0.1),
        "longitude": pytest.approx(-92.1, abs=0.1),
        "text": "Duluth, MN (Hybrid)",
    }


def test_the_region_says_which_namesake():
    check(
        {
            "Bangor, ME": "Bangor/ME/US",
            "Paris, TX": "Paris/TX/US",
            "Perth, Scotland": "Perth/Scotland/GB",
            "Perth, WA": "Perth/WA/AU",
            "Boston, Lincolnshire": "Boston/England/GB",
            "Milan, MI": "Milan/MI/US",
            "Milano, MI, IT": "Milan/Lombardy/IT",
            "Macon, Georgia": "Macon/GA/US",
            "Batumi, Georgia": "Batumi//GE",
            "Lucerne, Switzerland": "Lucerne/Lucerne/CH",
            "Greenwood, MO": "Greenwood/MO/US",
            "Québec, QC": "Québec/QC/CA",
        }
    )


def test_codes_that_are_both_a_state_and_a_country():
    check(
        {
            "Dover, DE": "Dover/DE/US",
            "Bremen, DE": "Bremen/Bremen/DE",
            "Salem, IN": "Salem/IN/US",
            "Macon, GA": "Macon/GA/US",
            "Nagpur, IN": "Nagpur/Maharashtra/IN",
            "Ontario, CA": "Ontario/CA/US",
            "Regina, CA": "Regina/SK/CA",
            "Cali, CO": "Cali//CO",
            "Remote (AZ, GA, NY)": "/AZ/US; /GA/US; /NY/US",
            "US / CO / MX": "//US; //CO; //MX",
            "UK, DE, FR": "//GB; //DE; //FR",
            "Lublin, LU, PL": "Lublin/Lublin/PL",
        }
    )


def test_parts_in_any_order_and_with_any_mark():
    check(
        {
            "CA, SK, Saskatoon": "Saskatoon/SK/CA",
            "US, CA, Modesto": "Modesto/CA/US",
            "USA.NC.Winston-Salem": "Winston-Salem/NC/US",
            "US-OK-TULSA ~ 12 Boston Avenue": "Tulsa/OK/US",
            "DEU Leipzig": "Leipzig/Saxony/DE",
            "Portugal, Braga": "Braga//PT",
            "Santos/SP": "Santos/SP/BR",
            "eugene, or": "Eugene/OR/US",
            "US-LA": "/LA/US",
            "Saudades, SC": "Saudades/SC/BR",
            "Perth, New York, United States": "Perth/NY/US",
            "National City, CA": "National City/CA/US",
            "Land O' Lakes, FL": "Land O' Lakes/FL/US",
        }
    )


def test_several_places_in_one_string():
    check(
        {
            "Reno, NV, Provo, UT": "Reno/NV/US; Provo/UT/US",
            "Boston, New York": "Boston/MA/US; New York City/NY/US",
            "Cambridge or Worcester, MA": "Cambridge/MA/US; Worcester/MA/US",
            "Leeds, Sheffield": "Leeds/England/GB; Sheffield/England/GB",
            "Bursa, Antalya, Konya": "Bursa//TR; Antalya//TR; Konya//TR",
            "OSLO OR RIGA": "Oslo//NO; Riga//LV",
            "Mexico, Peru, Chile": "//MX; //PE; //CL",
            "Trinidad and Tobago": "//TT",
            "China (Xiamen Wuhan Nowhereton Luoyang etc.)": "Xiamen/Fujian/CN; Wuhan/Hubei/CN; Luoyang/Henan/CN",
        }
    )


def test_a_linking_word_is_not_the_start_of_a_name():
    check(
        {
            "Austin, TX or San Diego, CA": "Austin/TX/US; San Diego/CA/US",
            "Denver, CO OR San Diego, CA": "Denver/CO/US; San Diego/CA/US",
            "Boston or San Francisco": "Boston/MA/US; San Francisco/CA/US",
            "Lisboa e Vigo": "Lisbon//PT; Vigo/Galicia/ES",
            "a shop to run": "",
        }
    )
    assert read("Or Yehuda").startswith("Or Yehuda/")


def test_each_of_several_places_keeps_its_own_words():
    found = resolve_places([Place(text="Reno, NV | Ghent (Belgium)")])
    assert [each["text"] for each in found] == ["Reno, NV", "Ghent (Belgium)"]


def test_addresses_and_abbreviations():
    check(
        {
            "4 London Road, Ipswich, IP1 2HA": "Ipswich/England/GB",
            "9 Cleveland St Springfield IL 62701": "Springfield/IL/US",
            "Via Roma 10, Torino": "Turin/Piedmont/IT",
            "Saint-Denis (93)": "Saint-Denis/Île-de-France/FR",
            "Ft. Worth": "Fort Worth/TX/US",
            "Washington, D.C.": "Washington/DC/US",
            "ATL / LA": "Atlanta/GA/US; Los Angeles/CA/US",
            "Riyadh, Al Olaya District": "Riyadh//SA",
        }
    )


def test_other_languages_and_scripts_give_the_english_name():
    check(
        {
            "Muenchen, Bayern": "Munich/Bavaria/DE",
            "Köln": "Cologne/North Rhine-Westphalia/DE",
            "г. Самара": "Samara//RU",
            "الدوحة": "Doha//QA",
            "Αθήνα": "Athens//GR",
            "神奈川県横浜市西区": "Yokohama/Kanagawa/JP",
            "대구광역시 중구": "Daegu//KR",
            "福建省厦门市思明区": "Xiamen/Fujian/CN",
            "chang sha shi": "Changsha/Hunan/CN",
            "Taizhou (泰州)": "Taizhou/Jiangsu/CN",
        }
    )


def test_districts_fold_into_their_city():
    check(
        {
            "Xuhui District": "Shanghai/Shanghai/CN",
            "Binjiang, Zhejiang, China": "Hangzhou/Zhejiang/CN",
            "上海·静安区·南京西路": "Shanghai/Shanghai/CN",
            "札幌市 中央区": "Sapporo/Hokkaido/JP",
            "Shinjuku-ku, Tokyo": "Tokyo/Tokyo/JP",
            "Kreuzberg": "Berlin/Berlin/DE",
            "Camden Town, London": "London/England/GB",
            "Getafe, Madrid": "Getafe/Madrid/ES",
            "New Delhi, Delhi, India": "New Delhi/Delhi/IN",
        }
    )


def test_an_area_gives_no_city():
    check(
        {
            "Silicon Valley": "/CA/US",
            "Marin County, CA": "/CA/US",
            "Central Florida": "/FL/US",
            "State of Rio de Janeiro": "/RJ/BR",
            "吉林省": "/Jilin/CN",
            "Throughout Norway": "//NO",
            "Remote, EMEA": "//",
        }
    )


@pytest.mark.parametrize(
    "text",
    ["Remote", "Hybrid", "12 Locations", "UNAVAILABLE", "N/A", "TBD", "Head Office", "Mobile", "Main Campus", "-", ""],
)
def test_words_that_name_nowhere_give_nothing(text):
    assert read(text, Place(city=text), default="NO") == ""


def test_a_clear_town_and_region_survive_without_the_gazetteer():
    [found] = resolve_places([Place(text="Quillby Falls, VT")])
    assert (found["city"], found["region"], found["country"], found["latitude"]) == ("Quillby Falls", "VT", "US", None)
    check({"Lisbon, TX": "Lisbon/TX/US", "Sales, Texas": "/TX/US", "Quillby Falls": ""})


def test_a_name_that_several_states_share_gets_no_state():
    [found] = resolve_places([Place(text="Springfield")])
    assert (found["country"], found["region"], found["latitude"]) == ("US", None, None)


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        (Place(city="Salem", region="Oregon", country="USA"), "Salem/OR/US"),
        (Place(city="London", country="can"), "London/ON/CA"),
        (Place(city="Remote", country="nz"), "//NZ"),
        (Place(city="UNAVAILABLE", region="UNAVAILABLE", country="UNAVAILABLE"), ""),
        (Place(city="Porto; Lyon", country="PT"), "Porto//PT; Lyon/Auvergne-Rhône-Alpes/FR"),
        (Place(city="Bergen", region="Europe", country="NO"), "Bergen//NO"),
        (Place(city="Leeds", region="Ontario", country="CA"), "Leeds/ON/CA"),
        (Place(city="Quillby", country="Deutschland"), "Quillby//DE"),
        (Place(city="Luxembourg", country="LU"), "Luxembourg//LU"),
        (Place(city="Carouge", region="Geneva", country="CH"), "Carouge/Geneva/CH"),
        (Place(city="Spain", country="ES"), "//ES"),
        (Place(region="New York", country="US"), "/NY/US"),
        (Place(city="Portland", country="US", latitude="43.66", longitude="-70.25"), "Portland/ME/US"),
        (Place(text="Phoenix Building", city="Dayton", region="OH"), "Dayton/OH/US"),
        (Place(text="Dayton or Denver", city="Dayton", region="OH"), "Dayton/OH/US; Denver/CO/US"),
        (Place(text="Cambridge", country="US"), "Cambridge/MA/US"),
        (Place(text="Remote - Canada", country="US"), "//CA"),
    ],
)
def test_separate_parts(place, expected):
    assert read(place) == expected


def test_stated_coordinates_serve_only_an_unlisted_town():
    places = [Place(city=city, country="NO", latitude=1.5, longitude="2.5") for city in ("Oslo", "Quillby")]
    assert [each["latitude"] for each in resolve_places(places)] == [pytest.approx(59.9, abs=0.1), 1.5]


def test_repeats_and_restated_areas_collapse():
    assert read("Bangalore", Place(city="Bengaluru", country="IN"), "India", "Karnataka") == "Bengaluru/Karnataka/IN"


def test_a_default_country_applies_only_when_no_other_is_named():
    assert read("London", default="CA") == "London/ON/CA"
    assert read("London", "Lyon, France", default="CA").startswith("London/England/GB")
    assert read("Bangkok", default="China") == "Bangkok//TH"
    assert rests_on_default([Place(text="London")], "CA")
    assert not rests_on_default([Place(text="Ottawa")], "CA")


def test_country_codes():
    expected = {
        "nz": "NZ",
        "UGA": "UG",
        "U.S.A.": "US",
        "UK": "GB",
        "Wales": "GB",
        "Österreich": "AT",
        "Korea, Republic of": "KR",
        "中国": "CN",
        "Georgia": "GE",
    } | dict.fromkeys(["Atlantis", "N/A", "TX", "EU", "Remote", "", None])
    assert {text: country_code(text) for text in expected} == expected


def test_every_iso_code_reads_as_itself():
    for country in pycountry.countries:
        assert [country_code(each) for each in (country.alpha_2, country.alpha_3, country.name)] == [
            country.alpha_2
        ] * 3


WORDS = ["Paris", "TX", "CA", "IN", "New York", "Remote", "北京", "区", "St.", "County", "of", "or", "4", "SW1A 1AA"]
MARKS = [" ", ", ", "-", " / ", "; ", "(", ")", "\n", "."]
texts = st.lists(st.sampled_from(WORDS) | st.sampled_from(MARKS) | st.text(max_size=4), max_size=14).map("".join)
parts = st.none() | texts


@given(st.builds(Place, parts, parts, parts, parts, st.none() | st.floats() | texts, st.none() | st.floats()))
def test_any_input_gives_sound_locations_once_each(place):
    found = resolve_places([place])
    assert resolve_places([place, place]) == found
    for each in found:
        assert each["country"] is None or country_code(each["country"]) == each["country"]
        assert each["country"] or not (each["city"] or each["region"])
        assert not (each["region"] or "").isdigit()
        assert each["latitude"] is None or abs(each["latitude"]) <= 90


@given(
    st.permutations(["Reno, NV", "Lyon, France", "Halifax, NS, CA", "US-IN-Gary", "大阪市"]),
    st.sampled_from(["; ", " | "]),
)
def test_a_list_reads_as_its_members_do(members, mark):
    assert read(mark.join(members)) == read(*members)


@pytest.mark.parametrize("unit", ["San Jose, ", "CA ", "a", "北京", "(", "a.", "1 "])
def test_long_repetitive_text_is_quick(unit):
    read("Oslo")  # the index is built outside the timing
    text, started = unit * 20_000, time.process_time()
    read(Place(text=text, city=text, region=text, country=text))
    assert time.process_time() - started < 3


def test_a_code_in_a_region_field_is_a_region_and_a_building_is_nowhere():
    def regions(place):
        return [(each["city"], each["region"], each["country"]) for each in resolve_places([place])]

    assert [regions(Place(region=code)) for code in ("NY", "LA", "DE")] == [
        [(None, code, "US")] for code in ("NY", "LA", "DE")
    ]
    assert (regions(Place("Haus 3")), regions(Place("Luxembourg-Ville"))) == ([], [("Luxembourg", None, "LU")])
