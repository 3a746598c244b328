//! A small file of each format, written as the program behind it would.

use std::io::{Cursor, Write};

use serde_json::json;

use crate::commands::files::{each, read, read_with};
use crate::support::Folder;

pub const PAGE: &str = r#"<!DOCTYPE html><html lang="en"><head><title>Cholera spreads in Kisumu | The Lake</title>
<meta property="article:published_time" content="2024-03-05T08:00:00+03:00"><script>var ebola = 1</script></head>
<body><nav><a href="/">Home</a> <a href="/ebola">Ebola</a></nav><article><h1>Cholera spreads in Kisumu</h1>
<p>Forty people have been admitted with cholera since Monday, the county&rsquo;s health office said, and two have died.</p>
<p>Officials blamed wells that were flooded last week, and told residents to boil their water.</p></article>
<footer>All rights reserved</footer></body></html>"#;

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn json_comes_as_lines_a_list_a_wrapped_list_or_by_id() {
    for content in [
        "{\"id\":\"a\",\"text\":\"One\"}\r\n\r\n{\"ID\":\"b\",\"content\":\"Two\"}",
        r#"[{"id":"a","text":"One"}, {"id":"b","text":["Two"]}]"#,
        r#"{"status":"ok","total":2,"articles":[{"id":"a","body":"One"},{"id":"b","body":"Two"}],"page":1}"#,
        r#"{"a":{"text":"One"},"b":{"text":"Two"}}"#,
        r#"{"id":["a","b"],"text":["One","Two"]}"#,
        r#"[{"id":"a","text":"One","date":NaN},{"id":"b","text":"Two"}]"#,
        r#"{"message":"ok","data":{"articles":[{"id":"a","text":"One"},{"id":"b","text":"Two"}]}}"#,
        r#"{"description":"March","posts":[{"id":"a","text":"One"},{"id":"b","text":"Two"}]}"#,
        "{\"articles\":[{\"id\":\"a\",\"text\":\"One\"}]}\n{\"articles\":[{\"id\":\"b\",\"text\":\"Two\"}]}",
    ] {
        let articles = read("a.json", content);
        assert_eq!(
            json!([each(&articles, "/id"), each(&articles, "/text")]),
            json!([["a", "b"], ["One", "Two"]])
        );
    }
    read_with("a.jsonl", "{\"text\":\"a\"}\n{\"text\":b}\n", &[])
        .fails_with("a.jsonl, line 2: this is not valid JSON");
    read_with("a.json", "[{\"text\":\"a\"},\n", &[]).fails_with("cut short");
}

