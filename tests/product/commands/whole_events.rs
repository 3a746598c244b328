//! The countries, towns, counts and hosts of events, through the commands.

use serde_json::{Value, json};

use crate::support::Folder;
use crate::team::lines;

pub const TANZANIA: &str = "Cholera outbreak in Tanzania\n\
    The ministry confirmed 29 new cases of cholera in Mwanza on Monday, bringing the total to 88 cases as of 4 March 2024.\n\
    Four people have died of cholera, the regional medical officer told reporters at the hospital.\n\
    Some 5,000 doses of vaccine are on their way from Arusha.";

fn article(id: &str, language: &str, text: &str) -> Value {
    json!({"id": id, "language": language, "date": "2024-03-05", "text": text})
}

pub fn run(articles: impl IntoIterator<Item = Value>, args: &[&str]) -> Vec<Value> {
    let folder = Folder::new();
    folder.write("news.jsonl", lines(articles));
    let args = [&args[..1], &["news.jsonl"], &args[1..]].concat();
    folder.run(&args).json_lines()
}

pub fn events(language: &str, text: &str) -> Vec<Value> {
    let args = ["detect", "--theta", "0.01", "--format", "jsonl"];
    let mut results = run([article("a", language, text)], &args);
    serde_json::from_value(results[0]["events"].take()).unwrap()
}

pub fn counts(event: &Value) -> [Option<u64>; 3] {
    ["cases", "new_cases", "deaths"].map(|field| event[field].as_u64())
}

fn labelled(mut article: Value, events: Value) -> Value {
    article["labels"] = json!([{"annotator": "anna", "verdict": "relevant", "events": events}]);
    article
}

#[test]
fn an_event_has_its_counts_town_host_and_day_each_with_its_words() {
    let [event] = &events("en", TANZANIA)[..] else {
        panic!()
    };
    assert_eq!(counts(event), [Some(88), Some(29), Some(4)]);
    assert_eq!(
        [&event["place"], &event["host"], &event["date"]],
        ["TZ", "human", "2024-03-04"]
    );
    let town = &event["localities"][0];
    assert!(town["name"] == "Mwanza" && (town["latitude"].as_f64().unwrap() + 2.5).abs() < 0.5);
    let spans = event["spans"].as_array().unwrap();
    let span = spans.iter().find(|it| it["field"] == "deaths").unwrap();
    let [start, end] = ["start", "end"].map(|it| span[it].as_u64().unwrap() as usize);
    assert_eq!(&TANZANIA[start..end], "Four");
}

#[test]
fn counts_are_read_as_each_language_writes_them() {
    for (language, text, expected) in [
        (
            "de",
            "Cholera in Kenia\nDie Behörden melden 12.344 Fälle von Cholera und 245 Tote.",
            [Some(12_344), None, Some(245)],
        ),
        (
            "zh",
            "肯尼亚霍乱疫情\n肯尼亚新增145例霍乱病例，累计1.5万例，死亡23人。",
            [Some(15_000), Some(145), Some(23)],
        ),
        (
            "ar",
            "الكوليرا في اليمن\nسجلت الوزارة ٢٣ حالة إصابة بالكوليرا و٤ وفيات.",
            [Some(23), None, Some(4)],
        ),
        (
            "en",
            "Cholera in Kenya\nCholera cases rose to 50 and deaths to 4.",
            [Some(50), None, Some(4)],
        ),
        (
            "en",
            "Cholera in Kenya\nTwo of the six patients died of cholera.",
            [Some(6), None, Some(2)],
        ),
        (
            "es",
            "Dengue en Perú\nPerú registra 1.200 nuevos casos y suma 45.300 contagios y 32 muertos.",
            [Some(45_300), Some(1200), Some(32)],
        ),
        (
            "en",
            "Man dies of rabies in Nepal\nA 45-year-old farmer died on Monday.",
            [Some(1), None, Some(1)],
        ),
        (
            "en",
            "First case of cholera confirmed in Moldova",
            [Some(1), None, None],
        ),
        (
            "fa",
            "وبا در عراق\nشمار مبتلایان به وبا به ۲ هزار و ۴۸۹ نفر رسید و ۱۲ نفر جان باختند.",
            [Some(2489), None, Some(12)],
        ),
        (
            "nl",
            "Mazelen in Nederland\nEr zijn 45 gevallen van mazelen, niemand is overleden.",
            [Some(45), None, None],
        ),
        (
            "az",
            "Azərbaycanda qızılca\nQızılcaya yoluxanların ümumi sayı 143-ə çatıb.",
            [Some(143), None, None],
        ),
        (
            "en",
            "Cholera in Kenya\nOn 20 and 21 February, Kenya notified nine additional cases of cholera.",
            [None, Some(9), None],
        ),
        (
            "fr",
            "Rougeole : 27 nouveaux cas au Québec",
            [None, Some(27), None],
        ),
        (
            "en",
            "Kenya confirms first death from cholera\nCholera has reached the coast.",
            [None, None, Some(1)],
        ),
    ] {
        assert_eq!(counts(&events(language, text)[0]), expected, "{text}");
    }
}

