//! The commands `patterns` and `vectors`.

use epimotif::corpus::{Language, SentenceClass};
use epimotif::patterns::{Library, PatternSet};
use serde_json::{Value, json};

use crate::support::Folder;

pub const LABELLED: &str = "id_article,sentence_text,information_type
1,The source of the outbreak is unknown.,Transmission pathway
1,The sources of the outbreaks were traced.,Transmission pathway
2,The origin of the outbreak is a market.,Transmission pathway
2,The outbreak's source was a lorry.,Transmission pathway
3,The cost of the outbreak is high.,Economic and political consequences
3,All the hens were culled.,Protection and control measures
";

pub const VECTORS: &str = "source 1 0 0\nsources 1 0.01 0\norigin 0.9 0.1 0\ncost 0.8 0.2 0\n\
    outbreak 0 0 1\nepidemic 0 0.1 0.9\nhen 0 1 0.3\n";

const LINKED: &str = "{ linked = 'NOUN(source) of the NOUN(infection)' }";

fn set(language: &str, patterns: &str, more: &str) -> String {
    format!(
        "language = '{language}'\n[class.transmission-pathway]\npatterns = [{patterns}]\n{more}"
    )
}

fn matched_in(
    folder: &Folder,
    language: &str,
    set: &str,
    sentences: &[&str],
    flags: &[&str],
) -> Vec<usize> {
    let article = json!({"id": "a", "language": language, "text": sentences.join("\n")});
    folder
        .write("news.jsonl", article.to_string())
        .write("own.toml", set);
    let command = [
        "patterns",
        "match",
        "news.jsonl",
        "--patterns",
        "own.toml",
        "--format",
        "jsonl",
    ];
    let lines = folder.run(&[&command, flags].concat()).json_lines();
    let place = |line: &Value| {
        sentences
            .iter()
            .position(|one| line["sentence"] == *one)
            .unwrap()
    };
    lines.iter().map(place).collect()
}

/// Which of the sentences the patterns match.
fn matched(language: &str, patterns: &str, sentences: &[&str]) -> Vec<usize> {
    matched_in(
        &Folder::new(),
        language,
        &set(language, patterns, ""),
        sentences,
        &[],
    )
}

/// CoNLL-U from `form/lemma/tag/head/relation` for each word.
fn conllu(sentences: &[&str]) -> String {
    let mut text = String::from("# newdoc\n");
    for sentence in sentences {
        for (word, id) in sentence.split(' ').zip(1..) {
            let [form, lemma, tag, head, relation] = word.split('/').collect::<Vec<_>>()[..] else {
                panic!("{word}");
            };
            text += &format!("{id}\t{form}\t{lemma}\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n");
        }
        text += "\n";
    }
    text
}

#[test]
fn each_structure_allows_more_than_the_one_before() {
    let sentences = [
        "The sources of the infections are unknown.",
        "The source of this new infection is unknown.",
        "The infection's source is unknown.",
        "The infection was mild, according to a well placed source.",
    ];
    let with = |structure| {
        matched(
            "en",
            &format!("{{ {structure} = '(source) of the (infection)' }}"),
            &sentences,
        )
    };
    assert_eq!(with("fixed"), [0]);
    assert_eq!(with("within = 2, gaps"), [0]);
    assert_eq!(with("gaps"), [0, 1]);
    assert_eq!(with("linked"), [0, 1, 2]);
    assert_eq!(with("anywhere"), [0, 1, 2, 3]);
}

#[test]
fn any_disease_host_or_number_fills_its_slot() {
    let sentences = [
        "African swine fever killed 12 wild boars.",
        "H13N6 kills forty gulls.",
        "Lightning killed 12 cows.",
        "The aid killed 12 cows.",
        "Anthrax killed 12 miners.",
    ];
    assert_eq!(
        matched("en", "'(disease) (kill) (number) (host)'", &sentences),
        [0, 1]
    );
}

