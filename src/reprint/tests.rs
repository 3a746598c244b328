use super::printing::MOST_BYTES;
use super::*;
use crate::corpus::{Document, Language};

const STORY: &str = "Cholera outbreak in Kenya\n\
    The ministry confirmed 40 cases of cholera in Kenya on Monday, and two people have died.\n\
    Cholera is spreading after the floods, and clinics on the coast have asked for more nurses.";

fn document(source: &str, text: &str) -> Document {
    Document {
        source: Some(source.to_owned()),
        ..Document::new("", Language::ENGLISH, text)
    }
}

#[test]
fn digits_of_any_script_are_one_number_and_a_decimal_is_another() {
    let letters = |text| Printing::new(&document("Herald", text), []).letters;
    for written in ["٤٠", "४०", "๔๐", "４０"] {
        assert_eq!(letters(written), "40");
    }
    assert_ne!(letters("1.5 million"), letters("15 million"));
}

#[test]
fn a_week_is_too_long_and_a_missing_date_decides_nothing() {
    let day = |day| NaiveDate::from_ymd_opt(2025, 3, day);
    assert!(within_days(day(7), day(1)) && within_days(None, day(1)));
    assert!(!within_days(day(1), day(8)));
}

#[test]
fn a_footer_with_a_number_is_set_aside_once_the_sites_other_stories_show_it() {
    let footer = "Our vans bring the paper to 35 towns.";
    let copy = document("Herald", &format!("{STORY}\n{footer}"));
    let other_story = document("Herald", &format!("A car park opens\n{footer}"));
    let original = document("Courier", STORY);
    let original = Printing::new(&original, []);
    assert!(!Printing::new(&copy, []).is_reprint_of(&original));
    assert!(Printing::new(&copy, [&other_story]).is_reprint_of(&original));
}

#[test]
fn a_text_too_long_to_align_is_a_reprint_only_of_the_same_letters() {
    let long = format!("{STORY}\n").repeat(MOST_BYTES / STORY.len() + 1);
    let [original, restyled, extended] =
        [long.clone(), long.to_uppercase(), long + "Reuters"].map(|text| document("Herald", &text));
    let original = Printing::new(&original, []);
    assert!(Printing::new(&restyled, []).is_reprint_of(&original));
    assert!(!Printing::new(&extended, []).is_reprint_of(&original));
}

proptest::proptest! {
    #[test]
    fn the_answer_is_the_same_from_either_side(
        edges in proptest::array::uniform4("[aAé霍乱ก๔1 .。|—\n-]{0,40}"),
    ) {
        let [one, other] = [("Herald", 0), ("Courier", 2)].map(|(source, at)| {
            document(source, &format!("{}{STORY}{}", edges[at], edges[at + 1]))
        });
        let [one, other] = [&one, &other].map(|document| Printing::new(document, []));
        proptest::prop_assert_eq!(one.is_reprint_of(&other), other.is_reprint_of(&one));
    }
}
