//! Every script on screen, and every keyboard.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use epimotif::tui::Headless;
use ratatui::style::Modifier;
use serde_json::json;

use crate::support::{THREE, workbench};

fn article(language: &str, text: &str) -> String {
    json!({"language": language, "text": text}).to_string() + "\n"
}

/// What a terminal that adds up characters' widths makes of the painted bytes.
fn terminal(frames: &[Vec<u8>]) -> vt100::Parser {
    let mut terminal = vt100::Parser::default();
    frames.iter().for_each(|frame| terminal.process(frame));
    terminal
}

fn marked(workbench: &Headless) -> String {
    workbench.text_where(|cell| cell.modifier.contains(Modifier::ITALIC))
}

#[test]
fn chinese_loses_nothing_at_any_width() {
    let text = "a霍乱疫情，卫生部门（周二）通报。".repeat(6);
    let mut workbench = workbench(&article("zh", &format!("题\n{text}")));
    workbench.press(&format!("/{}<Enter>", text));
    for width in 50..=130 {
        assert_eq!(marked(workbench.resize(width, 40)).replace('\n', ""), text);
    }
}

#[test]
fn a_popup_over_chinese_has_a_whole_border() {
    for indent in ["", "a"] {
        let line = format!("{indent}{}\n", "霍乱".repeat(12));
        let mut workbench = workbench(&article("zh", &line.repeat(30)));
        let corner = workbench.press("f").find("┏").unwrap();
        let (right, bottom) = (
            workbench.find("┓").unwrap().x,
            workbench.find("┗").unwrap().y,
        );
        let terminal = terminal(&[workbench.painted(true)]);
        for (row, column) in (corner.y + 1..bottom).flat_map(|row| [(row, corner.x), (row, right)])
        {
            assert_eq!(terminal.screen().cell(row, column).unwrap().contents(), "┃");
        }
    }
}

#[test]
fn indic_and_thai_move_no_border_and_leave_nothing_behind() {
    let corpus = article("ta", &"காலரா কলেরা डेंगू น้ำ ".repeat(40)) + &article("en", "Plain");
    let mut workbench = workbench(&corpus);
    let first = workbench.press("/কলেরা<Enter><Esc>").painted(true);
    let shown = terminal(std::slice::from_ref(&first));
    for row in 2..16 {
        assert_eq!(shown.screen().cell(row, 79).unwrap().contents(), "│");
    }
    let second = workbench.click("Plain").painted(true);
    let fresh = terminal(std::slice::from_ref(&second));
    let after = terminal(&[first, workbench.repainted()]);
    assert_eq!(after.screen().contents(), fresh.screen().contents());
}

#[test]
fn a_highlight_widens_to_whole_graphemes() {
    let mut workbench = workbench(&article("hi", "डेंगू"));
    assert_eq!(marked(workbench.press("/ड<Enter>")), "डें\n");
}

#[test]
fn arabic_is_joined_and_ordered_and_highlighting_moves_nothing() {
    let mut workbench = workbench(&article("ar", "عنوان\nكوليرا في اليمن 2024 (WHO)"));
    let seen = "(WHO) 2024 \u{fee6}\u{fee4}\u{fef4}\u{fedf}\u{fe8d} \u{fef2}\u{fed3} \u{fe8d}\u{feae}\u{fef4}\u{fedf}\u{feee}\u{fedb}│";
    let place = workbench.shows(seen).find(seen);
    assert_eq!(marked(workbench.press("/في<Enter>")), "\u{fef2}\u{fed3}\n");
    assert_eq!(workbench.find(seen), place);
    workbench
        .press("<Ctrl-t>")
        .shows("كوليرا في اليمن 2024 (WHO)");
    assert!(
        workbench
            .painted(true)
            .windows(4)
            .any(|bytes| bytes == b"\x1b[8h")
    );
}

#[test]
fn commands_work_on_russian_and_greek_layouts_and_fields_take_the_letter() {
    let mut workbench = workbench(THREE);
    workbench
        .press("т")
        .shows("1/3")
        .press("ν")
        .shows("2/3")
        .press("г")
        .shows("1/3");
    let altgr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    workbench
        .send(Event::Key(KeyEvent::new(KeyCode::Char(']'), altgr)))
        .shows("θ 0.81");
    workbench.press("/тν").shows("Search: тν");
}

#[test]
fn the_cursor_follows_the_caret_and_backspace_takes_one_character() {
    let mut workbench = workbench(THREE);
    let start = workbench.press("/").caret().unwrap().x;
    assert_eq!(workbench.press("霍乱").caret().unwrap().x, start + 4);
    workbench.press("<Backspace>").shows("Search: 霍\n");
    let cursor = terminal(&[workbench.painted(true)])
        .screen()
        .cursor_position();
    assert_eq!(cursor, (22, start + 2));
}

#[test]
fn it_reads_on_any_theme_and_without_colour() {
    let mut workbench = workbench(THREE);
    let selected = workbench
        .click("Cholera outbreak")
        .find("Cholera outbreak")
        .unwrap();
    let motif = workbench.find("cholera in").unwrap();
    for colour in [true, false] {
        let terminal = terminal(&[workbench.painted(colour)]);
        let cell = |x, y| terminal.screen().cell(y, x).unwrap();
        assert!(cell(selected.x, selected.y).inverse() && cell(motif.x, motif.y).inverse());
        for cell in (0..80).flat_map(|x| (0..24).map(move |y| cell(x, y))) {
            assert_eq!(cell.bgcolor(), vt100::Color::Default);
            // Red, green, magenta and cyan show on light and on dark.
            let is_safe = matches!(cell.fgcolor(), vt100::Color::Idx(1 | 2 | 5 | 6));
            assert!(cell.fgcolor() == vt100::Color::Default || colour && is_safe);
        }
    }
}

#[test]
fn titles_that_open_alike_are_listed_by_what_differs() {
    let story = |(id, ending): (&str, &str)| {
        let text = format!("ข่าวทำเนียบรัฐบาลนายกรัฐมนตรีเป็นประธานการประชุม{ending}\n{id}");
        serde_json::json!({"id": id, "language": "th", "text": text})
    };
    let corpus = crate::team::lines([("a", "โรคหัด"), ("b", "น้ำท่วม")].map(story));
    crate::support::workbench(&corpus)
        .shows("…โรคหัด")
        .shows("…น้ำท่วม");
}

#[test]
fn an_arabic_concordance_keeps_its_word_in_one_column() {
    let story =
        |(id, text): (&str, &str)| serde_json::json!({"id": id, "language": "ar", "text": text});
    let corpus = crate::team::lines(
        [
            ("a", "أعلنت الوزارة 25 حالة زقزق في المدينة (WHO)"),
            ("b", "انتشار زقزق اليوم"),
        ]
        .map(story),
    );
    let mut workbench = crate::support::workbench(&corpus);
    let screen = workbench.press(":lexicon<Enter>acholera<Enter>زقزق").text();
    let column = |line: &str| {
        Some(
            line[..line
                .find("\u{fed6}\u{feb0}")
                .or(line.find("\u{fed5}\u{feb0}"))?]
                .chars()
                .count(),
        )
    };
    let columns = Vec::from_iter(
        screen
            .lines()
            .filter(|line| line.contains(" ·"))
            .filter_map(column),
    );
    assert!(columns.len() == 2 && columns[0] == columns[1], "{screen}");
}
