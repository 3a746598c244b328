//! Where the detector puts an event, and by which rule.

use epimotif::corpus::{Document, Language};
use epimotif::detect::{Detector, MethodRef, methods};
use epimotif::lexicon::{Lexicons, Sources};

/// `|` parts the paragraphs of `text`.
fn located(method: MethodRef, url: &str, text: &str) -> String {
    let document = Document {
        url: Some(url.to_owned()),
        ..Document::new("a", Language::ENGLISH, &text.replace('|', "\n"))
    };
    let detector = Detector::new(method, Lexicons::shipped(), Sources::default());
    let location = detector.score(&document).location;
    location.map_or("none".into(), |at| format!("{:?} {}", at.place, at.rule))
}

const LOCAL: &str = "Cholera spreads|Forty people have cholera, the hospital said on Monday morning.|\
    The wells are being cleaned with chlorine, and schools have closed.";

#[test]
fn mentions_outweigh_the_source_only_when_they_say_where() {
    let kenya = "https://news.example.ke";
    for (url, text, expected) in [
        (kenya, LOCAL, "KE implicit: the domain"),
        (
            kenya,
            &format!("{LOCAL}|Haiti had it too."),
            "KE implicit: the domain",
        ),
        (kenya, "Cholera in Haiti|Cholera spreads.", "HT explicit"),
        (kenya, "Cholera in Mombasa|Cholera spreads.", "KE explicit"),
        (
            kenya,
            "Kenyan nurse has cholera in Yemen|Cholera spreads.",
            "YE explicit",
        ),
        (
            kenya,
            "Cholera: a French view|French and French cholera labs.",
            "KE implicit: the domain",
        ),
        (
            kenya,
            "Cholera is rising worldwide|Cholera spreads.",
            "001 explicit",
        ),
        ("https://who.int", LOCAL, "none"),
        (
            "https://who.int",
            "Cholera|GENEVA: Cholera reached Kinshasa.",
            "CD explicit",
        ),
        ("https://who.int", "Cholera|Cholera reached Kikwit.", "none"),
        (
            "",
            "Ebola|The CDC in Atlanta, USA, found Ebola in samples from Gabon.",
            "GA explicit",
        ),
        (
            "",
            "Ebola in Congo|Ebola reached North Kivu.",
            "CD explicit",
        ),
        (
            "",
            "Ebola in Congo|Ebola reached Brazzaville.",
            "CG explicit",
        ),
        ("", "Cholera|Cholera costs US$ 5 million.", "none"),
        (
            "",
            "Measles|Measles: Spain, France, Italy, Poland, Greece, Austria, Latvia and Malta.",
            "150 explicit",
        ),
    ] {
        assert_eq!(located(methods::RULES, url, text), expected, "{text}");
    }
}

#[test]
fn the_paper_s_rule_needs_a_repeat_at_key_positions() {
    let place = |text: &str| located(methods::PAPER, "https://example.ke", text);
    let implicit = "KE implicit: the domain";
    assert_eq!(place("The cholera in Haiti|The cholera."), implicit);
    assert_eq!(
        place("The cholera in Haiti|The cholera in Port-au-Prince."),
        "HT explicit"
    );
    assert_eq!(
        place("The cholera in Haiti|In Haiti.|No.|The cholera."),
        implicit
    );
    let long = |end: &str| format!("The cholera in Haiti|{}{end}", "More.|".repeat(9));
    assert_eq!(place(&long("Haiti.|More.|The cholera.")), implicit);
    assert_eq!(place(&long("More.|Haiti.|The cholera.")), "HT explicit");
}
