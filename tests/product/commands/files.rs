//! Files as people really save them: the same result as a clean one, or a message with the cause.

use std::io::Write;

use encoding_rs::{GBK, WINDOWS_1250, WINDOWS_1251, WINDOWS_1253};
use epimotif::corpus::Record;
use epimotif::formats::read;
use serde_json::{Value, json};

use crate::support::{Folder, Ran, THREE};

/// What a file is read as, by way of the native export.
pub fn read_with(name: &str, content: impl AsRef<[u8]>, flags: &[&str]) -> Ran {
    Folder::new()
        .write(name, content)
        .run(&[&["export", name], flags].concat())
}

pub fn read(name: &str, content: impl AsRef<[u8]>) -> Vec<Value> {
    read_with(name, content, &[]).json_lines()
}

pub fn each(articles: &[Value], pointer: &str) -> Value {
    articles
        .iter()
        .map(|article| article.pointer(pointer).cloned().unwrap_or_default())
        .collect()
}

#[test]
fn a_byte_order_mark_changes_nothing() {
    for (name, text) in [
        ("a.csv", "id,text\n1,Cholera\n"),
        ("a.jsonl", r#"{"id":1,"text":"Cholera"}"#),
    ] {
        let articles = read(name, format!("\u{feff}{text}"));
        assert_eq!(
            (each(&articles, "/id"), each(&articles, "/text")),
            (json!(["1"]), json!(["Cholera"]))
        );
    }
}

#[test]
fn a_missing_column_lists_those_found_and_a_flag_names_it() {
    let table = "\u{feff}nr,habari\n1,Kipindupindu\n";
    read_with("a.csv", table, &[]).fails_with(r#"The columns are "nr", "habari""#);
    read_with(
        "a.csv",
        table,
        &["--text-column", "habari", "--id-column", "no"],
    )
    .fails_with("--id-column names");
    let articles = read_with(
        "a.csv",
        table,
        &["--text-column", "Habari", "--id-column", "nr"],
    )
    .json_lines();
    assert_eq!(
        (&articles[0]["id"], &articles[0]["text"]),
        (&json!("1"), &json!("Kipindupindu"))
    );
}

#[test]
fn other_encodings_give_the_same_articles_as_utf8() {
    for (encoding, text) in [
        (WINDOWS_1251, "В области выросло число заболевших гриппом"),
        (
            WINDOWS_1250,
            "W Łodzi rośnie liczba zachorowań na grypę i zapalenie płuc",
        ),
        (
            WINDOWS_1253,
            "Αυξάνονται τα κρούσματα της γρίπης στην Αθήνα",
        ),
        (GBK, "卫生部门报告本周流感病例明显增加"),
    ] {
        let line = json!({ "text": text }).to_string();
        for (name, content) in [
            ("a.csv", format!("id;text\n1;{text}\n")),
            ("a.jsonl", line),
            ("a.txt", text.to_owned()),
        ] {
            let expected = read(name, &content);
            assert_eq!(expected[0]["text"], text);
            assert_eq!(
                read(name, encoding.encode(&content).0),
                expected,
                "{}",
                encoding.name()
            );
            let utf16: Vec<u8> = format!("\u{feff}{content}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect();
            assert_eq!(read(name, utf16), expected);
        }
    }
}

#[test]
fn a_damaged_byte_is_named_rather_than_replaced() {
    let content = [
        "text\nГрипп в Москве\nГр".as_bytes(),
        b"\xff",
        "пп\n".as_bytes(),
    ]
    .concat();
    read_with("a.csv", content, &[]).fails_with("a.csv, line 3: these bytes are not UTF-8");
}

#[test]
fn the_separator_is_found_and_other_marks_stay() {
    for table in [
        "id;text\n1;Cholera, Yemen\n",
        "id\ttext\r\n1\tCholera, Yemen\r\n",
        "text\nCholera, Yemen\n",
        "Weekly news, March\n\n,\nID, Text\n,\n1, \"Cholera, Yemen\"\rID,Text\n",
    ] {
        assert_eq!(
            each(&read("a.csv", table), "/text"),
            json!(["Cholera, Yemen"]),
            "{table}"
        );
    }
    read_with("a.csv", "id,text\n1,Cholera, Yemen\n", &[])
        .fails_with("line 2: 3 cells under a header of 2");
}

#[test]
fn an_unclosed_quote_names_its_line_and_nothing_is_imported() {
    for table in [
        "id,text\n1,\"open\n2,b\n3,c\n",
        "id,text\n1,\"open\n2,\"b\"\n3,c\n",
    ] {
        let folder = Folder::new();
        folder.write("good.jsonl", THREE).write("a.csv", table);
        folder
            .run(&["import", "w.epimotif", "good.jsonl", "a.csv"])
            .fails_with("a.csv, line 2: a quotation mark");
        assert_eq!(folder.files(), ["a.csv", "good.jsonl"]);
    }
}

#[test]
fn a_megabyte_cell_is_read_whole_between_two_short_ones() {
    let long = format!(
        "Long\n{}The very end",
        "A \"line\" of an article, with more to come.\n".repeat(25_000)
    );
    let folder = Folder::new();
    folder.write(
        "a.csv",
        format!(
            "id,lang,text\n1,en,First\n2,en,\"{}\"\n3,en,Third\n",
            long.replace('"', "\"\"")
        ),
    );
    folder.run(&["import", "w.epimotif", "a.csv"]).ok();
    let articles = folder.run(&["export", "w.epimotif"]).json_lines();
    assert!(each(&articles, "/text") == json!(["First", long, "Third"]));
}

#[test]
fn crlf_gives_the_same_paragraphs_and_offsets_after_reopening() {
    let exported = ["\n", "\r\n"].map(|ending| {
        let text = ["Cholera outbreak", "", "40 cases of cholera in Yemen."].join(ending);
        let folder = Folder::new();
        folder.write(
            "a.csv",
            format!(
                "id,lang,text,label,disease,place{ending}1,en,\"{text}\",yes,cholera,Yemen{ending}"
            ),
        );
        folder.run(&["import", "w.epimotif", "a.csv"]).ok();
        folder
            .run(&["export", "w.epimotif", "--format", "doccano"])
            .json()
    });
    assert_eq!(exported[0], exported[1]);
    assert_eq!(
        exported[1]["entities"],
        json!([[0, 7, "DISEASE"], [40, 45, "PLACE"]])
    );
}

#[test]
fn importing_again_adds_what_is_new_and_touches_no_label() {
    let folder = Folder::new();
    folder
        .write("a.csv", "text,label\nFirst,yes\n")
        .write("b.csv", "text,label\nFirst,no\nSecond,\n,yes\n");
    folder.run(&["import", "w.epimotif", "a.csv"]).ok();
    let said = folder.run(&["import", "w.epimotif", "b.csv"]).stderr;
    assert!(said.contains("added 1 article and 0 labels"), "{said}");
    assert!(
        said.contains("skipped 1: no text (b.csv, line 4)"),
        "{said}"
    );
    let articles = folder.run(&["export", "w.epimotif"]).json_lines();
    assert_eq!(
        each(&articles, "/labels/0/verdict"),
        json!(["relevant", null])
    );
}

#[test]
fn an_id_with_two_texts_and_unknown_values_are_named() {
    for (table, cause) in [
        (
            "id,text\n7,One\n7,Two\n",
            r#"the id "7" comes with two different texts"#,
        ),
        ("text,label\nOne,yes\nTwo,-1\n", r#"line 3: the label "-1""#),
        (
            "text,lang\nOne,Elvish\n",
            r#"line 2: "Elvish" is not a language"#,
        ),
        ("text,date\nOne,soon\n", r#"line 2: "soon" is not a date"#),
    ] {
        Folder::new()
            .write("a.csv", table)
            .run(&["import", "w.epimotif", "a.csv"])
            .fails_with(cause);
    }
}

#[test]
fn verdicts_are_taken_as_people_write_them() {
    let table = "text,Relevant?\na,Yes\nb,0\nc,TRUE\nd,not-relevant\ne,maybe\nf,N/A\ng,нет\n";
    let articles = read_with("a.csv", table, &["--labelled-by", "amina"]).json_lines();
    let expected = json!([
        "relevant",
        "irrelevant",
        "relevant",
        "irrelevant",
        "unsure",
        null,
        "irrelevant"
    ]);
    assert_eq!(each(&articles, "/labels/0/verdict"), expected);
    assert_eq!(articles[0]["labels"][0]["annotator"], "amina");
}

#[test]
fn a_date_that_reads_two_ways_follows_the_file_or_the_flag() {
    let dates = |ran: Ran| each(&ran.json_lines(), "/date");
    let alone = "text,date\na,01/02/2024\n";
    read_with("a.csv", alone, &[]).fails_with("may be 1 February 2024 or 2 January 2024");
    assert_eq!(
        dates(read_with("a.csv", alone, &["--date-order", "dmy"])),
        json!(["2024-02-01"])
    );
    let settled = format!("{alone}b,\nc,01/13/2024\n");
    assert_eq!(
        dates(read_with("a.csv", &settled, &[])),
        json!(["2024-01-02", null, "2024-01-13"])
    );
    read_with("a.csv", settled + "d,13/01/2024\n", &[]).fails_with("line 5: the date");
}

#[test]
fn a_title_comes_first_and_only_once() {
    let table = "headline,body\nCholera,Cholera has spread\nFlu is back,\"Flu is back.\nClinics are full\"\n";
    assert_eq!(
        each(&read("a.csv", table), "/text"),
        json!([
            "Cholera\nCholera has spread",
            "Flu is back.\nClinics are full"
        ])
    );
}

#[test]
fn gzip_and_standard_input_are_read_by_their_content() {
    let folder = Folder::new();
    for content in [THREE, "id;text\n1;Cholera\n2;Measles\n3;Flu\n"] {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        packer.write_all(content.as_bytes()).unwrap();
        let packed = packer.finish().unwrap();
        let expected = folder
            .pipe(&["export", "-"], content.as_bytes())
            .json_lines();
        assert_eq!(expected.len(), 3);
        assert_eq!(
            folder.pipe(&["export", "-"], &packed).json_lines(),
            expected
        );
        read_with("a.gz", &packed[..packed.len() - 12], &[]).fails_with("damaged or cut short");
    }
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let deep_json = format!("{{\"text\":\"a\"}}\n{{\"x\":{}", "[".repeat(10_000));
    read_with("a.jsonl", deep_json, &[])
        .fails_with("line 2: the JSON is nested deeper than the limit");
    read_with("a.html", "<div>".repeat(100_000), &[]).fails_with("nested deeper than the limit");
    read_with("a.html", "<b><div></b>".repeat(50_000), &[]).fails_with("nested deeper");
    read_with("a.txt", "a".repeat(40 << 20), &[]).fails_with("larger than the limit of 16 MB");
}

/// Files are read a window at a time, and a window may end inside a letter, a quote or a CRLF.
#[test]
fn long_files_of_awkward_texts_are_read_exactly() {
    let mut random = fastrand::Rng::with_seed(5);
    let pieces = ["\"", ",", ";", "x\nx", "霍", "😷", "\\", "é", "}", "a"];
    let mut text = || {
        let middle: String = (0..random.usize(..9))
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        format!("a{middle}")
    };
    let texts: Vec<String> = (0..30_000).map(|_| text()).collect();
    let object = |text: &String| json!({ "lang": "en", "text": text });
    let row = |text: &String| format!("en,\"{}\"\r\n", text.replace('"', "\"\""));
    let folder = Folder::new();
    for content in [
        format!("lang,text\r\n{}", texts.iter().map(row).collect::<String>()),
        texts
            .iter()
            .map(|text| format!("{}\n", object(text)))
            .collect(),
        format!(
            "{:#}",
            json!({ "items": Value::from_iter(texts.iter().map(object)) })
        ),
    ] {
        let mut found = Vec::new();
        let mut keep = |record: Record| {
            found.push(record.document.text);
            Ok(())
        };
        let path = folder.write("long", content).path("long");
        read::read(&path, &Default::default(), &Default::default(), &mut keep).unwrap();
        assert!(found == texts);
    }
}

#[test]
fn the_text_is_the_prose_and_follows_a_header_that_is_repeated_in_another_order() {
    for table in [
        "Article,Title,Summary\n1,A,One more\n2,B,Two more\n",
        "Document,Title,Description\n1.pdf,A,One more\n2.pdf,B,Two more\n",
        "title,text\nA,One more\nText,Title\nTwo more,B\n",
    ] {
        let texts = each(&read("a.csv", table), "/text");
        assert_eq!(texts, json!(["A\nOne more", "B\nTwo more"]), "{table}");
    }
}

#[test]
fn a_table_that_would_lose_a_row_or_a_verdict_is_refused() {
    for (name, table, cause) in [
        (
            "a.tsv",
            "id\ttext\n1\t\"No more\n2\tOne\n3\tOver\"\n",
            "line 2: a quotation mark",
        ),
        (
            "a.csv",
            "id,text,label\n1,One,yes\n2,Tw",
            "line 3: the file ends inside",
        ),
        ("a.csv", "text,label,label\nOne,yes,no\n", "disagree"),
        ("a.csv", "text,date\nOne,24-03-05\n", "--date-order ymd"),
        (
            "a.xls",
            "<html><table><tr><td>text</td></tr></table></html>",
            "save it as xlsx",
        ),
    ] {
        read_with(name, table, &[]).fails_with(cause);
    }
}