#[test]
fn vetoes_ignored_phrases_and_exact_forms_narrow_a_pattern() {
    let set = set(
        "en",
        "{ fixed = '(risk)', unless = ['should'] }, '(=fears)'",
        "ignore = ['risk communication']",
    );
    let sentences = [
        "The risk is high.",
        "People should know the risk.",
        "Risk communication began.",
        "Fears grow.",
        "They fear not.",
    ];
    assert_eq!(
        matched_in(&Folder::new(), "en", &set, &sentences, &[]),
        [0, 3]
    );
}

#[test]
fn terms_match_by_stem_in_other_languages() {
    assert_eq!(
        matched(
            "pl",
            "'(źródło) (zakażenia)'",
            &["Źródłem zakażeń była woda.", "Źródło wyschło."]
        ),
        [0]
    );
    assert_eq!(
        matched(
            "ru",
            "'(источник) (инфекция)'",
            &["Источником инфекции стала вода."]
        ),
        [0]
    );
    assert_eq!(
        matched(
            "zh",
            "{ linked = '(传播) (host)' }",
            &["病毒由候鸟传播。", "消息传播很快。"]
        ),
        [0]
    );
}

#[test]
fn a_parse_links_terms_by_arcs_and_tells_nouns_from_verbs() {
    const PRINT: &str = match cfg!(windows) {
        true => "cmd /c type news.conllu",
        false => "cat news.conllu",
    };
    let parses = conllu(&[
        // The parser took the first two lines for one sentence, and hangs nouns on prepositions.
        "News/news/NOUN/0/root sources/source/NOUN/1/appos of/of/ADP/2/prep infection/infection/NOUN/3/pobj",
        "The/the/DET/2/det infection/infection/NOUN/4/nmod 's/'s/PART/2/case source/source/NOUN/0/root",
        "A/a/DET/2/det source/source/NOUN/3/nsubj denied/deny/VERB/0/root infection/infection/NOUN/3/obj",
        "We/we/PRON/2/nsubj source/source/VERB/0/root infection/infection/NOUN/2/obj",
    ]);
    let sentences = [
        "News",
        "sources of infection",
        "The infection’s source.",
        "A source denied infection.",
        "We source infection.",
    ];
    let (folder, set) = (Folder::new(), set("en", LINKED, ""));
    folder.write("news.conllu", parses.replace('\n', "\r\n"));
    assert_eq!(
        matched_in(&folder, "en", &set, &sentences, &[]),
        [1, 2, 3, 4]
    );
    assert_eq!(
        matched_in(
            &folder,
            "en",
            &set,
            &sentences,
            &["--parses", "news.conllu"]
        ),
        [1, 2]
    );
    assert_eq!(
        matched_in(&folder, "en", &set, &sentences, &["--parser", PRINT]),
        [1, 2]
    );
    assert_eq!(
        matched_in(
            &folder,
            "en",
            &set,
            &sentences,
            &["--parser", &format!("fr={PRINT}")]
        ),
        [1, 2, 3, 4]
    );
    folder.write(
        "config/epimotif/settings.toml",
        format!("[parsers]\nen = '{PRINT}'"),
    );
    assert_eq!(matched_in(&folder, "en", &set, &sentences, &[]), [1, 2]);
}

#[test]
fn a_parse_may_hold_contractions_and_gives_lemmas() {
    let words =
        conllu(&["Voir/voir/VERB/0/root de/de/ADP/4/case le/le/DET/4/det yeux/œil/NOUN/1/obl"]);
    let parses = words.replace("\n2\t", "\n2-3\tdu\t_\t_\t_\t_\t_\t_\t_\t_\n2\t");
    let (folder, set) = (
        Folder::new(),
        set("fr", "{ linked = 'VERB(voir) NOUN(œil)' }", ""),
    );
    folder.write("news.conllu", parses);
    assert!(matched_in(&folder, "fr", &set, &["Voir du yeux."], &[]).is_empty());
    assert_eq!(
        matched_in(
            &folder,
            "fr",
            &set,
            &["Voir du yeux."],
            &["--parses", "news.conllu"]
        ),
        [0]
    );
}

