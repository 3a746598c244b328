//! A news site on this machine, whose answers a test sets and whose requests it reads.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tiny_http::{Header, Response, Server};

#[derive(Clone)]
pub enum Answer {
    /// A body, which is also what its ETag is made from.
    Body(Vec<u8>),
    Status(u16, &'static str, &'static str),
    /// The connection stays open and nothing comes.
    Silence,
}

pub struct Site {
    address: String,
    answers: Arc<Mutex<HashMap<String, Answer>>>,
    requests: Receiver<String>,
}

impl Site {
    pub fn new() -> Self {
        let server = Server::http("127.0.0.1:0").unwrap();
        let address = format!("http://{}", server.server_addr());
        let answers = Arc::<Mutex<HashMap<String, Answer>>>::default();
        let ((log, requests), set) = (channel(), answers.clone());
        std::thread::spawn(move || {
            let mut kept_waiting = Vec::new();
            for request in server.incoming_requests() {
                let answer = set.lock().unwrap().get(request.url()).cloned();
                let (status, name, value, body) = match answer {
                    Some(Answer::Body(body)) => {
                        let tag = format!("\"{}\"", xxhash_rust::xxh3::xxh3_64(&body));
                        let is_known = |header: &Header| {
                            header.field.equiv("If-None-Match") && header.value == *tag
                        };
                        (
                            if request.headers().iter().any(is_known) {
                                304
                            } else {
                                200
                            },
                            "ETag",
                            tag,
                            body,
                        )
                    }
                    Some(Answer::Status(status, name, value)) => {
                        (status, name, value.to_owned(), Vec::new())
                    }
                    None => (404, "Server", "test".to_owned(), Vec::new()),
                    Some(Answer::Silence) => {
                        let _ = log.send(format!("{} silence", request.url()));
                        kept_waiting.push(request);
                        continue;
                    }
                };
                let _ = log.send(format!("{} {status}", request.url()));
                let response = Response::from_data(body).with_status_code(status);
                let _ =
                    request.respond(response.with_header(Header::from_bytes(name, value).unwrap()));
            }
        });
        Self {
            address,
            answers,
            requests,
        }
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.address)
    }

    pub fn set(&self, path: &str, answer: Answer) -> &Self {
        self.answers.lock().unwrap().insert(path.to_owned(), answer);
        self
    }

    /// A feed of these stories, newest first, each with a page at `/NAME`.
    pub fn publish(&self, path: &str, stories: &[&str]) -> &Self {
        let mut items = String::new();
        for story in stories {
            items += &format!(
                "<item><title>{story}</title><link>/{story}</link><description>In short.</description></item>"
            );
            self.set(
                &format!("/{story}"),
                Answer::Body(crate::commands::formats::PAGE.into()),
            );
        }
        let feed =
            format!("<rss version=\"2.0\"><channel><title>The Lake</title>{items}</channel></rss>");
        self.set(path, Answer::Body(feed.into()))
    }

    /// The requests since the last call, such as `/feed 304`.
    pub fn requests(&self) -> Vec<String> {
        self.requests.try_iter().collect()
    }

    pub fn wait_for(&self, request: &str) {
        while self
            .requests
            .recv_timeout(Duration::from_secs(60))
            .expect(request)
            != request
        {}
    }
}