#[test]
fn an_article_with_lists_and_objects_of_its_own_is_not_taken_for_a_wrapper() {
    let line = r#"{"caption":{"text":"No"},"items":[{"n":1}],"content":"One"}"#;
    assert_eq!(
        each(&read("a.jsonl", format!("{line}\n{line}")), "/text"),
        json!(["One"])
    );
    assert_eq!(
        each(&read("a.json", r#"{"items":[],"body":"One"}"#), "/text"),
        json!(["One"])
    );
    let commented = r#"[{"full_text":"One","posts":[{"text":"So sad"}]}]"#;
    assert_eq!(each(&read("a.json", commented), "/text"), json!(["One"]));
}

#[test]
fn a_bare_ampersand_does_not_spoil_a_feed() {
    let feed = r#"<rss version="2.0"><channel><item><title>Q&A &amp; flu</title><link>http://a.test/?a=1&b=2</link>
        <description><![CDATA[R & D]]></description></item></channel></rss>"#;
    let entry = &read("a.rss", feed)[0];
    assert_eq!(
        json!([entry["text"], entry["url"]]),
        json!(["Q&A & flu\nR & D", "http://a.test/?a=1&b=2"])
    );
}

#[test]
fn an_xlsx_gives_the_sheets_that_hold_articles() {
    let text =
        |at: &str, text: &str| format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let sheet = |rows: String| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let news = sheet(format!(
        r#"<row r="1">{}</row><row r="3">{}{}{}{}</row>
        <row r="4"><c r="B4"><v>7</v></c>{}<c r="D4" s="1"><v>45356</v></c><c r="E4" t="b"><v>1</v></c></row>
        <row r="5"><c r="B5"><v>8</v></c>{}</row>"#,
        text("A1", "March, week 1"),
        text("B3", "Id"),
        text("C3", "Text"),
        text("D3", "Date"),
        text("E3", "Label"),
        text("C4", "Холера"),
        text("C5", "Корь"),
    ));
    let merged = r#"</sheetData><mergeCells><mergeCell ref="D4:D5"/></mergeCells>"#;
    let news = news.replace("</sheetData>", merged);
    let notes = sheet(format!(
        r#"<row r="1">{}</row><row r="2">{}</row>"#,
        text("A1", "Made by"),
        text("A2", "us")
    ));
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |n| {
        format!(r#"<Relationship Id="r{n}" Type="{kind}/worksheet" Target="worksheets/{n}.xml"/>"#)
    };
    let book = zipped(&[
        (
            "_rels/.rels",
            &format!(
                r#"<Relationships><Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
            ),
        ),
        (
            "xl/workbook.xml",
            &format!(
                r#"<workbook xmlns:r="{kind}"><sheets><sheet name="Notes" r:id="r1"/><sheet name="News" r:id="r2"/></sheets></workbook>"#
            ),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            &format!("<Relationships>{}{}</Relationships>", link(1), link(2)),
        ),
        (
            "xl/styles.xml",
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#,
        ),
        ("xl/worksheets/1.xml", &notes),
        ("xl/worksheets/2.xml", &news),
    ]);
    let articles = read("a.xlsx", &book);
    let found = ["/id", "/text", "/date", "/labels/0/verdict"].map(|field| each(&articles, field));
    assert_eq!(
        json!(found),
        json!([
            ["7", "8"],
            ["Холера", "Корь"],
            ["2024-03-05", "2024-03-05"],
            ["relevant", null]
        ])
    );
    read_with("a.xlsx", &book, &["--sheet", "notes"]).fails_with(r#"The columns are "Made by""#);
    read_with("a.xlsx", &book[..100], &[]).fails_with("is damaged");
}

#[test]
fn an_ods_keeps_the_paragraphs_of_a_cell() {
    let row = |cell: &str| {
        format!(
            r#"<table:table-row><table:table-cell office:value-type="string">{cell}</table:table-cell></table:table-row>"#
        )
    };
    let rows = row("<text:p>content</text:p>")
        + &row("<text:p>Cholera</text:p><text:p>It spreads.</text:p>");
    let book = zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        (
            "content.xml",
            &format!(
                r#"<office:document-content><table:table table:name="News">{rows}</table:table></office:document-content>"#
            ),
        ),
    ]);
    assert_eq!(
        each(&read("a.ods", book), "/text"),
        json!(["Cholera\nIt spreads."])
    );
}

#[test]
fn a_page_is_cut_down_to_its_title_and_paragraphs() {
    let page = &read("a.html", PAGE)[0];
    let lines: Vec<_> = page["text"].as_str().unwrap().lines().collect();
    assert_eq!((lines.len(), lines[0]), (3, "Cholera spreads in Kisumu"));
    assert!(lines[1].contains("county’s"));
    assert_eq!(page["date"], "2024-03-05");
}

#[test]
fn rss_and_atom_give_an_article_an_entry() {
    let rss = r#"<rss version="2.0"><channel><language>fr-FR</language><item><title>Choléra</title><link>https://a.example/1</link>
        <pubDate>Tue, 05 Mar 2024 23:30:00 -0500</pubDate><description><![CDATA[<p>Un &amp; deux.</p><p>Trois.</p>]]></description></item></channel></rss>"#;
    let atom = r#"<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="fr"><entry><id>1</id><title>Choléra</title><link href="https://a.example/1"/>
        <updated>2024-03-05T10:00:00Z</updated><content type="html">&lt;p>Un &amp;amp; deux.&lt;/p>&lt;p>Trois.&lt;/p></content></entry></feed>"#;
    for feed in [rss, atom] {
        let entry = &read("a.xml", feed)[0];
        let found = ["text", "language", "date", "url"].map(|field| &entry[field]);
        assert_eq!(
            json!(found),
            json!([
                "Choléra\nUn & deux.\nTrois.",
                "fr",
                "2024-03-05",
                "https://a.example/1"
            ])
        );
    }
}

#[test]
fn a_folder_gives_its_articles_in_order_and_names_the_rest() {
    let folder = Folder::new();
    folder
        .write("in/b.txt", "[Agency] Two")
        .write("in/a/1.txt", "One")
        .write("in/c.html", PAGE);
    folder
        .write("in/c_files/menu.html", PAGE)
        .write("in/.DS_Store", "x")
        .write("in/photo.jpg", [0; 99]);
    let ran = folder.run(&["export", "in"]);
    assert!(
        ran.stderr.contains("skipped 1") && ran.stderr.contains("photo.jpg"),
        "{}",
        ran.stderr
    );
    assert_eq!(
        each(&ran.json_lines(), "/id"),
        json!(["a/1.txt", "b.txt", "c.html"])
    );
}

#[test]
fn the_papers_manifest_brings_its_files_and_labels_but_no_private_file() {
    let entry = |path, triple| json!({ "annotations": [triple], "language": "cn", "date_collecte": "None", "document_path": path });
    let manifest =
        json!({ "1": entry("files/a", ["流感", "中国", "145"]), "2": entry("files/a", ["N"; 3]) });
    let folder = Folder::new();
    folder.write("c/m.json", manifest.to_string()).write(
        "c/files/a",
        "<body>\n<p>流感</p>\n<p>A &list;\nB</p></body>",
    );
    let articles = folder.run(&["export", "c/m.json"]).json_lines();
    assert_eq!(
        each(&articles, "/labels/0/verdict"),
        json!(["relevant", "irrelevant"])
    );
    let found = [
        "/text",
        "/language",
        "/labels/0/annotator",
        "/labels/0/events/0/cases",
    ]
    .map(|at| articles[0].pointer(at));
    assert_eq!(
        json!(found),
        json!(["流感\nA &list; B", "zh", "daniel", 145])
    );

    folder.write("diary.txt", "Private").write(
        "c/m.json",
        json!({ "1": entry("../diary.txt", ["N"; 3]) }).to_string(),
    );
    folder
        .run(&["export", "c/m.json"])
        .fails_with("outside the manifest's folder");
}

const MASKED: &str = "😷 Cholera\r\nin Yemen";

#[test]
fn doccano_counts_in_utf16_and_an_empty_list_is_unseen() {
    let lines = [
        json!({ "id": 1, "text": MASKED, "cats": ["relevant"], "entities": [[3, 10, "DISEASE"], [15, 20, "PLACE"]] }),
        json!({ "id": 2, "text": "b", "label": ["irrelevant"] }),
        json!({ "id": 3, "text": "c", "label": [] }),
        json!({ "id": 4, "text": MASKED, "label": [[3, 10, "DISEASE"]] }),
    ];
    let articles = read("a.jsonl", lines.map(|line| line.to_string()).join("\n"));
    assert_eq!(
        each(&articles, "/labels/0/verdict"),
        json!(["relevant", "irrelevant", null, "relevant"])
    );
    let event = &articles[0]["labels"][0]["events"][0];
    assert_eq!(
        (&event["disease_typed"], &event["place_typed"]),
        (&json!("Cholera"), &json!("Yemen"))
    );
}

#[test]
fn label_studio_skips_and_predictions_are_not_labels() {
    let choice = |said| json!({ "type": "choices", "value": { "choices": [said] } });
    let span = json!({ "type": "labels", "value": { "start": 14, "end": 19, "labels": ["LOC"] } });
    let tasks = json!([
        { "id": 90, "data": { "id": "a", "text": MASKED }, "annotations": [
            { "completed_by": 4, "result": [choice("Relevant"), span] },
            { "completed_by": { "id": 5, "email": "z@a.example" }, "result": [choice("irrelevant")] }] },
        { "id": 91, "data": { "text": "b" }, "predictions": [{ "result": [choice("relevant")] }],
          "annotations": [{ "completed_by": null, "was_cancelled": true, "result": [choice("relevant")] }] },
    ]);
    let articles = read("a.json", tasks.to_string());
    assert_eq!(each(&articles, "/id"), json!(["a", "91"]));
    let labels = articles[0]["labels"].as_array().unwrap();
    assert_eq!(
        each(labels, "/annotator"),
        json!(["label-studio-4", "z@a.example"])
    );
    assert_eq!(each(labels, "/events/0/place"), json!(["YE", null]));
    assert_eq!(articles[1]["labels"], json!([]));
}

#[test]
fn prodigy_ignores_are_skips_and_rejects_are_the_negative() {
    let lines = [
        json!({ "text": MASKED, "accept": ["relevant"], "answer": "accept", "_session_id": "ana",
                "spans": [{ "start": 2, "end": 9, "label": "DISEASE" }] }),
        json!({ "text": "b", "label": "RELEVANT", "answer": "reject" }),
        json!({ "text": "c", "label": "RELEVANT", "answer": "ignore" }),
    ];
    let articles = read("a.jsonl", lines.map(|line| line.to_string()).join("\n"));
    assert_eq!(
        each(&articles, "/labels/0/verdict"),
        json!(["relevant", "irrelevant", null])
    );
    assert_eq!(articles[0]["labels"][0]["annotator"], "ana");
    assert_eq!(
        articles[0]["labels"][0]["events"][0]["disease_typed"],
        "Cholera"
    );
}

#[test]
fn prodigy_answers_of_two_days_are_of_one_article_and_one_class_means_relevant() {
    let answer = |(label, by, at): (&str, &str, u64)| {
        json!({"text": "One", "label": label, "answer": "accept", "_session_id": by, "_timestamp": at}).to_string()
    };
    let file = |second| {
        [
            ("EPIDEMIC", "ana", 1_709_640_000),
            (second, "bo", 1_709_840_000),
        ]
        .map(answer)
        .join("\n")
    };
    let articles = read("a.jsonl", file("NOT_EPIDEMIC"));
    let found = ["/date", "/labels/0/verdict", "/labels/1/verdict"].map(|at| each(&articles, at));
    assert_eq!(json!(found), json!([[null], ["relevant"], ["irrelevant"]]));
    read_with("a.jsonl", file("SPORT"), &[]).fails_with("which means relevant?");
}

#[test]
fn a_verdict_is_found_in_each_shape_that_tools_and_people_give_it() {
    for fields in [
        r#""annotation_id":3,"sentiment":"Relevant""#,
        r#""annotations":[{"result":[{"type":"taxonomy","value":{"taxonomy":[["Relevant"]]}}]}]"#,
        r#""cats":{"relevant":1.0,"irrelevant":0.0}"#,
        r#""labels":{"verdict":"relevant"}"#,
        r#""Labels":[{"Verdict":"yes"}]"#,
    ] {
        let articles = read("a.jsonl", format!(r#"{{"text":"One",{fields}}}"#));
        assert_eq!(articles[0]["labels"][0]["verdict"], "relevant", "{fields}");
    }
    let predicted = read("a.jsonl", r#"{"text":"One","cats":{"relevant":0.93}}"#);
    assert!(predicted[0]["labels"][0].is_null());
    let flat =
        r#"{"text":"One","labels":[{"annotator":"a","verdict":"relevant","disease":"cholera"}]}"#;
    assert_eq!(
        read("a.jsonl", flat)[0]["labels"][0]["events"][0]["disease"],
        "cholera"
    );
}

#[test]
fn a_feed_keeps_unescaped_html_and_names_what_it_cannot_read() {
    let feed = "<rss version=\"2.0\"><channel><item><title>Cholera</title><pubDate>05/03/2024</pubDate>\
                <description>Cases rose. <b>Forty</b> died.</description></item></channel></rss>";
    let ran = read_with("a.rss", feed, &[]);
    assert!(ran.stderr.contains("passed over dates"), "{}", ran.stderr);
    assert_eq!(ran.json()["text"], "Cholera\nCases rose. Forty died.");
    assert_eq!(
        read_with("a.rss", feed, &["--date-order", "dmy"]).json()["date"],
        "2024-03-05"
    );
    read_with("a.rss", feed.repeat(2), &[]).fails_with("a second feed");
}

#[test]
fn wrapped_lines_are_joined_into_paragraphs() {
    let wrapped = "Yellow fever is back in the north\nOfficials said on Monday that yellow\n\
                   fever had reached the towns of\nKisumu and Siaya, and that it\nis spreading.\n\nSchools are shut.";
    assert_eq!(
        read("a.txt", wrapped)[0]["text"],
        "Yellow fever is back in the north\nOfficials said on Monday that yellow fever had reached \
         the towns of Kisumu and Siaya, and that it is spreading.\nSchools are shut."
    );
    let brief = "Yellow fever\nIt is back.\nSchools are shut.";
    assert_eq!(read("a.txt", brief)[0]["text"], brief);
}
