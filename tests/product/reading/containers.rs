//! A file that holds many articles gives them all, or is refused by its name.

use super::{TITLES, field, import, import_own, try_import, zipped};
use crate::support::Folder;

#[test]
fn press_exports_give_each_article_with_its_date_and_source() {
    for name in [
        "europresse.html",
        "nexis.txt",
        "factiva.html",
        "nexis-uni.docx",
    ] {
        let read = import(name, &[]);
        assert_eq!(read.titles(), TITLES, "{name}");
        assert_eq!(
            read.each("date"),
            ["2024-03-05", "2024-03-13", "2024-03-21"],
            "{name}"
        );
        let sources = ["Lake Herald", "River Post", "Hill Times"];
        assert_eq!(read.each("source"), sources, "{name}");
        assert_eq!(read.flagged(), [true, false, true], "{name}");
        let paragraphs = read
            .each("text")
            .into_iter()
            .map(|text| text.lines().count());
        assert_eq!(Vec::from_iter(paragraphs), [4, 3, 3], "{name}");
    }
}

#[test]
fn press_exports_and_conll_read_the_same_with_other_line_ends_and_encodings() {
    for name in ["nexis.txt", "factiva.html", "europresse.html", "bio.conll"] {
        let clean = std::fs::read_to_string(field(name)).unwrap();
        let clean = clean.replace(['\r', '\u{feff}'], "");
        let wide = format!("\u{feff}{clean}");
        let wide: Vec<_> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let expected = import(name, &[]).articles;
        for saved in [
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            wide,
        ] {
            assert_eq!(
                import_own(&name.to_uppercase(), saved, &[]).articles,
                expected,
                "{name}"
            );
        }
    }
}

#[test]
fn a_message_is_decoded_and_its_subject_is_the_title() {
    let read = import("promed.eml", &[]);
    assert_eq!(
        read.titles(),
        ["PRO/EDR> Cholera outbreak spreads in Kenya"]
    );
    assert!(read.each("text")[0].contains("\nHealth officials in Kenya confirmed 40"));
    assert_eq!(
        (read.each("date"), read.flagged()),
        (vec!["2024-03-05"], vec![true])
    );
}

#[test]
fn a_mailbox_gives_an_article_for_each_message() {
    let mailbox = "From a@example.org Tue Mar  5 08:00:00 2024\nFrom: a@example.org\n\
        Subject: =?ISO-8859-1?Q?Chol=E9ra?=\nContent-Type: text/plain; charset=iso-8859-1\n\
        Content-Transfer-Encoding: quoted-printable\n\nUne =E9pid=E9mie.\n\n\
        From a@example.org Wed Mar  6 08:00:00 2024\nFrom: a@example.org\nSubject: Measles\n\
        Content-Type: text/html\n\n<p>Forty &amp; more.</p><p>Two died.</p>\n";
    for saved in [mailbox.to_owned(), mailbox.replace('\n', "\r\n")] {
        let texts = [
            "Choléra\nUne épidémie.",
            "Measles\nForty & more.\nTwo died.",
        ];
        assert_eq!(import_own("Inbox", saved, &[]).each("text"), texts);
    }
}

#[test]
fn parquet_and_json_feed_give_their_articles() {
    for name in ["hf.parquet", "jsonfeed.json"] {
        let read = import(name, &[]);
        assert_eq!(read.titles(), TITLES, "{name}");
        assert!(
            read.each("text")[0].ends_with("starts next week."),
            "{name}"
        );
        assert_eq!(read.flagged(), [true, false, true], "{name}");
    }
}

#[test]
fn what_is_not_read_is_named_with_what_to_do() {
    for (name, advice) in [
        ("cc-news.warc.gz", "is a WARC web archive"),
        ("pandas.csv.xz", "packed with xz. Unpack it"),
        ("nexis.rtf", "is RTF. Download the Word version"),
        (
            "bulletin.pdf",
            "is a PDF. Turn it into text with `pdftotext",
        ),
    ] {
        try_import(name).fails_with(advice);
    }
}

#[test]
fn a_page_behind_a_paywall_gives_the_body_that_it_states() {
    let read = import("jsonld-only.html", &[]);
    assert!(read.each("text")[0].ends_with("starts next week."));
    assert_eq!(read.flagged(), [true]);
}

#[test]
fn a_feed_entry_has_its_story_as_address_and_its_publisher_as_source() {
    assert_eq!(
        import("wfw.xml", &[]).each("url"),
        ["http://127.0.0.1/story"]
    );
    let read = import("google-news.rss", &[]);
    let feed = std::fs::read_to_string(field("google-news.rss")).unwrap();
    for source in read.each("source") {
        assert!(feed.contains(&format!(">{source}</source>")), "{source}");
    }
}

#[test]
fn the_paths_of_an_archive_lead_nowhere() {
    let folder = Folder::new();
    let private = folder.path("in/private.txt");
    let manifest = serde_json::json!({ "1": { "document_path": private, "annotations": [] } });
    let escaping = zipped(&[
        ("../out.txt", b"Cholera in Kenya"),
        ("/root.txt", b"Measles"),
    ]);
    folder
        .write("in/private.txt", "<p>A private letter.</p>")
        .write("in/a.zip", escaping)
        .write(
            "in/b.zip",
            zipped(&[("corpus.json", manifest.to_string().as_bytes())]),
        );
    assert_eq!(folder.run(&["export", "in/a.zip"]).json_lines().len(), 2);
    assert_eq!(folder.files(), ["in"]);
    assert_eq!(std::fs::read_dir(folder.path("in")).unwrap().count(), 3);
    folder
        .run(&["export", "in/b.zip"])
        .fails_with("not followed inside an archive");
}

#[test]
fn a_damaged_container_is_named_and_never_crashes_the_program() {
    for name in [
        "hf.parquet",
        "nexis-uni.docx",
        "doccano-export.zip",
        "x-two-coders.xlsx",
    ] {
        let whole = std::fs::read(field(name)).unwrap();
        let folder = Folder::new();
        folder.write(name, &whole[..whole.len() / 2]);
        folder.run(&["export", name]).fails_with("damaged");
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..40 {
            let mut bytes = whole.clone();
            bytes[random.usize(4..whole.len())] = random.u8(..);
            let ran = folder.write(name, bytes).run(&["export", name]);
            let is_clear = ran.stderr.contains(name) && !ran.stderr.contains("panicked");
            assert!(ran.succeeded || is_clear, "{}", ran.stderr);
        }
    }
}