#[test]
fn bad_patterns_and_parsers_are_refused_with_their_cause() {
    let folder = Folder::new();
    folder
        .write("news.csv", LABELLED)
        .write("bad.conllu", "1\tThe\tthe\tDET\t_\t_\t9\tdet\t_\t_\n");
    let run = |flags: &[&str]| folder.run(&[&["patterns", "match", "news.csv"], flags].concat());
    for (patterns, cause) in [
        (
            "'(source of'",
            "line 3: \"(source of\": a bracket is opened",
        ),
        ("'source'", "needs a term in brackets"),
        ("'NAME(source)'", "NAME is not a part of speech"),
        ("{ gap = '(a) (b)' }", "unknown field `gap`"),
    ] {
        folder.write("own.toml", set("en", patterns, ""));
        run(&["--patterns", "own.toml"]).fails_with(cause);
    }
    run(&["--parses", "bad.conllu"]).fails_with("past its last word");
    run(&["--parser", "no-such-parser"]).fails_with("cannot be started");
    #[cfg(unix)]
    run(&["--parser", "cat"]).fails_with("is not CoNLL-U: line 1");
    let failing = match cfg!(windows) {
        true => r#"cmd /c "echo no model>&2 & exit 3""#,
        false => "sh -c 'echo no model >&2; exit 3'",
    };
    run(&["--parser", failing]).fails_with("no model");
}

#[test]
fn a_sentence_of_repeated_words_does_not_stall_the_search() {
    let sentence = "a ".repeat(3_000) + "and so on for a while until the end z";
    assert!(
        matched(
            "en",
            "{ gaps = '(z) (a)' }, { gaps = '(a) (a) (a) (a) (a) (z) (a)' }",
            &[&sentence]
        )
        .is_empty()
    );
}

#[test]
fn the_starter_sets_cover_every_class() {
    let sentences = [
        (
            "Three new cases were confirmed on Monday.",
            "Trois nouveaux cas ont été confirmés lundi.",
        ),
        (
            "All the pigs will be culled.",
            "Tous les porcs seront abattus.",
        ),
        (
            "Farmers fear for their herds.",
            "Les éleveurs craignent pour leurs troupeaux.",
        ),
        (
            "The origin of the infection is unknown.",
            "L'origine de la contamination reste inconnue.",
        ),
        (
            "Pork prices have soared.",
            "Les prix du porc se sont effondrés.",
        ),
        (
            "The incubation period is short.",
            "La période d'incubation est courte.",
        ),
        ("Rabies is endemic there.", "La rage y est endémique."),
    ];
    let article = |language, text| format!("{}\n", json!({"language": language, "text": text}));
    let corpus: String = sentences
        .iter()
        .map(|(en, fr)| article("en", en) + &article("fr", fr))
        .collect();
    let lines = Folder::new().pipe(
        &["patterns", "match", "-", "--format", "jsonl", "--all"],
        corpus.as_bytes(),
    );
    let classes: Vec<_> = lines
        .json_lines()
        .iter()
        .map(|line| line["classes"].clone())
        .collect();
    let expected = SentenceClass::ALL.map(|class| [json!([class]), json!([class])]);
    assert_eq!(classes, expected.concat());
}

#[test]
fn a_set_reads_back_from_its_own_toml() {
    for language in Library::starter().languages() {
        let set = Library::starter().get(language);
        assert_eq!(PatternSet::from_toml(&set.to_toml()).unwrap(), *set);
    }
    let exported = Folder::new().run(&["patterns", "export"]).ok();
    assert_eq!(
        PatternSet::from_toml(&exported).unwrap().language,
        Language::ENGLISH
    );
}

