use super::*;
use crate::named::Named;

/// Asserts that `summariser` chooses these sentences, and that no other summariser does.
#[track_caller]
fn alone_chooses(summariser: Summariser, expected: &[usize], sentences: &[&str]) {
    let text = sentences.join(" ");
    let expected: Vec<&str> = expected.iter().map(|&at| sentences[at]).collect();
    for other in Summariser::values() {
        let summary = other.summarise(&text, Language::ENGLISH, expected.len());
        let chosen: Vec<&str> = summary.into_iter().map(|range| &text[range]).collect();
        assert_eq!(
            chosen == expected,
            other == summariser,
            "{other:?} chose {chosen:?}"
        );
    }
}

#[test]
fn lexrank_counts_links_however_weak() {
    alone_chooses(
        Summariser::LexRank,
        &[2],
        &[
            "Floods foul wells.",
            "Floods foul village wells.",
            "Village nurses treat sick children.",
            "Nurses rest.",
            "Children play.",
        ],
    );
}

#[test]
fn textrank_finds_the_hub_of_a_loose_group_beside_a_tight_one() {
    alone_chooses(
        Summariser::TextRank,
        &[6],
        &[
            "Floods foul village wells.",
            "Village floods foul wells.",
            "Foul wells flood villages.",
            "Nurses travel.",
            "Children wait.",
            "Nurses and children.",
            "Nurses travel to waiting children.",
        ],
    );
}

#[test]
fn reduction_counts_each_repeat_of_a_word() {
    alone_chooses(
        Summariser::Reduction,
        &[3],
        &[
            "Heavy floods foul shallow village wells.",
            "Heavy village floods foul shallow wells.",
            "Nurses travel.",
            "Nurses train nurses.",
            "Travelling nurses.",
            "Nurses rest.",
        ],
    );
}

#[test]
fn lsa_takes_the_strongest_topic_though_nothing_links_to_it() {
    alone_chooses(
        Summariser::Lsa,
        &[3],
        &[
            "Floods and wells.",
            "Floods foul wells.",
            "Foul floods.",
            "Tired nurses treat sick village children.",
        ],
    );
}

#[test]
fn luhn_wants_recurring_words_close_together() {
    alone_chooses(
        Summariser::Luhn,
        &[1],
        &[
            "Floods are, as they have been, in wells.",
            "Flooded wells.",
            "Rain.",
        ],
    );
}

#[test]
fn kl_adds_what_the_summary_most_lacks() {
    alone_chooses(
        Summariser::Kl,
        &[0, 5],
        &[
            "Floods foul wells.",
            "Wells flood and foul.",
            "Foul wells flood.",
            "Foul floods in wells.",
            "Rain, rain, rain.",
            "Nurses travel.",
            "Travelling nurses.",
        ],
    );
}

#[test]
fn the_title_stays_and_sentences_keep_their_order_in_any_script() {
    let text = "霍乱\n天气很好。洪水带来霍乱。球队输了。霍乱随洪水蔓延。";
    let chinese = Language::parse("zh").unwrap();
    let summary = Summariser::LexRank.summarise(text, chinese, 2);
    let chosen: Vec<&str> = summary.into_iter().map(|range| &text[range]).collect();
    assert_eq!(chosen, ["霍乱", "洪水带来霍乱。", "霍乱随洪水蔓延。"]);
}

#[test]
fn texts_without_terms_or_without_end_still_get_a_summary() {
    for text in [
        "It is. Was it? So it is. It was.".to_owned(),
        "Boil the water. ".repeat(5000),
    ] {
        for summariser in Summariser::values().skip(1) {
            assert_eq!(summariser.summarise(&text, Language::ENGLISH, 3).len(), 3);
        }
    }
}
