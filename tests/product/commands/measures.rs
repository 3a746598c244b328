//! Ranges, rates and times around a number, through `detect`.

use super::whole_events::{counts, events};

/// The cases, total or new, and the deaths of the main event.
fn toll(language: &str, sentence: &str) -> [Option<u64>; 2] {
    let [total, increase, deaths] = counts(&events(language, &format!("COVID-19\n{sentence}"))[0]);
    [total.or(increase), deaths]
}

#[rustfmt::skip]
const NO_COUNTS: &[(&str, &str)] = &[
    ("en", "Most patients are between 20 and 45 years old."),
    ("en", "The cases are aged 20 to 45."),
    ("en", "Patients fall ill 2 to 21 days after infection."),
    ("en", "Between 25 and 90% of the cases are mild."),
    ("en", "Children under 5 make up most cases."),
    ("en", "One in five patients has died."),
    ("en", "Several hundred people have been infected."),
    ("en", "To report suspected cases call 1422."),
    ("en", "There have been 50 cases per day since March."),
    ("es", "Los fallecidos tenían 62, 85 y 71 años."),
    ("fr", "On compte 50 cas par jour depuis janvier."),
    ("ru", "Возраст заболевших от 20 до 45 лет."),
    ("zh", "3月以来平均每天报告病例120例。"),
    ("zh", "患者可拨打12320。"),
];

#[test]
fn ages_shares_rates_and_telephone_numbers_are_no_counts() {
    for (language, sentence) in NO_COUNTS {
        let given = toll(language, sentence).into_iter().flatten();
        // A sentence may still imply one patient.
        assert_eq!(given.max().filter(|&it| it > 1), None, "{sentence}");
    }
}

#[test]
fn a_change_gives_the_number_that_it_ends_at() {
    for sentence in [
        "Cases rose from 120 to 450 in a week.",
        "Cases fell from 900 to 450.",
        "Cases rose to 450 in 3 days.",
        "Cases rose by 12 to 450.",
        "Cases rose to 450 and 12 schools were closed.",
    ] {
        assert_eq!(toll("en", sentence)[0], Some(450), "{sentence}");
    }
}

#[rustfmt::skip]
const UP_TO_NOW: &[(&str, &str)] = &[
    ("en", "Since October last year, 120 people have died."),
    ("en", "The worst outbreak in two decades has killed 120 people."),
    ("en", "The virus killed 120 people in a week."),
    ("fr", "Depuis l'année dernière, le virus a fait 120 morts."),
    ("es", "Desde octubre del año pasado han muerto 120 personas."),
    ("zh", "去年以来已有120人死亡。"),
];

#[test]
fn a_toll_since_last_year_is_the_present_one() {
    for (language, sentence) in UP_TO_NOW {
        assert_eq!(toll(language, sentence)[1], Some(120), "{sentence}");
    }
}

#[rustfmt::skip]
const SICK: &[(&str, &str, u64)] = &[
    ("pl", "Zakaziło się 14 osób.", 14),
    ("fi", "Suomessa todettiin toukokuussa 12 tapausta.", 12),
    ("tr", "Ülkede 540 COVID-19 vakası tespit edildi.", 540),
    ("ha", "Mutum ɗari ne suka kamu da cutar.", 100),
    ("fr", "Cent personnes ont été infectées.", 100),
    ("de", "Einundzwanzig Menschen sind erkrankt.", 21),
    ("ru", "92 человека умерли и 2700 заразились.", 2700),
    ("en", "Cases have risen to 43 and 882 contacts are being followed.", 43),
];

#[test]
fn a_count_is_kept_beside_a_month_a_region_or_a_death_toll() {
    for &(language, sentence, cases) in SICK {
        assert_eq!(toll(language, sentence)[0], Some(cases), "{sentence}");
    }
}

#[test]
fn a_number_may_run_past_the_stop_that_seems_to_end_its_sentence() {
    let given = toll("ru", "Заболели 5тыс. 450 человек.")[0];
    assert!(given.is_none_or(|it| it == 5450));
}

#[test]
fn dead_cattle_are_no_toll_of_people() {
    let text = "Anthrax in Kenya\nSix people have anthrax, and a man is in hospital. It killed 100 cattle.";
    let event = &events("en", text)[0];
    assert_eq!(event["host"], "human");
    assert_eq!(counts(event)[2], None);
}

#[test]
fn poultry_workers_are_people() {
    let text = "Bird flu in Colorado\n\
        Three poultry workers have been infected with H5N1, and a man is in hospital.";
    let event = &events("en", text)[0];
    assert_eq!(event["host"], "human");
    assert_eq!(counts(event)[0], Some(3));
}

#[test]
fn an_unnumbered_many_are_not_one() {
    for (language, sentence) in [
        ("en", "Many patients had died on the way to hospital."),
        ("es", "Decenas de pacientes han muerto."),
        ("hi", "कई लोगों की मौत हो गई है।"),
        ("id", "Puluhan warga meninggal."),
        ("zh", "數十人感染。"),
    ] {
        assert_eq!(toll(language, sentence), [None, None], "{sentence}");
    }
    assert_eq!(
        toll("en", "A woman has died several days after she fell ill.")[1],
        Some(1)
    );
}

#[test]
fn the_toll_of_a_recalled_year_is_not_the_present_one() {
    for (sentence, deaths) in [
        (
            "It is the worst outbreak since last year, when 40 died.",
            None,
        ),
        (
            "It is the first outbreak since 2019, when 40 people died.",
            None,
        ),
        (
            "It has fought an outbreak since 2023 in which 40 people have died.",
            Some(40),
        ),
        (
            "Since 2022, when the outbreak began, 40 people have died.",
            Some(40),
        ),
    ] {
        assert_eq!(toll("en", sentence)[1], deaths, "{sentence}");
    }
}

#[test]
fn the_total_of_an_earlier_year_is_not_the_present_one() {
    assert_eq!(
        toll("en", "In 2021, a total of 450 cases were reported.")[0],
        None
    );
    assert_eq!(
        toll("zh", "今年累計12例；2019年累計450例，70人死亡。"),
        [Some(12), None]
    );
    let ongoing = "There are 12 new cases. The outbreak declared in 2023 has caused 450 cases.";
    assert_eq!(toll("en", ongoing)[0], Some(450));
    let background = "The city has 166 cases. In 2023, the country had a total of 1,601 cases.";
    assert_eq!(toll("en", background)[0], Some(166));
    assert_eq!(
        toll("en", "In 2023, the country had 1,601 cases.")[0],
        Some(1601)
    );
    assert_eq!(toll("zh", "2020-2021年累計450例。")[0], None);
    assert_eq!(
        toll("en", "Since 2021, a total of 450 cases have been reported.")[0],
        Some(450)
    );
    assert_eq!(toll("zh", "自2021年12月累計450例。")[0], Some(450));
}

#[test]
fn culled_birds_are_no_cases_and_mild_cases_are_no_deaths() {
    for sentence in [
        "The state ordered the culling of over 15,000 birds after bird flu was confirmed.",
        "More than 2,500 chickens have been culled after an outbreak killed 650 hens.",
    ] {
        let event = &events("en", &format!("Bird flu in India\n{sentence}"))[0];
        assert_eq!(counts(event)[..2], [None, None], "{sentence}");
    }
    assert_eq!(
        toll("zh", "累計67例確診，其中27人症狀輕微。"),
        [Some(67), None]
    );
}
