//! Which near-duplicates count as reprints. The articles are model-written.

use epimotif::annotate;
use epimotif::project::{ArticleIx, Project};
use serde_json::{Value, json};

use crate::support::Shorthands;
use crate::support::news::{OUTBREAK, filler};
use crate::support::project;

const HEADLINE: &str = "Cholera outbreak in Kenya";
const BODY: &str = "The ministry confirmed 40 cases of cholera in Kenya on Monday, and two people have died.\n\
    The outbreak is spreading after the floods, and clinics along the coast have asked for clean water, tents and more nurses.\n\
    Teams are going from house to house in Kisumu to treat wells and to find people who have fallen ill.\n\
    Officials urged families to boil their drinking water and to wash their hands before preparing food.\n\
    Schools will stay open for now, although street kitchens near the market have been ordered to close.";

const CHINESE: &str = "广东发现霍乱病例\n\
    广东省卫生厅周一通报，全省发现霍乱病例40例，其中两人死亡。\n\
    洪水过后疫情继续扩散，沿海各地的诊所请求提供清洁饮用水、帐篷和更多护士。\n\
    防疫人员正在湛江逐户走访，对水井进行消毒并寻找患病居民。\n\
    官员呼吁居民把水烧开后再饮用，做饭之前认真洗手。";

const THAI: &str = "พบผู้ป่วยอหิวาตกโรคในภาคใต้\n\
    กระทรวงสาธารณสุขยืนยันว่าพบผู้ป่วยอหิวาตกโรคในภาคใต้ ๔๐ ราย และมีผู้เสียชีวิตสองราย โรคกำลังแพร่ระบาดหลังเกิดน้ำท่วม\n\
    เจ้าหน้าที่กำลังลงพื้นที่จังหวัดสงขลาเพื่อฆ่าเชื้อในบ่อน้ำและค้นหาผู้ป่วย พร้อมขอให้ประชาชนต้มน้ำก่อนดื่มและล้างมือก่อนปรุงอาหารทุกครั้ง";

/// It has none of the words by which a site's notice is known.
const BLURB: &str = "The Valley Herald is an independent paper that has served the county for a century.\n\
    Our reporters live in the towns that they write about, and they answer to nobody but their readers.\n\
    Letters to the editor are welcome, and may be shortened before they are printed in the weekend edition.\n\
    Back numbers can be read without charge at the Valley Herald office and at the central library.\n\
    Complaints about accuracy are heard by an independent panel, whose rulings we always print in full.";

/// A project whose articles are grouped, and none of them scored.
fn grouped(corpus: &str) -> Project {
    let mut project = project(corpus);
    project.learn_all().unwrap();
    project
}