#[test]
fn an_article_in_a_language_without_patterns_is_reported() {
    let ran = Folder::new().pipe(
        &["patterns", "match", "-"],
        br#"{"language":"sw","text":"Habari"}"#,
    );
    assert!(
        ran.stderr
            .contains("1 article untagged: there are no patterns for Swahili"),
        "{}",
        ran.stderr
    );
}

#[test]
fn csv_keeps_a_sentence_from_being_a_formula() {
    let article = br#"{"id":"a","language":"en","text":"=1+1 hens were \"culled\"."}"#;
    let csv = Folder::new()
        .pipe(&["patterns", "match", "-", "--format", "csv"], article)
        .ok();
    assert!(
        csv.contains(r#""a","'=1+1 hens were ""culled"".","control-measures""#),
        "{csv}"
    );
}

#[test]
fn evaluate_scores_each_of_the_four_steps_without_the_seed() {
    let folder = Folder::new();
    let pattern =
        "{ linked = '(source) of the (outbreak)', seed = 'the source of the outbreak is unknown' }";
    let own = set("en", pattern, "variants.source = ['origin']");
    folder
        .write("labels.csv", LABELLED)
        .write("own.toml", own)
        .write("words.vec", VECTORS);
    let command = [
        "patterns",
        "evaluate",
        "labels.csv",
        "--patterns",
        "own.toml",
        "--vectors",
        "words.vec",
        "-k",
        "2",
    ];
    let scores = folder.run(&[&command[..], &["--json"]].concat()).json();
    let steps = scores["classes"]["transmission-pathway"]["steps"]
        .as_array()
        .unwrap()
        .iter();
    let steps: Vec<_> = steps
        .map(|step| ["terms", "tp", "fp", "fn"].map(|name| step[name].as_u64().unwrap()))
        .collect();
    assert_eq!(
        steps,
        [[2, 1, 0, 2], [6, 2, 1, 1], [3, 2, 0, 1], [3, 3, 0, 0]]
    );
    let tables = folder
        .run(&[&command[..], &["--class", "TP"]].concat())
        .ok();
    assert!(
        tables.starts_with("Transmission pathway: 3 of 5 sentences, without 1 seed\n"),
        "{tables}"
    );
    assert_eq!(tables.lines().count(), 6);
    assert_eq!(folder.files(), ["labels.csv", "own.toml", "words.vec"]);
}

#[test]
fn expand_lists_neighbours_or_writes_them_into_a_set() {
    let folder = Folder::new();
    folder
        .write("words.vec", VECTORS)
        .write("own.toml", set("en", "'(source) of (disease)'", ""));
    let expand = |what| {
        folder.run(&[
            "patterns",
            "expand",
            what,
            "--vectors",
            "words.vec",
            "-k",
            "2",
        ])
    };
    assert_eq!(
        expand("Source").ok(),
        "term    nearest  cosine\nSource  origin     0.99\nSource  cost       0.97\n"
    );
    assert!(
        expand("own.toml")
            .ok()
            .ends_with("nearest]\nsource = [\"origin\", \"cost\"]\n")
    );
    expand("zebra").fails_with("no vector for zebra");
}

#[test]
fn trained_vectors_go_beside_the_corpus_and_never_over_another_file() {
    let folder = Folder::new();
    let text =
        "The unknown source of infection was found.\nThe unknown origin of infection was found.\n";
    folder
        .write("news.txt", text.repeat(30))
        .write("other.txt", text)
        .write("other.vec", VECTORS);
    folder
        .run(&["vectors", "train", "news.txt", "--dimensions", "8"])
        .ok();
    assert!(folder.read("news.vec").starts_with("8 8\n"));
    assert!(folder.read("news.vec.vocab").contains("source 30\n"));
    folder
        .run(&["vectors", "train", "other.txt"])
        .fails_with("was not trained here");
    folder
        .run(&["vectors", "train", "other.txt", "-o", "few.vec"])
        .fails_with("--min-count");
    folder
        .run(&["vectors", "train", "news.txt", "-o", "news.txt"])
        .fails_with("never overwritten");
}