#[test]
fn years_ages_doses_shares_culls_and_other_periods_are_no_counts() {
    for sentence in [
        "The first patients of 2024 fell ill on 12 February.",
        "The patients are 45 years old.",
        "Patients received 3,000 doses.",
        "Cases rose by 40%.",
        "After the cases, 90,000 were culled.",
        "So far 387 people were tested.",
        "The floods have killed 47 people.",
        "Last year there were 700 cases.",
        "Cholera deaths rose for the 3rd straight week.",
        "Kenya, a country of 55 million people, is fighting cholera.",
        "No deaths have been reported.",
        "Globally, there are 9,000 cases.",
    ] {
        let text = format!("Cholera outbreak in Kenya\nCholera is spreading in Kenya.\n{sentence}");
        assert_eq!(counts(&events("en", &text)[0]), [None; 3], "{sentence}");
    }
}

#[test]
fn each_country_with_cases_is_an_event_and_one_that_is_only_mentioned_is_not() {
    let text = "Ebola outbreak in Guinea\n\
        Guinea has reported 122 cases of Ebola and 80 deaths. In Liberia there are 8 cases and 2 deaths.\n\
        Samples went to a laboratory in France.";
    let events = events("en", text);
    let found = Vec::from_iter(
        events
            .iter()
            .map(|it| (it["place"].as_str().unwrap(), counts(it))),
    );
    assert_eq!(
        found,
        [
            ("GN", [Some(122), None, Some(80)]),
            ("LR", [Some(8), None, Some(2)])
        ]
    );
}

const FARM: &str = "Bird flu outbreak in poultry in Vietnam\n\
    H5N1 bird flu was confirmed on Monday in chickens on a farm in Vietnam, and the flock was culled.";

#[test]
fn an_outbreak_in_animals_has_its_host_and_subtype() {
    let event = &events("en", FARM)[0];
    assert_eq!([&event["host"], &event["subtype"]], ["poultry", "H5N1"]);
}

#[test]
fn a_man_called_cali_does_not_move_a_somali_outbreak_to_colombia() {
    let text = "Daacuun ka dillaacay Baydhabo\n\
        Dr Cali ayaa sheegay in 40 qof uu ku dhacay daacuun. Cali wuxuu yiri daacuunka wuu faafayaa.";
    assert_eq!(events("so", text)[0]["place"], "SO");
}

