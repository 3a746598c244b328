//! Who is ill, and with which strain, through `detect`.

use super::whole_events::{counts, events};

#[test]
fn people_who_are_spared_or_only_warned_are_not_the_host() {
    for (language, text) in [
        (
            "en",
            "Bird flu in Japan\nH5N1 was found at a chicken farm. No human cases were reported.",
        ),
        (
            "en",
            "Bird flu in Israel\nThe virus was found in turkeys, and can be deadly to humans.",
        ),
        (
            "fr",
            "Grippe aviaire en Vendée\nDes canards sont touchés. Aucun cas humain n'a été signalé.",
        ),
    ] {
        let event = &events(language, text)[0];
        assert_eq!(event["host"], "poultry", "{text}");
        assert_eq!(counts(event), [None; 3], "{text}");
    }
}

#[test]
fn the_sick_are_the_host_whatever_animals_stand_by() {
    for (text, host) in [
        (
            "Yellow fever in Brazil\nThere are 48 cases, 23 of them confirmed. Monkeys died earlier.",
            "human",
        ),
        (
            "Yellow fever kills monkeys\nFive monkeys have died of yellow fever in Brazil.",
            "other-animal",
        ),
        (
            "Bird flu in Egypt\nA woman has died after she slaughtered chickens and ducks.",
            "human",
        ),
        (
            "Woman, 56, dies from bird flu\nShe had visited a live poultry market.",
            "human",
        ),
        ("Bird flu in Texas\nThree people have bird flu.", "human"),
        (
            "Nipah death in Kerala: bats suspected\nA student died. Bats were seen nearby.",
            "human",
        ),
        (
            "Bird flu in Namibia\nBird flu has killed 200 penguins.",
            "wild-bird",
        ),
    ] {
        assert_eq!(events("en", text)[0]["host"], host, "{text}");
    }
}

#[test]
fn a_disease_of_people_is_in_animals_only_where_the_title_says_that_they_are_ill() {
    for (text, host) in [
        (
            "Mink test positive for COVID-19\nThe virus has reached two farms in Denmark.",
            "other-animal",
        ),
        (
            "Cattle infected with tuberculosis\nThe herd in Wales will be culled.",
            "cattle",
        ),
        (
            "Salmonella outbreak linked to chickens\nOfficials in Ohio are investigating.",
            "human",
        ),
        (
            "Salmonella cases linked to chickens\nAt least 40 people have fallen ill in Ohio.",
            "human",
        ),
        (
            "New MERS case linked to camels\nThe ministry confirmed the infection in Riyadh.",
            "human",
        ),
        (
            "Camels test positive for MERS\nTheir owner, a man of 60, has died in Qatar.",
            "human",
        ),
    ] {
        assert_eq!(events("en", text)[0]["host"], host, "{text}");
    }
}

#[test]
fn a_strain_that_is_ruled_out_is_not_the_event_s() {
    let text = "Bird flu in Japan\nTests ruled out H5N1 and found H5N8 in ducks.";
    assert_eq!(events("en", text)[0]["subtype"], "H5N8");
    let text = "Mpox in Kenya\nKenya has 12 cases of clade 1b.";
    assert_eq!(events("en", text)[0]["subtype"], "clade Ib");
}

#[test]
fn flu_means_the_kind_that_the_title_names() {
    let text = "Swine flu spreads\nThe flu has killed 103 people in Mexico.\nThe flu reached Texas, and \
        flu cases are rising.\nIt is the worst flu since bird flu in 1997. Bird flu killed hundreds.";
    assert_eq!(events("en", text)[0]["disease"], "swine-influenza");
}
