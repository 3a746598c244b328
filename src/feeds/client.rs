//! Requests for feeds and pages: guarded, limited in time and size, and gentle with each host.
//!
//! Redirects are followed here, and each hop's name is looked up once. The connection then goes
//! to the very addresses that were checked, so a name cannot answer differently in between.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use ureq::http::Uri;
use ureq::unversioned::resolver::{ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use ureq::{Agent, config::Config};
use url::{Host, Url};

use super::address::{Reach, is_public};
use super::answer::{Answer, Failure, failure, read};

const REDIRECTS: usize = 8;
/// The rest that a host gets between two requests, on the internet and on the user's network.
const PUBLIC_REST: Duration = Duration::from_secs(1);
const PRIVATE_REST: Duration = Duration::from_millis(50);

pub struct Reply {
    /// Where the redirects ended.
    pub url: Url,
    /// Nothing if the answer was "not modified".
    pub text: Option<String>,
    pub etag: Option<String>,
    pub last_modified: Option<String>,
    /// Where links in the text may lead.
    pub reach: Reach,
    /// Whether the first address, before any redirect, was public.
    pub began_in_public: bool,
}

/// How names and addresses are judged, so that tests can stand their own servers in for the world.
#[derive(Clone, Copy)]
pub struct Network {
    pub look_up: fn(&str) -> io::Result<Vec<IpAddr>>,
    pub is_public: fn(IpAddr) -> bool,
    pub uses_proxy: bool,
}

impl Network {
    pub const REAL: Self = Self {
        look_up: |name| {
            Ok((name, 0)
                .to_socket_addrs()?
                .map(|found| found.ip())
                .collect())
        },
        is_public,
        uses_proxy: true,
    };
}

#[derive(Default)]
struct Visits {
    next: Option<Instant>,
    busy_until: Option<DateTime<Utc>>,
}

pub struct Client {
    network: Network,
    direct: Config,
    /// The proxy that the environment names, if any, with an agent that goes through it.
    proxied: Option<(ureq::Proxy, Agent)>,
    hosts: Mutex<HashMap<String, Arc<Mutex<Visits>>>>,
}

impl Client {
    pub fn new(network: Network, timeout: Duration) -> Self {
        let config = |proxy| {
            let config = crate::http::client()
                .proxy(proxy)
                .timeout_global(Some(timeout));
            config.max_redirects(0).http_status_as_error(false).build()
        };
        let proxy = ureq::Proxy::try_from_env().filter(|_| network.uses_proxy);
        Self {
            network,
            direct: config(None),
            proxied: proxy.map(|proxy| (proxy.clone(), config(Some(proxy)).new_agent())),
            hosts: Mutex::default(),
        }
    }

    pub fn get(
        &self,
        address: &str,
        mut reach: Reach,
        headers: &[(&str, &str)],
    ) -> Result<Reply, Failure> {
        let malformed = |_| Failure::Lasting("the address is malformed".to_owned());
        let mut url = Url::parse(address).map_err(malformed)?;
        let mut began_in_public = false;
        for hop in 0..=REDIRECTS {
            url.set_fragment(None);
            let agent = self.agent_for(&url, &mut reach)?;
            began_in_public |= hop == 0 && reach == Reach::PUBLIC;
            let host = format!("{}:{:?}", url.host_str().unwrap_or_default(), url.port());
            let visits = locked(&self.hosts).entry(host).or_default().clone();
            // Held to the end of the answer, so that a host has one request at a time.
            let mut visits = locked(&visits);
            if let Some(until) = visits.busy_until.filter(|until| *until > Utc::now()) {
                return Err(Failure::Busy(until));
            }
            std::thread::sleep(
                visits
                    .next
                    .map_or(Duration::ZERO, |next| next.duration_since(Instant::now())),
            );
            let request = (headers.iter())
                .fold(agent.get(url.as_str()), |request, (name, value)| {
                    request.header(*name, *value)
                });
            let answer = request.call().map_err(failure).and_then(read);
            let rest = if reach == Reach::PUBLIC {
                PUBLIC_REST
            } else {
                PRIVATE_REST
            };
            visits.next = Some(Instant::now() + rest);
            match answer {
                Ok(Answer::Moved(location)) => url = url.join(&location).map_err(malformed)?,
                Ok(Answer::Here {
                    text,
                    etag,
                    last_modified,
                }) => {
                    return Ok(Reply {
                        url,
                        text,
                        etag,
                        last_modified,
                        reach,
                        began_in_public,
                    });
                }
                Err(failure) => {
                    if let Failure::Busy(until) = failure {
                        visits.busy_until = Some(until);
                    }
                    return Err(failure);
                }
            }
        }
        Err(Failure::Lasting(format!(
            "it redirects more than {REDIRECTS} times, probably in a loop"
        )))
    }

    /// An agent that can reach `url` only where `reach` allows. Narrows `reach` for the next hop.
    fn agent_for(&self, url: &Url, reach: &mut Reach) -> Result<Agent, Failure> {
        let (Some(host), "http" | "https") = (url.host(), url.scheme()) else {
            return Err(Failure::Lasting(
                "it leads to an address that is neither http nor https".to_owned(),
            ));
        };
        let uri = url.as_str().parse::<Uri>().ok();
        let proxied = self
            .proxied
            .as_ref()
            .filter(|(proxy, _)| uri.is_some_and(|uri| !proxy.is_no_proxy(&uri)));
        let found = match host {
            Host::Ipv4(address) => vec![address.into()],
            Host::Ipv6(address) => vec![address.into()],
            Host::Domain(name) => (self.network.look_up)(name).unwrap_or_default(),
        };
        // A name that cannot be checked is not left to the proxy, unless the user typed it.
        if found.is_empty() && !(proxied.is_some() && *reach == Reach::Any) {
            return Err(Failure::Passing(format!("the name {host} was not found")));
        }
        let (public, private): (Vec<_>, Vec<_>) =
            found.iter().partition(|&&ip| (self.network.is_public)(ip));
        let addresses = match proxied {
            Some((_, agent)) if private.is_empty() => {
                *reach = Reach::PUBLIC;
                return Ok(agent.clone());
            }
            _ if !public.is_empty() => {
                *reach = Reach::PUBLIC;
                public
            }
            _ => {
                let allowed: Vec<_> = private.into_iter().filter(|&ip| reach.allows(ip)).collect();
                if allowed.is_empty() {
                    return Err(Failure::Lasting(format!(
                        "it leads to {host}, a private address, and was not followed"
                    )));
                }
                *reach = Reach::Only(allowed.clone());
                allowed
            }
        };
        let port = url.port_or_known_default().unwrap_or_default();
        let checked = Checked(addresses.into_iter().map(|ip| (ip, port).into()).collect());
        Ok(Agent::with_parts(
            self.direct.clone(),
            DefaultConnector::new(),
            checked,
        ))
    }
}

/// A resolver that answers with addresses that have been checked, and looks nothing up.
#[derive(Debug)]
struct Checked(Vec<SocketAddr>);

impl Resolver for Checked {
    fn resolve(
        &self,
        _: &Uri,
        _: &Config,
        _: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let mut addresses = self.empty();
        // ureq's list holds 16.
        self.0
            .iter()
            .take(16)
            .for_each(|address| addresses.push(*address));
        Ok(addresses)
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