#[test]
fn the_right_disease_in_the_wrong_country_is_wrong() {
    let text = "Cholera outbreak in Kenya\nKenya confirmed 40 cases of cholera on Monday.";
    let figures = |gold| {
        let folder = Folder::new();
        folder.write(
            "news.jsonl",
            lines([labelled(article("a", "en", text), gold)]),
        );
        let report = folder.run(&["evaluate", "news.jsonl", "--json"]).json();
        let events = &report["overall"]["events"];
        [
            &events["right"],
            &events["fields"]["cases"]["right"],
            &report["unique_events"]["overall"]["detected"],
        ]
        .map(Value::as_u64)
    };
    let crossed = json!([{"disease": "cholera", "place": "UG", "cases": 40}, {"disease": "measles", "place": "KE"}]);
    assert_eq!(figures(crossed), [Some(0); 3]);
    assert_eq!(
        figures(json!([{"disease": "cholera", "place": "KE", "cases": 40}])),
        [Some(1); 3]
    );
}

#[test]
fn a_province_or_a_subtype_is_not_widened() {
    let ebola = |province| {
        format!(
            "Ebola outbreak in DR Congo\nThe ministry confirmed 12 cases of Ebola in {province} province on Monday."
        )
    };
    let listed = |text: &str, filter: [&str; 2]| {
        run(
            [article("a", "en", text)],
            &["events", "--format", "jsonl", filter[0], filter[1]],
        )
        .len()
    };
    assert_eq!(listed(&ebola("Equateur"), ["--place", "Equateur"]), 1);
    assert_eq!(listed(&ebola("North Kivu"), ["--place", "Equateur"]), 0);
    assert_eq!(listed(FARM, ["--disease", "h5n1"]), 1);
    assert_eq!(listed(FARM, ["--disease", "H7N9"]), 0);
}

#[test]
fn articles_without_a_source_count_as_one_source() {
    let other = "Cholera kills nine in Tanzania\nDoctors in Tanzania reported 300 cases of cholera this week.";
    let both = [article("a", "en", TANZANIA), article("b", "en", other)];
    let event = &run(both, &["events", "--format", "jsonl"])[0];
    assert_eq!([&event["reports"], &event["sources"]], [2, 1]);
}

#[test]
fn a_note_on_a_label_reaches_the_event_and_the_report() {
    let mut noted = labelled(
        article("a", "en", TANZANIA),
        json!([{"disease": "cholera", "place": "TZ"}]),
    );
    noted["labels"][0]["note"] = "ask <the> district".into();
    let folder = Folder::new();
    folder.write("news.jsonl", lines([noted]));
    let written = |format| {
        folder
            .run(&["events", "news.jsonl", "--format", format])
            .ok()
    };
    assert!(written("jsonl").contains("ask <the> district"));
    assert!(written("html").contains("ask &lt;the&gt; district"));
}

/// The CSV that `export` writes for a text that is labelled with `event`.
fn table_of(text: &str, event: &Value) -> String {
    let folder = Folder::new();
    folder.write(
        "news.jsonl",
        lines([labelled(article("a", "en", text), json!([event]))]),
    );
    folder
        .run(&[
            "export",
            "news.jsonl",
            "--format",
            "csv",
            "--output",
            "news.csv",
        ])
        .ok();
    folder.read("news.csv")
}

/// The first event that is read back from such a table.
fn event_in(table: &str) -> Value {
    let folder = Folder::new();
    folder.write("news.csv", table);
    let mut back = folder
        .run(&["export", "news.csv", "--format", "jsonl"])
        .json();
    back["labels"][0]["events"][0].take()
}

fn span(field: &str, start: usize, end: usize) -> Value {
    json!({"field": field, "start": start, "end": end, "by": "person"})
}

#[test]
fn every_field_of_a_label_comes_back_from_a_table() {
    let event = json!({
        "disease": "avian-influenza", "place": "TZ", "cases": 88, "deaths": 4, "new_cases": 29,
        "localities": [{"name": "Mwanza"}, {"name": "Kijiji, Kipya"}],
        "host": "poultry", "subtype": "H5N1", "date": "2024-03-04",
        "spans": [{"field": "cases", "start": 3, "end": 5, "by": "person"}],
    });
    let back = event_in(&table_of(TANZANIA, &event));
    for field in [
        "cases",
        "deaths",
        "new_cases",
        "host",
        "subtype",
        "date",
        "spans",
    ] {
        assert_eq!(back[field], event[field], "{field}");
    }
    assert_eq!(
        [0, 1].map(|nth| &back["localities"][nth]["name"]),
        ["Mwanza", "Kijiji, Kipya"]
    );
}

