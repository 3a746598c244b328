//! The countries of an article whose source is unknown, through `detect`.

use super::whole_events::{counts, events};

#[track_caller]
fn check(cases: &[(&str, &str, &[&str])]) {
    for (language, text, expected) in cases {
        let events = events(language, text);
        let places = Vec::from_iter(events.iter().filter_map(|it| it["place"].as_str()));
        assert_eq!(places, *expected, "{text}");
    }
}

#[test]
fn a_title_s_lone_town_or_region_counts_in_any_country_of_the_language() {
    check(&[
        (
            "sw",
            "Kipindupindu chaenea Mombasa\nWatu 98 wameambukizwa kipindupindu.",
            &["KE"],
        ),
        (
            "de",
            "Masern in der Steiermark\nEs gibt 34 Fälle von Masern.",
            &["AT"],
        ),
        (
            "ne",
            "हैजाको प्रकोप उदयपुरमा\nउदयपुरमा हैजाबाट १२ जनाको मृत्यु भएको छ।",
            &["NP"],
        ),
    ]);
}

#[test]
fn a_language_stands_for_the_country_that_reads_it() {
    check(&[
        (
            "az",
            "Qızılca yayılır\n43 nəfər qızılcaya yoluxub.",
            &["AZ"],
        ),
        ("pa", "ਡੇਂਗੂ ਦੇ 17 ਮਾਮਲੇ\nਸ਼ਹਿਰ ਵਿੱਚ ਡੇਂਗੂ ਦੇ 17 ਮਾਮਲੇ ਮਿਲੇ ਹਨ।", &["IN"]),
    ]);
}

#[test]
fn an_adjective_takes_an_event_abroad_only_with_a_town() {
    check(&[
        (
            "sv",
            "Mässling sprids\nBrittiska myndigheter har bekräftat 13 fall av mässling i Margate.",
            &["GB"],
        ),
        (
            "sv",
            "Mässling sprids\nEn brittisk turist är ett av 13 fall av mässling.",
            &["SE"],
        ),
    ]);
}

#[test]
fn a_town_inside_a_disease_s_name_is_none() {
    let text = "Marburg virus found\nGerman doctors have confirmed two cases of Marburg virus.";
    assert_eq!(events("en", text)[0]["localities"], serde_json::json!([]));
}

#[test]
fn a_country_s_name_is_not_taken_for_its_adjective() {
    check(&[(
        "cs",
        "V Rakousku se šíří spalničky\nÚřady hlásí 48 případů spalniček.",
        &["AT"],
    )]);
}

#[test]
fn an_accent_tells_a_country_from_a_blocked_word() {
    check(&[(
        "pt",
        "Sarampo na França\nA França registou 40 casos de sarampo.",
        &["FR"],
    )]);
}

#[test]
fn a_headline_s_second_country_may_only_look_on() {
    check(&[
        (
            "en",
            "Botswana on alert over anthrax in Zimbabwe\nIn all 36 people have caught anthrax in Zimbabwe. Botswana has tightened its checks.",
            &["ZW"],
        ),
        (
            "en",
            "Cholera kills 87 in Yemen, Egypt sends aid\nYemen has 12,430 cases of cholera.",
            &["YE"],
        ),
        (
            "en",
            "Kenya, Uganda report cholera\nBoth countries have an outbreak of cholera.",
            &["KE", "UG"],
        ),
    ]);
}

#[test]
fn a_headline_s_count_stays_on_its_side_of_the_comma() {
    let text =
        "Uganda has 14 Ebola cases, Kenya tightens checks\nEbola is spreading, officials said.";
    let [event] = &events("en", text)[..] else {
        panic!()
    };
    assert!(
        event["place"] == "UG" && counts(event)[0] == Some(14),
        "{event}"
    );
}

#[test]
fn a_surname_a_patient_s_home_or_a_background_toll_moves_no_event() {
    check(&[
        (
            "pt",
            "Dengue: cidade confirma 3 mortes\nO médico Carlos Coimbra disse que há 500 casos de dengue.",
            &["BR"],
        ),
        (
            "sv",
            "Mässling sprids\nEn brittisk kvinna från Margate är ett av 13 fall av mässling.",
            &["SE"],
        ),
        (
            "en",
            "Sweden confirms first mpox case as Congo outbreak grows\nThe patient is in Stockholm. More than 500 people have died in Congo.",
            &["SE", "CG"],
        ),
        (
            "en",
            "Mpox: Kenya, Uganda confirm first cases\nBoth ministries announced mpox infections.",
            &["KE", "UG"],
        ),
        (
            "sw",
            "Marburg yaua 12 Rwanda, Marekani yatuma chanjo\nWatu 56 wameambukizwa Marburg mjini Kigali.",
            &["RW"],
        ),
    ]);
}
