//! Guidelines beside the news.

mod encoder;
mod matching;
mod pairs;
mod screen;

const GUIDELINES: &str = "id,title,source,link,language,text
water,Cholera and safe water,Ministry of Health,https://health.example/cholera,en,Cholera spreads after floods. Boil drinking water.
rash,Measles in camps,Ministry of Health,,en,Measles is spreading wherever children are not vaccinated. Doctors should report cases.
heat,Hot weather,Ministry of Health,,en,Stay in the shade at noon. Look in on elderly neighbours.
";

const POLISH: &str = r#"{"id":"p","language":"pl","text":"Cholera w Kenii\nPo powodzi cholera szerzy się w wioskach."}"#;

pub fn tiny_model() -> String {
    format!("{}/encoder/tiny", crate::support::encoder::FIXTURES)
}
