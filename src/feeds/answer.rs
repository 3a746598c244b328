//! What a server's answer means: a text, another address, or a failure of one of three kinds.

use std::io::Read;

use chrono::{DateTime, TimeDelta, Utc};
use ureq::Body;
use ureq::http::Response;

use crate::formats::read::decode_markup;
use crate::formats::read::limits::{ARTICLE_BYTES, MEGABYTE};

/// How long a host that says "too many requests" is left alone, if it does not say, and at most.
const USUAL_WAIT: TimeDelta = TimeDelta::minutes(5);
const LONGEST_WAIT: TimeDelta = TimeDelta::days(1);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// It may work next time.
    Passing(String),
    Lasting(String),
    /// The host asked to be left alone until then.
    Busy(DateTime<Utc>),
}

pub enum Answer {
    Moved(String),
    Here {
        text: Option<String>,
        etag: Option<String>,
        last_modified: Option<String>,
    },
}

pub fn read(response: Response<Body>) -> Result<Answer, Failure> {
    let (head, body) = response.into_parts();
    let header =
        |name| Some(String::from_utf8_lossy(head.headers.get(name)?.as_bytes()).into_owned());
    let refusal = format!("the server answered {}", head.status);
    let text = match (head.status.as_u16(), header("retry-after")) {
        (304, _) => None,
        (200..300, _) => Some(text_of(body, &header("content-type").unwrap_or_default())?),
        (300..400, _) => {
            return header("location")
                .map(Answer::Moved)
                .ok_or(Failure::Lasting(refusal));
        }
        (429, wait) | (503, wait @ Some(_)) => {
            return Err(Failure::Busy(busy_until(wait.as_deref(), Utc::now())));
        }
        (408 | 500.., _) => return Err(Failure::Passing(refusal)),
        _ => return Err(Failure::Lasting(refusal)),
    };
    Ok(Answer::Here {
        text,
        etag: header("etag").filter(|tag| tag.is_ascii()),
        last_modified: header("last-modified").filter(|time| time.is_ascii()),
    })
}

fn text_of(body: Body, content_type: &str) -> Result<String, Failure> {
    let not_text = || Failure::Lasting("it is neither a page nor a feed".to_owned());
    let kind = content_type.to_lowercase();
    let media = [
        "image/",
        "audio/",
        "video/",
        "application/pdf",
        "application/zip",
    ];
    if media.iter().any(|start| kind.starts_with(start)) {
        return Err(not_text());
    }
    // Counted after unpacking, which ureq's own limit is not.
    let mut bytes = Vec::new();
    let mut reader = body.into_reader().take(ARTICLE_BYTES as u64 + 1);
    reader
        .read_to_end(&mut bytes)
        .map_err(|error| failure(error.into()))?;
    if bytes.len() > ARTICLE_BYTES {
        let limit = ARTICLE_BYTES / MEGABYTE;
        return Err(Failure::Lasting(format!(
            "it is larger than the limit of {limit} MB"
        )));
    }
    let text = decode_markup(&bytes, content_type);
    match text.starts_with("%PDF") || text.matches('\0').count() > text.len() / 1000 {
        true => Err(not_text()),
        false => Ok(text),
    }
}

pub fn failure(error: ureq::Error) -> Failure {
    Failure::Passing(match error {
        ureq::Error::Timeout(_) => "it timed out".to_owned(),
        ureq::Error::Io(error) => error.to_string(),
        other => other.to_string(),
    })
}

/// `Retry-After` is a number of seconds or a date.
fn busy_until(retry_after: Option<&str>, now: DateTime<Utc>) -> DateTime<Utc> {
    let wait = retry_after.map(str::trim).and_then(|written| {
        let seconds = written
            .parse()
            .ok()
            .map(|seconds: u32| TimeDelta::seconds(seconds.into()));
        seconds.or_else(|| Some(DateTime::parse_from_rfc2822(written).ok()?.to_utc() - now))
    });
    now + wait
        .unwrap_or(USUAL_WAIT)
        .clamp(TimeDelta::zero(), LONGEST_WAIT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_read_in_both_forms_and_capped() {
        let now = "2024-03-05T10:00:00Z".parse().unwrap();
        let minutes = |written| (busy_until(written, now) - now).num_minutes();
        assert_eq!(minutes(Some("120")), 2);
        assert_eq!(minutes(Some("Tue, 05 Mar 2024 10:30:00 GMT")), 30);
        assert_eq!(minutes(Some("999999999")), 24 * 60);
        assert_eq!(minutes(None), 5);
    }
}
