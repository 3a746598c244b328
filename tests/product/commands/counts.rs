//! Which place a count belongs to, and which numbers are no counts, through `detect`.

use super::whole_events::{counts, events};

/// The place and the cases, total or new, of each event.
pub fn cases_by_place(language: &str, text: &str) -> Vec<(String, Option<u64>)> {
    let events = events(language, text).into_iter();
    let row = |event: serde_json::Value| {
        let [total, increase, _] = counts(&event);
        let place = event["place"].as_str().unwrap_or_default();
        (place.to_owned(), total.or(increase))
    };
    events.map(row).collect()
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
        Turkana has recorded a total of 412 cases of cholera, the county said.\n\
        Most of the 412 cases are in Lodwar, where wells are being chlorinated.\n";
    let wider =
        format!("{lead}For comparison, 11,870 cases were notified in Kenya, and 194 deaths.");
    assert_eq!(counts(&events("en", &wider)[0]), [Some(412), None, None]);
    let own = format!("{lead}The 412 cases include 9 deaths.");
    assert_eq!(counts(&events("en", &own)[0]), [Some(412), None, Some(9)]);
}

#[test]
fn a_type_a_temperature_a_price_or_a_footnote_is_no_count() {
    for (language, text) in [
        (
            "en",
            "Polio in Nigeria\nNigeria has confirmed poliovirus type 2 infections in Kano.",
        ),
        (
            "es",
            "Dengue en Perú\nPerú confirmó dengue del serotipo 3 en pacientes de Lima.",
        ),
        (
            "en",
            "Dengue in Peru\nPeru has confirmed DENV-3 cases in Lima.",
        ),
        ("zh", "台灣腸病毒疫情\n台灣確診腸病毒71型病例。"),
        (
            "en",
            "Dengue in Spain\nDengue was confirmed in patients with fever of 39 °C.",
        ),
        (
            "en",
            "Cholera in Kenya\nCholera was confirmed in Kenya, where patients pay 500 € for care.",
        ),
        (
            "en",
            "Cholera in Kenya\nKenya has confirmed cholera [4] cases in Lamu.",
        ),
        (
            "en",
            "Bird flu in China\nChina has confirmed 53 outbreaks of bird flu in infected poultry.",
        ),
        ("zh", "莫三比克霍亂疫情\n莫三比克確診霍亂病例。"),
    ] {
        let found = counts(&events(language, text)[0]);
        assert!(found.iter().all(|it| *it <= Some(1)), "{text}: {found:?}");
    }
}

#[test]
fn an_ordinal_counts_the_case_or_death_that_it_ranks() {
    let spanish = "Dengue en Chile\nChile confirmó el 13º caso de dengue.";
    assert_eq!(cases_by_place("es", spanish)[0].1, Some(13));
    let italian = "Dengue in Italia\nConfermato il 13° caso di dengue in Lombardia.";
    assert_eq!(cases_by_place("it", italian)[0].1, Some(13));
    let portuguese = "Dengue no Brasil\nO Brasil confirmou a 5ª morte por dengue.";
    assert_eq!(counts(&events("pt", portuguese)[0])[2], Some(5));
}

#[test]
fn nobody_is_dead_where_the_text_does_not_say_so() {
    for (language, text) in [
        (
            "en",
            "Swine flu in Israel\nConfirmed cases of swine flu, with no deaths - Israel (4).",
        ),
        (
            "en",
            "Mpox in Ghana\nGhana has confirmed two non-fatal cases of mpox.",
        ),
        (
            "en",
            "Bird flu in China\nA woman who lives in Huizhou has bird flu, China confirmed.",
        ),
        (
            "en",
            "Bird flu in Laos\nA girl caught bird flu in Laos from dead poultry in her village.",
        ),
        (
            "zh",
            "美國沙門氏菌疫情\n美國沙門氏菌感染疫情，累計7州17例，無死亡病例。",
        ),
    ] {
        assert_eq!(counts(&events(language, text)[0])[2], None, "{text}");
    }
    let partly =
        "Cholera in Kenya\nKenya has had 95 cholera cases and 6 deaths, with no deaths in June.";
    assert_eq!(counts(&events("en", partly)[0]), [Some(95), None, Some(6)]);
}

#[test]
fn an_outbreak_of_earlier_years_is_told_from_the_present_season() {
    let found = |language, text: &str| counts(&events(language, text)[0]);
    for period in ["2014-2016", "2014–16", "2015/16"] {
        let text = format!(
            "Ebola confirmed in Uganda\nUganda has confirmed an outbreak of Ebola. \
             The {period} epidemic infected 28,600 people and killed 11,300."
        );
        assert_eq!(found("en", &text), [None; 3], "{period}");
    }
    let season =
        "Flu in Canada\nCanada has recorded 800 cases of influenza and 12 deaths in 2023/24.";
    assert_eq!(found("en", season), [Some(800), None, Some(12)]);
    let thai = "ไข้เลือดออกระบาด\nประเทศไทยพบผู้ป่วยไข้เลือดออก 900 ราย\nในปี 2556 มีผู้เสียชีวิต 130 ราย";
    assert_eq!(found("th", thai), [Some(900), None, None]);
}

#[test]
fn cases_that_rise_to_a_number_are_no_death_toll() {
    for (language, text) in [
        ("es", "Los casos de dengue en Perú ascienden a 450"),
        ("de", "Zahl der Masernfälle in Deutschland steigt auf 450"),
        (
            "nl",
            "Aantal gevallen van mazelen in Nederland stijgt naar 450",
        ),
        ("hu", "450-re nőtt a kanyarós esetek száma Magyarországon"),
    ] {
        assert_eq!(
            counts(&events(language, text)[0]),
            [Some(450), None, None],
            "{text}"
        );
    }
}

#[test]
fn a_count_stays_beside_words_that_only_resemble_those_of_no_count() {
    for (language, field, text) in [
        (
            "en",
            "deaths",
            "Kenya cholera death toll rises to 45\nOutbreak has spread to Lamu.",
        ),
        (
            "en",
            "deaths",
            "Cholera in Kenya\nCholera has infected 450 people and taken 45 lives in Kenya.",
        ),
        (
            "en",
            "deaths",
            "Cholera in Kenya\nKenya had no deaths from cholera on Monday, and the total remains 45.",
        ),
        (
            "en",
            "cases",
            "Salmonella in Canada\nCanada has confirmed 45 outbreak-associated cases of salmonella.",
        ),
        (
            "en",
            "cases",
            "Cholera in Kenya\nKenya has confirmed 45 cholera cases, compared with 12 in 2019-20.",
        ),
        ("zh", "deaths", "香港流感疫情\n香港流感累計45成人死亡。"),
    ] {
        assert_eq!(events(language, text)[0][field], 45, "{text}");
    }
    let bitten = "Boy bitten by dog dies of rabies in India\nOfficials confirmed the infection.";
    assert_eq!(events("en", bitten)[0]["deaths"], 1);
}

#[test]
fn an_accent_tells_who_died_from_who_was_there() {
    let deaths = |verb: &str| {
        let text = format!(
            "Kolera salgını\nYemen'de 900 kolera vakası var. Bakanlık, 42 kişinin {verb} bildirdi."
        );
        events("tr", &text)[0]["deaths"].as_u64()
    };
    assert_eq!(
        [deaths("öldüğünü"), deaths("karantinada olduğunu")],
        [Some(42), None]
    );
}
