//! The day that the counts hold for, through `detect`.

use serde_json::{Value, json};

use super::whole_events::run;

/// The main event of each sentence, in an article of Friday, 8 March 2024.
fn events<'a>(sentences: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<Value> {
    let article = |(language, sentence)| {
        let text = format!("COVID-19\n{sentence}");
        json!({"language": language, "date": "2024-03-08", "text": text})
    };
    let args = ["detect", "--theta", "0.01", "--format", "jsonl"];
    let results = run(sentences.map(article), &args).into_iter();
    results.map(|mut it| it["events"][0].take()).collect()
}

#[track_caller]
fn assert_days(sentences: &[(&str, &str)], day: Option<&str>) {
    let events = events(sentences.iter().copied());
    assert_eq!(events.len(), sentences.len());
    for (event, (_, sentence)) in events.iter().zip(sentences) {
        let counts = ["cases", "new_cases", "deaths"].map(|it| event[it].as_u64());
        assert!(counts.contains(&Some(88)), "{sentence}: {event}");
        assert_eq!(event["date"].as_str(), day, "{sentence}");
    }
}

#[test]
#[rustfmt::skip]
fn a_day_is_read_however_its_month_bends() {
    assert_days(&[
        ("lv", "Līdz 5. martam reģistrēti 88 gadījumi."),
        ("sr", "До 5. марта пријављено је 88 случајева."),
        ("ka", "5 მარტს დაფიქსირდა 88 შემთხვევა."),
        ("de", "88 Fälle wurden am 5. März gemeldet."),
        ("en", "Virus kills 88\nBy 5 March 88 people had died."),
        ("en", "As of the 5th of March, there were 88 cases."),
        ("en", "There were 88 cases as of Mar. 5."),
        ("az", "Martın 5-də 88 nəfər yoluxub."),
        ("tl", "Noong Marso 5, may 88 kaso na."),
        ("uz", "5-mart holatiga ko'ra 88 ta holat qayd etildi."),
        ("vi", "Đến ngày 5 tháng 3 đã ghi nhận 88 ca mắc."),
    ], Some("2024-03-05"));
}

#[test]
#[rustfmt::skip]
fn a_day_is_read_in_figures_in_another_calendar_or_by_its_name() {
    assert_days(&[
        ("ru", "По состоянию на 05.03.2024 выявлено 88 случаев."),
        ("cs", "K 5. 3. 2024 bylo hlášeno 88 případů."),
        ("vi", "Tính đến ngày 5/3, đã ghi nhận 88 ca mắc."),
        ("zh", "截至3/5累計88例。"),
        ("en", "As of 3/5/2024, there were 88 cases."),
        ("en", "As of 5/3/2024, there were 88 cases."),
        ("ja", "東京都は5日、感染者が88人になったと発表した。"),
        ("fa", "تا ۱۵ اسفند ۱۴۰۲ تعداد ۸۸ مورد ابتلا ثبت شده است."),
        ("am", "እስከ የካቲት 26 ቀን 2016 ዓ.ም ድረስ 88 ሰዎች በቫይረሱ ተይዘዋል።"),
        ("th", "ณ วันที่ 5 มี.ค. 2567 พบผู้ป่วย 88 ราย"),
        ("en", "There are 88 cases, the ministry said on Tuesday."),
        ("pl", "We wtorek potwierdzono 88 przypadków."),
    ], Some("2024-03-05"));
}

#[test]
#[rustfmt::skip]
fn a_count_holds_for_the_end_of_its_period_and_not_for_the_day_of_its_report() {
    assert_days(&[
        ("en", "From 1 January to 5 March, there were 88 cases."),
        ("en", "There were 88 cases on 1-5 March."),
        ("en", "Since 1 January, 88 cases have been reported, as of 5 March."),
        ("en", "There were 88 cases between 1 January and 5 March."),
        ("en", "Cases rose from 30 on 1 March to 88 cases on Tuesday."),
        ("en", "NAIROBI, March 7 (Reuters) - Kenya has 88 cases, the ministry said on Tuesday."),
        ("en", "Kenya reported 88 cases on Tuesday, compared to March 3."),
        ("zh", "2024年3月1日至5日，共报告病例88例。"),
        ("en", "There were 88 cases on March 1-5."),
        ("en", "On Thursday the ministry said that as of 5 March there were 88 cases."),
        ("en", "8 March 2024 - On 5 March the ministry reported 88 cases."),
        ("zh", "2/28-3/5新增88例，發病日介於2/1-2/20。"),
    ], Some("2024-03-05"));
}

#[test]
#[rustfmt::skip]
fn the_start_of_a_period_and_the_day_of_other_news_are_not_the_count_s() {
    assert_days(&[
        ("en", "Since 1 March, 88 cases have been reported."),
        ("en", "There have been 88 cases since Monday, 4 March."),
        ("en", "There have been 88 cases since the outbreak began on 20 February."),
        ("en", "The outbreak, declared on 12 November, has caused 88 cases."),
        ("en", "There are 88 cases in all, up from 30 on 1 March."),
        ("en", "There are 88 cases, and schools will reopen on 20 March."),
        ("en", "There are 88 cases, USA Today reports."),
        ("en", "As of 4/5/2023, there were 88 cases."),
        ("en", "There are 88 cases in an outbreak dating back to October 12, 2023."),
        ("en", "Kenya has 88 cases and another 3 may have been infected."),
        ("en", "Kenya has 88 cases and 1/3 of the patients are children."),
        ("en", "Kenya has 88 cases\nOn 12 October 2022 the first case was reported."),
        ("es", "Del 1 de enero a la fecha se registraron 88 casos."),
        ("de", "Vom 1. Januar bis Ende der Woche wurden 88 Fälle gemeldet."),
        ("fr", "Depuis le 1er mars, on compte 88 cas."),
        ("ru", "С 1 марта выявлено 88 случаев."),
        ("zh", "自3月1日以來累計88例。"),
        ("ja", "感染者は5日間で88人になった。"),
    ], None);
}

#[test]
fn a_day_long_before_the_article_is_kept_where_the_sentence_opens_with_it() {
    let sentence = "On 12 November 2023, the ministry reported 88 cases.";
    assert_days(&[("en", sentence)], Some("2023-11-12"));
}

#[test]
fn a_count_is_kept_though_it_is_the_year_of_another_calendar() {
    for (language, sentence, count) in [
        ("ar", "سجلت الوزارة 1445 حالة إصابة.", 1445),
        ("ar", "سجلت 450 حالة إصابة من أصل 1420 عينة.", 450),
        ("fa", "۱۴۰۲ مورد ابتلا ثبت شد.", 1402),
        ("th", "พบผู้ป่วยโควิด 2567 ราย", 2567),
    ] {
        let event = &events([(language, sentence)].into_iter())[0];
        assert!(
            [&event["cases"], &event["new_cases"]].contains(&&json!(count)),
            "{sentence}"
        );
    }
}

#[test]
fn a_number_before_in_march_is_a_count_and_a_persian_year_is_none() {
    let sentences = [
        ("en", "Cases rose to 12 in March."),
        ("fa", "در سال ۱۴۰۲ تعداد ۱۲ مورد ابتلا ثبت شده است."),
    ];
    for event in events(sentences.into_iter()) {
        assert_eq!(event["cases"], 12, "{event}");
        assert_eq!(event["date"], Value::Null);
    }
}