#[test]
fn a_count_that_is_changed_or_cleared_in_a_table_loses_its_span() {
    let text = "Cholera in Kenya\n88 cases, 29 new, four dead";
    let spans = [
        span("cases", 17, 19),
        span("new_cases", 27, 29),
        span("deaths", 35, 39),
    ];
    let event =
        json!({"disease": "cholera", "cases": 88, "new_cases": 29, "deaths": 4, "spans": spans});
    let table = table_of(text, &event);
    for (cell, edited, lost) in [(",88,", ",90,", 0), (",29,", ",,", 1), (",4,", ",5,", 2)] {
        let back = event_in(&table.replace(cell, edited));
        let mut kept = spans.to_vec();
        kept.remove(lost);
        assert_eq!(back["spans"], json!(kept));
    }
}

#[test]
fn a_span_comes_back_from_a_table_for_as_long_as_its_field_is_unchanged() {
    // The count is a sum, so the words behind it are other numbers.
    let text = "Cholera in Kenya\n50 men and 38 women are ill";
    let spans = [span("disease", 0, 7), span("cases", 17, 36)];
    let event = json!({"disease": "cholera", "cases": 88, "spans": spans});
    let table = table_of(text, &event);
    let without_for = table
        .replace(r#",""for"":[""88""]"#, "")
        .replace(r#",""for"":[""cholera""]"#, "");
    assert!(table.contains("\"for\"") && !without_for.contains("\"for\""));
    for (edited, kept) in [
        (table.clone(), &spans[..]),
        (table.replace(",cholera,", ",CHOLERA,"), &spans[..]),
        (table.replace(",cholera,", ",measles,"), &spans[1..]),
        (without_for.clone(), &spans[..]),
        (without_for.replace(",88,", ",,"), &spans[..1]),
    ] {
        assert_eq!(event_in(&edited)["spans"], json!(kept));
    }
}

#[test]
fn a_flood_with_a_fear_of_disease_is_no_outbreak() {
    let flagged = |text| {
        run([article("a", "en", text)], &["detect", "--format", "jsonl"])[0]["relevant"] == true
    };
    assert!(!flagged(
        "Floods kill 47 in Niger\nThe rains have killed 47 people. Officials fear cholera."
    ));
    assert!(flagged(
        "Cholera kills 47 after floods in Niger\nCholera has killed 47 people, officials said."
    ));
}

#[test]
fn only_a_denial_of_the_cases_themselves_counts_against_a_headline() {
    let flagged = |text| {
        run([article("a", "en", text)], &["detect", "--format", "jsonl"])[0]["relevant"] == true
    };
    assert!(!flagged("No cholera cases reported in Kenya"));
    assert!(flagged(
        "Cholera outbreak in Kenya: 40 dead as WHO denies delay"
    ));
    assert!(flagged(
        "Kenya denies cholera rumours\nThe ministry has confirmed 40 cases of cholera, all mild."
    ));
    assert!(!flagged(
        "Kenya denies cholera rumours\nThe ministry says that the cholera samples were negative."
    ));
}

#[test]
fn a_correction_in_another_tool_keeps_the_fields_that_it_does_not_show() {
    let event = json!({"disease": "cholera", "place": "TZ", "cases": 88, "deaths": 4, "localities": [{"name": "Mwanza"}]});
    let folder = Folder::new();
    folder.write(
        "news.jsonl",
        lines([labelled(article("a", "en", TANZANIA), json!([event]))]),
    );
    let written = folder
        .run(&["export", "news.jsonl", "--format", "daniel"])
        .ok();
    let written = written.replace("\"comment\"", "\"annotator\":\"anna\",\"comment\"");
    folder.write("corrected.json", written.replace("\"88\"", "\"90\""));
    let back = folder.run(&["export", "corrected.json"]).json();
    let [label] = &back["labels"].as_array().unwrap()[..] else {
        panic!("{back}")
    };
    assert_eq!(counts(&label["events"][0]), [Some(90), None, Some(4)]);
}

#[test]
fn people_who_give_the_same_two_towns_agree_however_they_spell_the_host() {
    let label = |(name, host)| {
        let event = |(town, cases)| json!({"disease": "cholera", "place": "TZ", "cases": cases, "host": host, "localities": [{"name": town}]});
        json!({"annotator": name, "verdict": "relevant", "events": ([("Mwanza", 80), ("Arusha", 8)].map(event))})
    };
    let mut both = article("a", "en", TANZANIA);
    both["labels"] = json!([("anna", "People"), ("bob", "human")].map(label));
    let folder = Folder::new();
    folder.write("news.jsonl", lines([both]));
    assert_eq!(
        folder.run(&["agreement", "news.jsonl", "--json"]).json()["open"],
        0
    );
    assert_eq!(
        folder
            .run(&["events", "news.jsonl", "--format", "jsonl"])
            .json()["cases"],
        80
    );
}

#[test]
fn a_count_is_told_from_its_neighbours_its_rounded_form_and_a_rate() {
    for (language, text, expected) in [
        (
            "en",
            "Over 10,000 cholera cases in Kenya\nThe ministry has confirmed 10,872 cases of cholera.",
            [Some(10_872), None, None],
        ),
        (
            "ar",
            "الكوليرا في اليمن\nبلغ الإجمالي 7 إصابات وحالة وفاة بالكوليرا.",
            [Some(7), None, Some(1)],
        ),
        (
            "zh",
            "台灣登革熱疫情\n登革熱累計80例，發生率為每百萬人口3例。",
            [Some(80), None, None],
        ),
        (
            "tr",
            "Kenya'da kolera salgını\nKoleradan ölen Ali Kaya (28) toprağa verildi.",
            [None, None, None],
        ),
    ] {
        assert_eq!(counts(&events(language, text)[0]), expected, "{text}");
    }
}

#[test]
fn a_borrowed_month_makes_a_day_and_no_count() {
    let text = "Choléra na RDC\nBakoni 40 ya choléra bazwami le 15 février 2024.";
    let event = &events("ln", text)[0];
    assert_eq!(event["date"], "2024-02-15");
    assert!(!counts(event).contains(&Some(15)), "{event}");
}

#[test]
fn the_total_of_several_countries_is_not_the_first_ones() {
    let text = "Ebola outbreak in Guinea\nThere have been 600 cases of Ebola, including 250 deaths. \
        They are as follows: Guinea, 300 cases, including 130 deaths; Liberia, 200 cases, including 80 deaths; \
        and Sierra Leone, 100 cases, including 40 deaths.";
    assert_eq!(counts(&events("en", text)[0]), [Some(300), None, Some(130)]);
}

#[test]
fn an_event_has_one_id_whether_or_not_later_articles_are_left_out() {
    let newest_first = ["2024-01-10", "2023-12-20", "2023-02-01"].map(|date| {
        json!({"id": date, "language": "en", "date": date, "text": format!("Cholera outbreak in Kenya\nThe ministry confirmed 40 cases of cholera on {date}.")})
    });
    for until in ["2024", "2023"] {
        let args = [
            "events", "--until", until, "--sort", "first", "--format", "jsonl",
        ];
        let events = run(newest_first.clone(), &args);
        let ids = Vec::from_iter(events.iter().map(|it| &it["id"]));
        assert_eq!(ids, ["cholera-ke-2023", "cholera-ke-2023-2"], "{until}");
    }
}
