//! Which place a count belongs to, and which numbers are no counts, through `detect`.

use super::whole_events::{counts, events};

/// The place and the cases, total or new, of each event.
fn cases_by_place(language: &str, text: &str) -> Vec<(String, Option<u64>)> {
    let events = events(language, text).into_iter();
    let row = |event: serde_json::Value| {
        let [total, increase, _] = counts(&event);
        let place = event["place"].as_str().unwrap_or_default();
        (place.to_owned(), total.or(increase))
    };
    events.map(row).collect()
}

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

#[test]
fn last_years_dead_and_what_a_disease_can_do_are_no_deaths() {
    for sentence in [
        "Last year there were 2,300 cases and 14 deaths.",
        "The disease can cause death.",
    ] {
        let text = format!("Kenya has confirmed 75 cases of cholera. {sentence}");
        assert_eq!(counts(&events("en", &text)[0])[2], None, "{sentence}");
    }
}

#[test]
fn a_country_in_a_later_clause_or_in_a_states_name_takes_no_count() {
    for (place, text) in [
        (
            "PY",
            "Zika in Paraguay\nParaguay has confirmed 60 cases of Zika virus infection in a small \
            town near the river, which lies in the far north of the country and which trades with Brazil.",
        ),
        (
            "NG",
            "Cholera in Nigeria\nNiger State has reported 60 cases of cholera.",
        ),
    ] {
        assert_eq!(cases_by_place("en", text), [(place.into(), Some(60))]);
    }
}

#[test]
fn an_earlier_outbreak_in_an_undated_article_is_no_event() {
    let text = "Marburg in Ghana\nGhana has confirmed 4 cases of Marburg virus disease since June 2022. \
        In 2005 Angola had 374 cases. Togo has 3 cases in 2022. The aim is to end it by 2030.";
    let undated = serde_json::json!({"language": "en", "text": text});
    let args = ["detect", "--theta", "0.01", "--format", "jsonl"];
    let found = &super::whole_events::run([undated], &args)[0]["events"];
    let places = found.as_array().unwrap().iter().map(|it| &it["place"]);
    assert_eq!(Vec::from_iter(places), ["GH", "TG"]);
}

#[test]
fn a_countrys_total_is_kept_beside_a_few_cases_in_other_countries() {
    let text = "Cholera in Zambia\nThe total has risen to 4,575 cases of cholera.\n\
        Zambia confirmed 22 cases on Monday.\nMalawi has 17 cases.\nAngola has 5 cases.";
    assert_eq!(counts(&events("en", text)[0])[0], Some(4575));
    let text = text.replace("cases of cholera", "cases in 15 countries");
    assert_ne!(counts(&events("en", &text)[0])[0], Some(4575));
}

#[test]
fn a_number_in_words_is_not_swallowed_by_the_figure_after_it() {
    let text = "Cholera in Kenya\nTwelve of the 450 cholera patients have died.";
    assert_eq!(counts(&events("en", text)[0]), [Some(450), None, Some(12)]);
}

#[test]
fn variants_times_lists_and_billions_are_no_counts() {
    for text in [
        "COVID-19 in Kenya\nDoctors have found BF.7 cases in the capital.",
        "Cholera in Kenya\nAt 21.00 cases of cholera were still coming in.",
        "Cholera in Kenya\nThe ministry lists its tasks.\n4. Cases of cholera are to be reported.",
        "Cholera in Kenya\nSome 2 billion people are infected or at risk.",
    ] {
        let found = counts(&events("en", text)[0]);
        assert!(found.iter().all(|it| *it <= Some(1)), "{text}: {found:?}");
    }
}

#[test]
fn each_language_keeps_its_own_ways_with_numbers() {
    let swahili = "Kipindupindu Kenya\nWizara imethibitisha vifo 90 wiki iliyopita.";
    assert_eq!(counts(&events("sw", swahili)[0])[2], Some(90));
    let hausa = "Kwalara a Najeriya\nMutane 12, 050 ne suka kamu da cutar kwalara.";
    assert_eq!(cases_by_place("ha", hausa)[0].1, Some(12_050));
    let chinese = "台灣登革熱疫情\n登革熱累計二萬一千例。";
    assert_eq!(counts(&events("zh", chinese)[0])[0], Some(21_000));
    let thai = "ไข้เลือดออกระบาด\nวันที่ 12 มิ.ย.66 ประเทศไทยมีผู้ป่วยไข้เลือดออก 1,873 ราย มากกว่าปีที่แล้ว";
    assert_eq!(cases_by_place("th", thai)[0].1, Some(1873));
    assert_eq!(events("th", thai)[0]["date"], "2023-06-12");
}

#[test]
fn a_provinces_cases_do_not_go_with_the_whole_countrys_deaths() {
    let lead = "Cholera: 412 cases in Turkana\n\
        Turkana has recorded 412 cases of cholera, the county said.\n\
        Most of the 412 cases are in Lodwar, where wells are being chlorinated.\n";
    let wider =
        format!("{lead}For comparison, 11,870 cases were notified in Kenya, and 194 deaths.");
    assert_eq!(counts(&events("en", &wider)[0]), [Some(412), None, None]);
    let own = format!("{lead}The 412 cases include 9 deaths.");
    assert_eq!(counts(&events("en", &own)[0]), [Some(412), None, Some(9)]);
}
