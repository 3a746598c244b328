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
        "Cases rose to 450 and 12 schools were closed.",
    ] {
        assert_eq!(toll("en", sentence)[0], Some(450), "{sentence}");
    }
}

#[rustfmt::skip]
const UP_TO_NOW: &[(&str, &str)] = &[
    ("en", "Since October last year, 120 people have died."),
    ("en", "The worst outbreak in two decades has killed 120 people."),
    ("en", "The virus killed 120 people in a day."),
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
const DATED: &[(&str, &str)] = &[
    ("lv", "Līdz 5. martam reģistrēti 88 gadījumi."),
    ("sr", "До 5. марта пријављено је 88 случајева."),
    ("ka", "5 მარტს დაფიქსირდა 88 შემთხვევა."),
    ("tl", "Noong Marso 5, may 88 kaso na."),
    ("vi", "Đến ngày 5 tháng 3 đã ghi nhận 88 ca mắc."),
];

#[test]
fn a_day_is_read_however_its_month_bends() {
    for (language, sentence) in DATED {
        let text = format!("COVID-19\n{sentence}");
        let article = serde_json::json!({"language": language, "date": "2024-03-08", "text": text});
        let args = ["detect", "--theta", "0.01", "--format", "jsonl"];
        let found = super::whole_events::run([article], &args);
        assert_eq!(found[0]["events"][0]["date"], "2024-03-05", "{sentence}");
    }
}
