//! The provinces, districts and towns of events, through `detect`.

use serde_json::{Value, json};

use super::whole_events::events;

fn towns(language: &str, text: &str) -> Vec<String> {
    let event = &events(language, text)[0];
    let all = event["localities"].as_array().unwrap().iter();
    all.map(|it| it["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_locality_is_found_as_its_language_writes_it() {
    for (language, text, town) in [
        (
            "sn",
            "Cholera muZimbabwe\nVanhu 12 vafa necholera muHarare.",
            "Harare",
        ),
        (
            "el",
            "Ιλαρά στην Ελλάδα\nΔέκα κρούσματα ιλαράς καταγράφηκαν στην Πάτρα.",
            "Pátra",
        ),
        (
            "ru",
            "Корь в России\nВ воронежской школе корью заболели 12 детей.",
            "Voronezh",
        ),
        (
            "ne",
            "नेपालमा हैजा\nजाजरकोटमा हैजाबाट १२ जनाको मृत्यु भएको छ।",
            "Jajarkot",
        ),
        ("am", "ኮሌራ በኢትዮጵያ\nበጎንደር 12 ሰዎች በኮሌራ ሞቱ።", "Gonder"),
        (
            "en",
            "Cholera in Zimbabwe\nTwelve people have died of cholera in Chimanimani.",
            "Chimanimani",
        ),
    ] {
        assert_eq!(towns(language, text), [town], "{text}");
    }
}

#[test]
fn a_word_that_is_spelt_like_a_town_is_none() {
    for (language, text) in [
        (
            "pt",
            "Dengue no Brasil\nPara conter os 400 casos de dengue, há verba para vacinas.",
        ),
        (
            "vi",
            "Sởi ở Việt Nam\nHàng trăm ca mắc sởi đã được ghi nhận.",
        ),
        (
            "ha",
            "Kwalara a Najeriya\nMutane 12 sun mutu sakamakon kwalara a watan Yuli.",
        ),
    ] {
        assert_eq!(towns(language, text), [""; 0], "{text}");
    }
}

#[test]
fn a_capital_in_a_dateline_is_only_where_the_reporter_is() {
    for (language, text, town) in [
        (
            "id",
            "Campak di Indonesia\nJakarta (Antara) - Ada 12 kasus campak di Surabaya.",
            "Surabaya",
        ),
        (
            "ne",
            "काठमाडौँ, ८ असार - नेपालको जाजरकोटमा हैजाबाट १२ जनाको मृत्यु भएको छ।",
            "Jajarkot",
        ),
        (
            "it",
            "Morbillo in Italia\nPadova - Sono dodici i casi di morbillo in città.",
            "Padua",
        ),
        (
            "en",
            "Mombasa: cholera kills five\nKenya has 40 cases of cholera.",
            "Mombasa",
        ),
        (
            "en",
            "Cholera in Kenya\nThere are 40 cases of cholera.\nKisumu: 12 cases.",
            "Kisumu",
        ),
    ] {
        assert_eq!(towns(language, text), [town], "{text}");
    }
}

#[test]
fn the_town_of_an_earlier_outbreak_is_not_the_events() {
    let text = "Cholera in Tanzania\nThe ministry has confirmed 40 cases of cholera in Mwanza.\n\
        Clinics have opened.\nThe previous outbreak in Arusha had more cases. So had the previous cholera outbreak in Dodoma.";
    let towns = events("en", text)[0]["localities"].clone();
    assert_eq!(
        (&towns[0]["name"], &towns[1]),
        (&json!("Mwanza"), &Value::Null)
    );
}

#[test]
fn a_province_is_not_its_capital_unless_it_is_named_after_it() {
    for (language, text, locality) in [
        (
            "pt",
            "Pernambuco notifica 2.550 casos de dengue",
            "Pernambuco",
        ),
        ("pt", "Recife notifica 255 casos de dengue", "Recife"),
        ("en", "China reports 40 cases of dengue in Yunnan", "Yunnan"),
        (
            "en",
            "Saudi Arabia reports 4 cases of MERS in Mecca",
            "Makkah",
        ),
    ] {
        assert_eq!(events(language, text)[0]["localities"][0]["name"], locality);
    }
}
