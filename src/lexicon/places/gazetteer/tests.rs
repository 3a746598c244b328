use super::*;

fn gazetteer(language: &str) -> &'static Gazetteer {
    Gazetteer::of(Language::parse(language).unwrap())
}

fn named(language: &str, text: &str, home: &str) -> String {
    let mentions = gazetteer(language).mentions(text, &Folded::new(text), Place::from_code(home));
    let codes: Vec<_> = mentions.iter().map(|each| each.place.code()).collect();
    codes.join(" ")
}

fn check(cases: &[(&str, &str, &str)]) {
    let wrong = cases.iter().filter_map(|&(language, text, expected)| {
        let found = named(language, text, "");
        (found != expected).then(|| format!("{text}: {found:?}, not {expected:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn names_are_found_however_they_bend() {
    check(&[
        (
            "en",
            "From the U.S. to Kenya's coast and the DRC",
            "US KE CD",
        ),
        ("en", "Nigerian and Nigerien doctors in Niger", "NG NE NE"),
        ("en", "Papua New Guinea, Guinea-Bissau, Guinea", "PG GW GN"),
        ("en", "In Guangdong, Kikwit and South Sudan", "CN CD SS"),
        ("pl", "W Tajlandii, Polsce i Wielkiej Brytanii", "TH PL GB"),
        ("pl", "Na Sri Lance, w Niemczech i na świecie", "LK DE 001"),
        ("ru", "В Кении, Китае и Саратовской области", "KE CN RU"),
        ("ru", "Говорят украинские врачи из США", "UA US"),
        ("el", "Της Κίνας και των Ηνωμένων Πολιτειών", "CN US"),
        ("zh", "广东省和香港出现病例，台灣未見", "CN HK TW"),
        ("ar", "الكوليرا باليمن وللسودان", "YE SD"),
        ("hi", "भारत और बिहार में", "IN IN"),
        ("th", "พบผู้ป่วยในกัมพูชาแล้ว", "KH"),
        ("ko", "중국에서 발생", "CN"),
        ("tr", "Türkiye'de ve Irak'ta", "TR IQ"),
        ("fi", "Tapauksia Keniassa", "KE"),
        ("ln", "Ebola na RDC", "CD"),
        ("hr", "Ospice u SAD-u", "US"),
        ("zu", "Abantu baseBangladesh", "BD"),
        ("din", "Bangladesh", "BD"),
        ("en", "cholera in kenya", "KE"),
    ]);
}

#[test]
fn short_names_and_endings_that_fold_alike_bend_too() {
    check(&[
        ("pl", "W Iranie, Sudanie, Maroku i Poznaniu", "IR SD MA PL"),
        ("cs", "Ve Spojených státech a na Filipínách", "US PH"),
        ("sr", "У Индији и Мексику, ali i u Kini", "IN MX CN"),
        ("de", "In den Niederlanden", "NL"),
        ("hu", "Kínában, Iránban és Indiában", "CN IR IN"),
        ("hu", "Ugandában az ugandai orvos", "UG"),
        ("fi", "Irakissa ja Kiinassa", "IQ CN"),
        ("fi", "New Yorkissa", "US"),
        ("ka", "ერაყში და ჩინეთში", "IQ CN"),
        ("ta", "ஈரானில் மற்றும் ஈராக்கில்", "IR IQ"),
        ("ml", "ഇറാനിൽ, ഖത്തറില്\u{200d}", "IR QA"),
        ("he", "בארה\"ב", "US"),
        ("fi", "Perusteltu päätös. Asiasta kertoi Yle.", ""),
        ("lt", "Paros statistika", ""),
        ("sr", "Onda je toga dana", ""),
    ]);
}

#[test]
fn everyday_words_are_not_places() {
    check(&[
        ("en", "A woman told us of a guinea pig and a turkey", ""),
        ("en", "Turkey farms cull every turkey", ""),
        ("en", "The World Health Organization on West Nile virus", ""),
        ("en", "Central and Western wards. Most were Mobile.", ""),
        ("ru", "Малый рост заболевания. Решения нет, того и жди", ""),
        ("zh", "发展中国家", ""),
        ("ja", "このタイプ", ""),
        ("vi", "Bệnh Lao rất nguy hiểm", ""),
    ]);
}

#[test]
fn a_shared_name_goes_to_the_source_s_country() {
    assert_eq!(named("en", "In Georgia", ""), "GE");
    assert_eq!(named("en", "In Georgia", "US"), "US");
    assert_eq!(named("en", "In Indiana", ""), "US");
    assert_eq!(named("nl", "Op Aruba", "NL"), "AW");
    assert_eq!(named("en", "In Punjab", "IN"), "IN");
    assert_eq!(named("en", "In Punjab", "PK"), "PK");
}

#[test]
fn typed_places_resolve() {
    for (language, typed, code) in [
        ("pl", "Świat", "001"),
        ("pl", "hongkong", "HK"),
        ("pl", "Kenya", "KE"),
        ("ru", "Мир", "001"),
        ("ru", "Украи́на", "UA"),
        ("ru", "USA", "US"),
        ("el", "Κόσμος", "001"),
        ("el", "Ευρώπη", "150"),
        ("zh", "世界", "001"),
        ("zh", "台灣", "TW"),
        ("en", " Worldwide ", "001"),
        ("en", "UK", "GB"),
        ("en", "ke", "KE"),
        ("en", "Congo (DRC)", "CD"),
        ("en", "Guangdong, China", "CN"),
        ("und", "niger", "NE"),
    ] {
        let found = gazetteer(language).resolve(typed);
        assert_eq!(found, Place::from_code(code), "{typed}");
    }
    for typed in ["", "N", "unknown", "Kenya, Uganda", "Ruritania"] {
        assert_eq!(gazetteer("pl").resolve(typed), None, "{typed}");
    }
}

#[test]
fn every_choice_resolves_to_its_place() {
    for language in ["en", "pl", "ru", "el", "zh", "ar", "he", "sw"] {
        let gazetteer = gazetteer(language);
        let mut wrong = gazetteer.choices();
        wrong.retain(|(name, place)| gazetteer.resolve(name) != Some(*place));
        assert_eq!(wrong, [], "{language}");
    }
}

/// A small country's name may be an everyday word, which a language then leaves out.
#[test]
fn every_language_finds_the_countries_that_news_names_most() {
    const CODES: &str = "AR AU BD BR CA CN CO DE EG ES ET FR GB ID IN IT JP KE MX NG PH PK PL RU SA TH TR TW TZ UA UG US VN ZA";
    let mut lost = Vec::new();
    for language in crate::lexicon::Lexicons::shipped().languages() {
        let gazetteer = Gazetteer::of(language);
        for place in CODES.split(' ').filter_map(Place::from_code) {
            let name = gazetteer.name_of(place);
            let found = gazetteer.mentions(name, &Folded::new(name), gazetteer.country());
            if found.first().map(|it| it.place) != Some(place) {
                lost.push((language, name));
            }
        }
    }
    assert_eq!(lost, []);
}