fn study_of_rows(rows: impl IntoIterator<Item = Value>) -> Project {
    let line = |(id, mut row): (usize, Value)| {
        row["id"] = id.to_string().into();
        row["language"] = row["language"].as_str().unwrap_or("en").into();
        row.to_string() + "\n"
    };
    grouped(&rows.into_iter().enumerate().map(line).collect::<String>())
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Sites {
    None,
    One,
    Many,
}

/// The texts as undated articles, each of which must have a near-duplicate.
#[track_caller]
fn published(texts: &[String], sites: Sites, has_breaks: bool) -> Project {
    let project = study_of_rows(texts.iter().enumerate().map(|(nth, text)| {
        let mut row = json!({"text": text.replace('\n', if has_breaks { "\n" } else { " " })});
        match sites {
            Sites::None => {}
            Sites::One => row["source"] = "Herald".into(),
            Sites::Many => row["source"] = format!("Site {nth}").into(),
        }
        row
    }));
    let is_tested = |ix| project.near_duplicates(ix).next().is_some();
    assert!(
        project.all().all(is_tested),
        "no near-duplicates: {texts:?}"
    );
    project
}

fn counts(project: &Project) -> Vec<usize> {
    let count = |ix| annotate::reprints(project, ix).unwrap().len();
    project.all().map(count).collect()
}

/// Checks that no verdict spreads, whatever the sources, and with or without paragraph breaks.
#[track_caller]
fn assert_apart(texts: &[String]) {
    for sites in [Sites::None, Sites::One, Sites::Many] {
        for has_breaks in [true, false] {
            let found = counts(&published(texts, sites, has_breaks));
            let are_apart = found.iter().all(|&count| count == 0);
            assert!(are_apart, "{sites:?}, breaks {has_breaks}: {texts:?}");
        }
    }
}

#[track_caller]
fn assert_one_story(texts: &[String], sites: Sites, has_breaks: bool) {
    assert_eq!(
        counts(&published(texts, sites, has_breaks)),
        vec![texts.len() - 1; texts.len()],
        "{sites:?}, breaks {has_breaks}: {texts:?}"
    );
}

fn story() -> String {
    format!("{HEADLINE}\n{BODY}")
}

#[test]
fn stories_that_share_a_footer_are_no_reprints() {
    let corpus = include_str!("../fixtures/field/footer.jsonl");
    assert_eq!(counts(&grouped(corpus)), [0; 4]);
    let text = |line| {
        let row: Value = serde_json::from_str(line).unwrap();
        row["text"].as_str().unwrap().to_owned()
    };
    let texts: Vec<String> = corpus.lines().map(text).collect();
    assert_apart(&texts);
    assert_apart(&texts[..2]);
}

#[test]
fn two_stories_with_one_long_header_or_footer_are_no_reprints() {
    let stories = [
        "Council approves new car park\nThe council voted to build it beside the station.",
        "Mystery illness kills children\nDoctors say that many more are in hospital.",
    ];
    for blurb in [BLURB.to_owned(), format!("The Valley Herald\n{BLURB}")] {
        assert_apart(&stories.map(|story| format!("{story}\n{blurb}")));
        assert_apart(&stories.map(|story| format!("{blurb}\n{story}")));
        assert_apart(&stories.map(|story| format!("{blurb}\n{story}\n{blurb}")));
    }
    let headlines = stories.map(|story| story.lines().next().unwrap());
    assert_apart(&headlines.map(|headline| format!("{headline}\n{BLURB}")));
}

#[test]
fn stories_without_spaces_that_share_a_header_or_footer_are_no_reprints() {
    let chinese = (
        "本报是一份独立的地方报纸，百年来一直服务于本县读者。\n欢迎读者来信，编辑部有权在刊登之前删改稿件。\n\
         过往各期报纸可在报社和中心图书馆免费查阅。\n有关报道准确性的投诉由独立委员会审理，裁决一律全文刊登。",
        [
            "新停车场获批\n议会决定在车站旁动工。",
            "怪病致儿童死亡\n医生说还有多人住院。",
        ],
    );
    let thai = (
        "หนังสือพิมพ์ของเราเป็นสื่ออิสระที่รับใช้ผู้อ่านในจังหวัดมานานกว่าร้อยปี ผู้อ่านสามารถส่งจดหมายถึงบรรณาธิการได้ทุกวัน\n\
         ฉบับย้อนหลังเปิดให้อ่านโดยไม่เสียค่าใช้จ่ายที่สำนักงานและห้องสมุดกลาง ข้อร้องเรียนจะได้รับการพิจารณาโดยคณะกรรมการอิสระ",
        [
            "อนุมัติที่จอดรถใหม่\nสภาลงมติให้สร้างข้างสถานี",
            "โรคปริศนาคร่าชีวิตเด็ก\nแพทย์เผยยังมีคนป่วยอีกมาก",
        ],
    );
    for (blurb, stories) in [chinese, thai] {
        assert_apart(&stories.map(|story| format!("{story}\n{blurb}")));
        assert_apart(&stories.map(|story| format!("{blurb}\n{story}")));
    }
}

#[test]
fn bulletins_that_differ_in_one_word_or_number_are_no_reprints() {
    let english = story();
    let changes = [
        (english.as_str(), "40", "41"),
        (&english, "40", "4.0"),
        (&english, "two", "three"),
        (&english, "two", "twenty-two"),
        (&english, "Kisumu", "Mombasa"),
        (&english, "Kenya", "Uganda"),
        (&english, "cholera", "typhoid"),
        (&english, "The ministry", "Nairobi"),
        (&english, "have been ordered", "have not been ordered"),
        (&english, HEADLINE, "Cholera outbreak in Uganda"),
        (CHINESE, "40", "４１"),
        (CHINESE, "两人", "三人"),
        (CHINESE, "湛江", "汕头"),
        (CHINESE, "霍乱", "伤寒"),
        (THAI, "๔๐", "๔๑"),
        (THAI, "สองราย", "สามราย"),
        (THAI, "สงขลา", "ยะลา"),
    ];
    for (text, from, to) in changes {
        assert_apart(&[text.to_owned(), text.replace(from, to)]);
    }
}

#[test]
fn bulletins_that_differ_in_a_field_above_or_below_the_text_are_no_reprints() {
    for fields in [
        ["Deaths: 3", "Deaths: 14"],
        ["Nakuru", "Lamu"],
        [
            "The risk in the region is high.",
            "The risk in the region is low.",
        ],
    ] {
        assert_apart(&fields.map(|field| format!("{HEADLINE}\n{field}\n{BODY}")));
        assert_apart(&fields.map(|field| format!("{HEADLINE}\n{BODY}\n{field}")));
    }
    assert_apart(&["NAKURU", "LAMU"].map(|place| format!("{HEADLINE}\n{place} — {BODY}")));
}

#[test]
fn bulletins_whose_headlines_alone_name_the_place_are_no_reprints() {
    for places in [
        ["Niger", "Nigeria"],
        ["Sudan", "South Sudan"],
        ["Gambia", "Zambia"],
    ] {
        assert_apart(&places.map(|place| format!("Cholera outbreak in {place}\n{BODY}")));
    }
}

#[test]
fn an_update_with_a_new_count_is_no_reprint() {
    assert_apart(&[story(), story() + "\nThe toll has since risen to 19."]);
}

#[test]
fn one_story_from_five_sites_is_one_story() {
    let texts = [
        ("Home | News | Sport", HEADLINE, "© 2025 The Courier"),
        (
            "Front page\nWorld\nWeather",
            "Floods bring cholera to the coast",
            "Sign up for our daily email.",
        ),
        (
            "Daily Star Business Opinion",
            "Two people die of cholera",
            "Contact the newsroom",
        ),
        (
            "Menu Search Log in",
            HEADLINE,
            "Copyright Lakeside Media. All rights reserved.",
        ),
        (
            "Africa · Health · Science",
            "Kenya confirms 40 cases",
            "Share this page",
        ),
    ]
    .map(|(menu, headline, footer)| format!("{menu}\n{headline}\n{BODY}\n{footer}"));
    assert_one_story(&texts, Sites::Many, true);
    assert_one_story(&texts, Sites::None, true);
}

#[test]
fn a_footer_of_sentences_needs_the_sources_to_show_that_it_is_one() {
    let footers = [
        "Letters to the editor are always welcome.",
        "Our vans deliver every morning.",
    ];
    let texts = footers.map(|footer| format!("{}\n{footer}", story()));
    assert_one_story(&texts, Sites::Many, true);
    assert_eq!(counts(&published(&texts, Sites::None, true)), [0, 0]);
}

#[test]
fn one_story_with_different_footers_is_one_story_in_any_script() {
    for text in [OUTBREAK, CHINESE, THAI] {
        let texts = [1, 2, 3, 4, 5].map(|site| format!("{text}\n{}", filler(900 + site, 6)));
        assert_one_story(&texts, Sites::Many, true);
        assert_one_story(&texts, Sites::None, true);
    }
}

#[test]
fn one_story_without_paragraph_breaks_is_one_story() {
    let footers = ["Contact the newsroom", "Copyright Lakeside Media."];
    let texts = footers.map(|footer| format!("{}\n{footer}", story()));
    assert_one_story(&texts, Sites::None, false);
    let menus = ["Front page World Weather", "Daily Star Business Opinion"];
    let texts = [0, 1].map(|site| format!("{}\n{}", menus[site], texts[site]));
    assert_one_story(&texts, Sites::Many, false);
}

#[test]
fn another_site_may_add_a_dateline_a_date_and_a_caption() {
    let body = BODY.replace("Teams", "A nurse fills a bucket at a pump.\nTeams");
    let copy = format!("{HEADLINE}\n3 March 2025, 10:52\nNAIROBI (Agency) — {body}");
    assert_one_story(&[story(), copy], Sites::Many, true);
}

/// The story as another site's editor might leave it, with words added, dropped and swapped.
fn edited() -> String {
    (story()
        .replace(" on Monday", "")
        .replace("Officials urged", "Officials also urged"))
    .replace("although", "though")
}

#[test]
fn another_site_may_edit_the_wording_but_the_same_site_may_not() {
    for texts in [
        [story(), edited()],
        [story(), story().replace(" on Monday", "")],
    ] {
        assert_one_story(&texts, Sites::Many, true);
        assert_one_story(&texts, Sites::Many, false);
        assert_eq!(counts(&published(&texts, Sites::One, true)), [0, 0]);
    }
}

#[test]
fn a_change_of_fact_is_not_hidden_by_edits_around_it() {
    for (from, to) in [
        ("40", "41"),
        ("two", "twenty-two"),
        ("and two people", "and people"),
        ("will stay", "won't stay"),
        ("Kisumu", "Mombasa"),
        ("Kisumu", "Kanyakwar"),
        ("cases of cholera", "cases of cholera and measles"),
        ("the coast", "the coast of Somalia"),
    ] {
        assert_apart(&[story(), edited().replace(from, to)]);
    }
}

#[test]
fn swapped_words_alone_look_like_a_template() {
    let swapped = story()
        .replace("spreading", "easing")
        .replace("open", "shut");
    assert_apart(&[story(), swapped]);
}

#[test]
fn another_site_may_trim_a_paragraph_that_gives_no_number_disease_or_place() {
    let without = |start: &str| {
        let lines = BODY.lines().filter(|line| !line.starts_with(start));
        format!("{HEADLINE}\n{}", Vec::from_iter(lines).join("\n"))
    };
    for start in ["Officials", "Schools"] {
        assert_one_story(&[story(), without(start)], Sites::Many, true);
    }
    for update in [
        "The toll has since risen to nineteen.",
        "Two more have died since then.",
        "Doctors have also seen measles.",
        "The illness has now reached Uganda.",
    ] {
        assert_apart(&[story(), format!("{}\n{update}", story())]);
    }
}

#[test]
fn no_word_may_change_in_a_language_whose_negations_are_unknown() {
    let rows = [("Herald", story()), ("Courier", edited())]
        .map(|(source, text)| json!({"text": text, "source": source, "language": "fi"}));
    assert_eq!(counts(&study_of_rows(rows)), [0, 0]);
}

#[test]
fn links_that_have_run_together_are_no_part_of_the_story() {
    let links = "Cholera in KenyaMeasles in UgandaClean water for 90 clinicsAfter the floods";
    assert_one_story(
        &[story(), format!("{}\n{links}", story())],
        Sites::One,
        true,
    );
}

#[test]
fn a_headline_may_not_gain_a_negation() {
    assert_apart(&[
        story(),
        story().replace("Cholera outbreak", "No cholera outbreak"),
    ]);
}

#[test]
fn every_exact_copy_is_a_reprint_however_many_there_are() {
    assert_one_story(&vec![story(); 40], Sites::One, true);
    let mut texts = vec![story(); 100];
    texts.extend(vec![story() + "\nShare this page"; 100]);
    let project = published(&texts, Sites::None, true);
    assert_eq!(
        annotate::reprints(&project, ArticleIx::new(0))
            .unwrap()
            .len(),
        199
    );
}

#[test]
fn even_an_exact_copy_must_be_in_the_same_language_and_within_days() {
    let project = study_of_rows([
        json!({"text": story(), "date": "2025-03-01"}),
        json!({"text": story(), "date": "2025-03-04"}),
        json!({"text": story(), "date": "2025-03-22"}),
        json!({"text": story(), "date": "2025-03-01", "language": "fr"}),
    ]);
    assert_eq!(counts(&project), [1, 1, 0, 0]);
}

#[test]
fn a_pair_can_be_compared_in_either_order() {
    let texts = [
        story(),
        story() + "\nShare this page",
        story().replace("40", "41"),
    ];
    let project = published(&texts, Sites::Many, true);
    let pairs = [(0, 1), (1, 0), (0, 2)].map(|(a, b)| (ArticleIx::new(a), ArticleIx::new(b)));
    let answers = pairs.map(|(ix, other)| annotate::are_reprints(&project, ix, other).unwrap());
    assert_eq!(answers, [true, true, false]);
}
