//! The one way out to the network, for the commands that a user runs to fetch something.

use std::time::Duration;

use ureq::config::ConfigBuilder;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::typestate::AgentScope;

const PATIENCE: Duration = Duration::from_secs(30);

/// Settings that every request shares: a silent server is given up on, and certificates are
/// checked against the system's roots, which is where an office installs its proxy's.
pub fn client() -> ConfigBuilder<AgentScope> {
    let system = rustls_native_certs::load_native_certs().certs;
    let roots = match system.is_empty() {
        true => RootCerts::WebPki,
        false => RootCerts::from(
            system
                .iter()
                .map(|root| Certificate::from_der(root).to_owned()),
        ),
    };
    #[expect(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds in seconds"
    )]
    let provider = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider.into());
    ureq::Agent::config_builder()
        .user_agent(concat!("epimotif/", env!("CARGO_PKG_VERSION")))
        .tls_config(tls.root_certs(roots).build())
        .timeout_resolve(Some(PATIENCE))
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE))
        .timeout_per_write(Some(PATIENCE))
}
