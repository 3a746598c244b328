//! Countries that a text only mentions take no count and make no event, through `detect`.

use super::counts::cases_by_place;

#[test]
fn cases_belong_where_the_travellers_are_and_not_where_they_came_from() {
    for (language, place, text) in [
        (
            "en",
            "IE",
            "Ireland confirmed 3 cases of measles in people who had returned from Romania and Italy.",
        ),
        (
            "en",
            "KE",
            "Kenya has confirmed cholera in 3 patients who arrived from Mogadishu, Somalia.",
        ),
        (
            "ru",
            "RU",
            "В России выявлены 3 случая кори у туристов, вернувшихся из Египта.",
        ),
        (
            "ja",
            "JP",
            "日本で、フィリピンから帰国した3人のはしか感染が確認された。",
        ),
        (
            "tr",
            "TR",
            "Türkiye'de Hindistan'dan dönen 3 kişide kolera tespit edildi.",
        ),
    ] {
        let expected = [(place.to_owned(), Some(3))];
        assert_eq!(cases_by_place(language, text), expected, "{text}");
    }
}

#[test]
fn advice_against_a_journey_names_the_place_of_the_outbreak() {
    let text = "CDC warns against travel to Brazil as Zika spreads\n\
        The CDC advised pregnant women to avoid travel to Brazil, where 3,000 cases of Zika have \
        been reported. The United States has no local spread.";
    assert_eq!(cases_by_place("en", text), [("BR".into(), Some(3000))]);
}

#[test]
fn a_visited_country_keeps_its_own_toll() {
    let text = "Australia confirms measles\nAustralia has confirmed 2 cases of measles after a trip \
        to Indonesia, which has reported 5,200 cases.";
    let expected = [("AU".into(), Some(2)), ("ID".into(), Some(5200))];
    assert_eq!(cases_by_place("en", text), expected);
}

#[rustfmt::skip]
const MENTIONED: &[(&str, &str, &str)] = &[
    ("en", "ZW", "Cholera in Zimbabwe\nThe town on the border with South Africa has reported 88 cases."),
    ("en", "MW", "Cholera in Malawi\nThe district, which borders Mozambique, has recorded 88 cases."),
    ("en", "UG", "Ebola near the border with Rwanda\nOfficials in western Uganda have confirmed 88 cases of Ebola."),
    ("en", "KE", "Cholera in Kenya\nDoctors have found 88 cases on the Kenya-Somalia border."),
    ("en", "KR", "MERS in South Korea\nIt is the largest outbreak outside Saudi Arabia, with 88 cases."),
    ("en", "TD", "Cholera in Chad\nAt least 88 refugees from Sudan have been infected."),
    ("en", "CA", "Salmonella in Canada\nMelons imported from Mexico have sickened 88 people."),
    ("en", "ZM", "Cholera in Zambia\nChina has donated medicines after 88 cases were confirmed."),
    ("en", "JP", "COVID-19 in Japan\nThere are 88 cases of the variant first found in South Africa."),
    ("en", "UG", "Uganda sends doctors as Ebola spreads\nThere are 88 cases. Kenya is on alert."),
    ("en", "HT", "Cholera outside Haiti's capital\nThere are 88 cases. Cuba is on alert."),
    ("es", "KP", "Brote de covid en Corea del Norte\nCorea registra 88 casos de covid."),
    ("fr", "NE", "Choléra au Niger\nLa région, à la frontière avec le Nigeria, a enregistré 88 cas."),
    ("ru", "KZ", "Корь в Казахстане\nВ районе на границе с Узбекистаном выявлено 88 случаев."),
    ("ar", "SD", "الكوليرا في السودان\nسجلت الولاية الواقعة على الحدود مع إثيوبيا 88 إصابة."),
    ("sw", "TZ", "Kipindupindu Tanzania\nWatu 88 wameugua kipindupindu karibu na mpaka wa Kenya."),
];

#[test]
fn a_neighbour_a_donor_or_a_source_of_goods_takes_no_count() {
    for &(language, place, text) in MENTIONED {
        let expected = [(place.to_owned(), Some(88))];
        assert_eq!(cases_by_place(language, text), expected, "{text}");
    }
}

#[test]
fn a_neighbour_keeps_the_cases_that_are_said_to_be_its_own() {
    for sentence in [
        "The area borders Kenya, where 88 cases have been confirmed.",
        "It lies on the border with Kenya, which has reported 88 cases.",
        "Doctors confirmed 88 cases among those who fled to Kenya.",
        "Doctors confirmed 88 cases outside two camps in Kenya.",
        "Kenya says border districts have 88 cases.",
    ] {
        let found = cases_by_place("en", &format!("Cholera in Somalia\n{sentence}"));
        assert!(found.contains(&("KE".into(), Some(88))), "{sentence}");
    }
}
