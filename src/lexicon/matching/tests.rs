use super::*;
use crate::corpus::Language;
use crate::text::Folded;

/// Each match as "form kept/of". An entry of `names` that opens with `!` is an exclusion.
fn found(language: &str, names: &[&str], text: &str) -> Vec<String> {
    let exclusions = names.iter().filter_map(|name| name.strip_prefix('!'));
    let exclusions: Vec<String> = exclusions.map(str::to_owned).collect();
    let names: Vec<&str> = (names.iter().copied().filter(|n| !n.starts_with('!'))).collect();
    let language = Language::parse(language).unwrap();
    let finder = Finder::new(
        language,
        names.into_iter().map(Phrase::name).collect(),
        &exclusions,
    );
    let describe = |m: Match| format!("{} {}/{}", &text[m.form], m.kept, m.of);
    let matches = finder.find_names(&Folded::new(text));
    matches.into_iter().map(describe).collect()
}

#[test]
fn each_word_of_a_name_may_inflect() {
    let names = ["denga", "grypa", "ptasia grypa"];
    assert_eq!(
        found("pl", &names, "DENGĘ i ptasiej grypy"),
        ["DENGĘ 4/5", "ptasiej grypy 9/11"]
    );
}

#[test]
fn a_word_that_only_begins_alike_falls_short() {
    assert_eq!(
        found("en", &["polio", "cholera"], "police monopolio cholesterol"),
        ["police 4/6"]
    );
    assert_eq!(
        found("de", &["Cholera"], "Choleraausbruch"),
        ["Choleraausbruch 7/7"]
    );
}

#[test]
fn short_names_stand_whole() {
    assert_eq!(found("en", &["flu"], "fluid, Flu."), ["Flu 3/3"]);
    assert_eq!(found("vi", &["cúm"], "cụm cum CÚM"), ["CÚM 3/3"]);
}

#[test]
fn acronyms_need_their_capitals() {
    let names = ["AIDS", "hepatitis A", "СПИД", "TB", "H5N1"];
    assert_eq!(
        found("en", &names, "aids Aids hepatitis a hepatitis. A"),
        ["Aids 4/4"]
    );
    assert_eq!(
        found("ru", &names, "СПИДом, спидометр, ТВ, Η5Ν1"),
        ["СПИДом 4/4", "Η5Ν1 4/4"]
    );
}

#[test]
fn gaps_between_words_vary_but_never_cross_a_paragraph() {
    assert_eq!(
        found(
            "en",
            &["E. coli", "COVID-19", "bird flu"],
            "e.coli, covid19, bird-flu, bird\nflu"
        ),
        ["e.coli 5/5", "covid19 7/7", "bird-flu 7/7"]
    );
}

#[test]
fn an_exclusion_hides_only_what_it_covers() {
    let names = ["plague", "!plagued", "流感", "!交流感情"];
    assert_eq!(
        found("en", &names, "plagued by plague 交流感情 流感"),
        ["plague 6/6", "流感 2/2"]
    );
}

#[test]
fn unspaced_scripts_match_inside_a_run() {
    let names = ["流感", "禽流感", "H5N1", "手足口病", "โรคหัด"];
    assert_eq!(
        found("zh", &names, "发现H5N1禽流感和手足口"),
        ["H5N1 4/4", "禽流感 3/3", "手足口 3/4"]
    );
    assert_eq!(found("th", &names, "โรคหัวใจโรคหัดระบาด"), ["โรคหัด 6/6"]);
}

#[test]
fn attached_prefixes_and_particles_are_allowed() {
    assert_eq!(
        found("ar", &["السل", "كوليرا"], "السلام سل للسل وبالكوليرا"),
        ["للسل 2/2", "وبالكوليرا 6/6"]
    );
    assert_eq!(found("he", &["חצבת"], "ומהחצבת"), ["ומהחצבת 4/4"]);
    assert_eq!(found("am", &["ኮሌራ"], "የኮሌራን"), ["የኮሌራን 3/3"]);
    assert_eq!(found("ko", &["홍역"], "홍역이 분홍역"), ["홍역이 2/2"]);
}

#[test]
fn a_brief_name_does_not_inflect_into_an_everyday_word() {
    assert_eq!(
        found("ms", &["untut", "sampar", "polio"], "untuk sampai polis"),
        ["untuk 4/6", "sampai 5/7", "polis 4/6"]
    );
    assert_eq!(found("el", &["τύφος"], "τύφου"), ["τύφου 4/5"]);
}

#[test]
fn a_starred_cue_stands_inside_a_word() {
    let cues = ["*ambukiz", "*fälle$", "visa"].map(Phrase::cue);
    let finder = Finder::new(Language::UNKNOWN, cues.into(), &[]);
    let text = Folded::new("wameambukizwa Masernfälle gefällen televisa");
    let forms = finder.find(&text).into_iter();
    let forms: Vec<&str> = forms.map(|found| &text.as_str()[found.form]).collect();
    assert_eq!(forms, ["wameambukizwa", "masernfalle"]);
}
