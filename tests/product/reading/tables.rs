//! Tables and JSON from services and from programs: the right text, date and address, or the cause.

use super::{TITLES, import, import_own, try_import, zipped};
use crate::support::Folder;

const DATES: [&str; 3] = ["2024-03-05", "2024-03-13", "2024-03-21"];

#[test]
fn articles_are_found_wherever_a_service_or_a_program_puts_them() {
    for name in [
        "who-don.json",
        "eventregistry-response.json",
        "eventregistry-scores.json",
        "main-text.json",
        "newsdata.csv",
        "r-write-table.tsv",
        "trafilatura.jsonl",
        "gdelt.csv",
    ] {
        let read = import(name, &[]);
        assert_eq!(read.titles(), TITLES, "{name}");
        assert_eq!(read.each("date"), DATES, "{name}");
        assert_eq!(read.flagged(), [true, false, true], "{name}");
        assert_eq!(read.labels(), [""; 3], "{name}");
    }
    for name in ["pandas-default.json", "html-in-text.csv"] {
        let read = import(name, &[]);
        assert_eq!(read.titles(), TITLES, "{name}");
        let first = read.each("text")[0];
        assert!(first.ends_with("heavy rain.\nTreatment tents have opened, and a cholera vaccination drive starts next week."), "{first}");
    }
}

#[test]
fn the_report_says_which_column_gave_each_role() {
    import("newsdata.csv", &[])
        .says(r#"text from "description""#)
        .says(r#"date from "pubDate""#)
        .says(r#"id from "article_id""#);
    import("eventregistry-response.json", &[]).says(r#""relevance""#);
}

#[test]
fn python_writes_nan_and_half_characters() {
    let read = import("pandas-nan.jsonl", &[]);
    assert!(read.titles()[1].starts_with("The town council voted"));
    let read = import("surrogate.jsonl", &[]);
    assert!(read.each("text")[1].ends_with("vote. \u{fffd}"));
    read.says("surrogate.jsonl, line 2");
}

#[test]
fn a_chat_export_gives_its_messages_whole() {
    let read = import("telegram.json", &[]);
    assert_eq!(read.titles(), TITLES[..2]);
    assert!(read.each("text")[0].contains("40 new #cholera cases"));
}

#[test]
fn a_path_names_a_nested_field_and_the_paths_with_text_are_listed() {
    let reply = r#"{"hits":[{"n":1,"doc":{"habari":"Wagonjwa arobaini wa kipindupindu wamelazwa katika hospitali ya mkoa tangu Jumatatu iliyopita.","siku":"2024-03-05"}}]}"#;
    let folder = Folder::new();
    folder
        .write("a.json", reply)
        .run(&["export", "a.json"])
        .fails_with("doc.habari");
    let flags = ["--text-column", "doc.habari", "--date-column", "doc.siku"];
    let read = import_own("a.json", reply, &flags);
    assert!(read.titles()[0].starts_with("Wagonjwa"));
    assert_eq!(read.each("date"), DATES[..1]);
}

#[test]
fn records_chooses_among_lists() {
    let reply =
        r#"{"old":[{"text":"Measles"}],"reply":{"new":[{"text":"Cholera"},{"text":"Mpox"}]}}"#;
    assert_eq!(
        import_own("a.json", reply, &["--records", "reply.new"]).titles(),
        ["Cholera", "Mpox"]
    );
    let folder = Folder::new();
    let wrong = folder
        .write("a.json", reply)
        .run(&["export", "a.json", "--records", "news"]);
    wrong.fails_with("--records names \"news\"");
}

#[test]
fn text_that_is_no_article_is_named() {
    import("ls-upload-path.json", &[]).says("only the path or the address of a file");
    import("mojibake.csv", &[])
        .says("look wrongly decoded")
        .says("mojibake.csv, line 2");
    let read = import("newsapi.json", &[]);
    assert_eq!(read.says("cut short").titles(), TITLES);
    assert!(!read.each("text").concat().contains("chars]"));
    assert_eq!(
        import("r-write-csv2.csv", &[]).says("skipped 1").titles(),
        TITLES
    );
    let repeated = "title,text\nCholera,Accept our cookies.\nMeasles,Accept our cookies.\n";
    let read = import_own("a.csv", repeated, &[]);
    assert_eq!(
        read.says("Accept our cookies.").each("text"),
        ["Cholera", "Measles"]
    );
}

#[test]
fn a_scrapers_source_is_the_address() {
    let read = import("trafilatura.jsonl", &[]);
    assert_eq!(read.each("url")[0], "https://example.org/a1");
    assert_eq!(read.each("source")[0], "Lake Herald");
}

#[test]
fn a_table_that_cannot_be_read_names_the_cause() {
    try_import("backslash.csv").fails_with("escaped with a backslash");
    try_import("trafilatura.csv").fails_with("there is no header row");
    try_import("x-sci-ids.csv").fails_with("Excel has rounded");
    assert_eq!(
        import("x-sci-ids.csv", &["--id-column", "none"]).titles(),
        TITLES
    );
}

#[test]
fn dates_of_other_calendars_are_read_or_doubted() {
    assert_eq!(import("date-thai.csv", &[]).each("date"), ["2011-06-06"; 2]);
    import("date-nepali.csv", &[]).says("more than a year ahead");
}

#[test]
fn languages_are_known_by_old_codes_and_by_locales() {
    let table = "text,language\nA,zh-yue\nB,jw\nC,en.UTF-8\n";
    assert_eq!(
        import_own("a.csv", table, &[]).each("language"),
        ["yue", "jv", "en"]
    );
}

#[test]
fn a_stray_byte_in_utf8_never_garbles_the_rest() {
    let table = ["text\nÉpidémie\nLe choléra ".as_bytes(), b"\xff\n"].concat();
    let folder = Folder::new();
    folder
        .write("a.csv", table)
        .run(&["export", "a.csv"])
        .fails_with("line 3: these bytes are not UTF-8");
    let table = ["text\ncholéra et épidemie ".as_bytes(), b"\xe9 \n"].concat();
    folder
        .write("a.csv", table)
        .run(&["export", "a.csv"])
        .fails_with("line 2: these bytes are not UTF-8");
}

#[test]
fn a_class_of_yes_and_no_is_the_verdict() {
    let read = import_own(
        "a.csv",
        "id_article,text,class\n7,Cholera,relevant\n8,Bridge,irrelevant\n",
        &[],
    );
    assert_eq!(read.each("id"), ["7", "8"]);
    assert_eq!(read.labels(), ["imported relevant", "imported irrelevant"]);
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table table:name=\"News\">\
         {rows}</table:table></office:spreadsheet></office:body></office:document-content>"
    );
    zipped(&[
        (
            "mimetype",
            b"application/vnd.oasis.opendocument.spreadsheet",
        ),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

#[test]
fn a_merged_cell_of_an_ods_counts_in_each_of_its_rows() {
    let cell = |words: &str, more: &str| {
        format!(
            "<table:table-cell office:value-type=\"string\" {more}><text:p>{words}</text:p></table:table-cell>"
        )
    };
    let rows = [
        cell("source", "") + &cell("text", ""),
        cell("Herald", "table:number-rows-spanned=\"2\"") + &cell("Cholera", ""),
        "<table:covered-table-cell/>".to_owned() + &cell("Measles", ""),
    ];
    let rows = rows.map(|cells| format!("<table:table-row>{cells}</table:table-row>"));
    assert_eq!(
        import_own("a.ods", ods(&rows.concat()), &[]).each("source"),
        ["Herald"; 2]
    );
}

#[test]
fn a_formula_without_its_value_is_reported() {
    let cell =
        |at: &str, words: &str| format!(r#"<c r="{at}" t="inlineStr"><is><t>{words}</t></is></c>"#);
    let sheet = format!(
        r#"<worksheet><sheetData><row r="1">{}{}</row><row r="2">{}<c r="B2"><f>LOWER("YES")</f><v></v></c></row></sheetData></worksheet>"#,
        cell("A1", "text"),
        cell("B1", "label"),
        cell("A2", "Cholera")
    );
    let relation = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="r1" Target="{target}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}"/></Relationships>"#
        )
    };
    let book = zipped(&[
        (
            "_rels/.rels",
            relation("officeDocument", "xl/workbook.xml").as_bytes(),
        ),
        (
            "xl/workbook.xml",
            br#"<workbook><sheets><sheet name="News" sheetId="1" r:id="r1"/></sheets></workbook>"#,
        ),
        (
            "xl/_rels/workbook.xml.rels",
            relation("worksheet", "worksheets/sheet1.xml").as_bytes(),
        ),
        ("xl/worksheets/sheet1.xml", sheet.as_bytes()),
    ]);
    import_own("a.xlsx", book, &[]).says("some formulas have no saved value");
}
