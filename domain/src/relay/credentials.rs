//! Mutual TLS with nothing to set up: every node derives the same key pair from the signing key, and
//! trusts that one alone.

use std::{error::Error, sync::Arc};

use rcgen::{CertificateParams, KeyPair, PKCS_ED25519};
use tokio_rustls::{
    TlsAcceptor, TlsConnector,
    rustls::{
        ClientConfig, RootCertStore, ServerConfig,
        crypto::aws_lc_rs,
        pki_types::{PrivatePkcs8KeyDer, ServerName},
        server::WebPkiClientVerifier,
        version::TLS13,
    },
};

use crate::signing::SigningKey;

const NAME: &str = "node.recreo.invalid";
/// What comes before the 32 bytes of an Ed25519 key in PKCS #8 (RFC 8410, section 7).
const PKCS8_HEADING: &[u8] = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";

#[derive(Clone)]
pub struct Credentials {
    pub(super) acceptor: TlsAcceptor,
    pub(super) connector: TlsConnector,
    pub(super) name: ServerName<'static>,
}

impl Credentials {
    pub fn of(key: &SigningKey) -> Self {
        Self::from_seed(key.for_relay())
    }

    pub(super) fn from_seed(seed: [u8; 32]) -> Self {
        Self::derive(seed).expect("any 32 bytes are an Ed25519 key")
    }

    fn derive(seed: [u8; 32]) -> Result<Self, Box<dyn Error>> {
        let key = PrivatePkcs8KeyDer::from([PKCS8_HEADING, &seed].concat());
        let pair = KeyPair::from_pkcs8_der_and_sign_algo(&key, &PKCS_ED25519)?;
        let certificate = CertificateParams::new([NAME.to_owned()])?.self_signed(&pair)?.der().clone();
        let mut roots = RootCertStore::empty();
        roots.add(certificate.clone())?;

        let provider = Arc::new(aws_lc_rs::default_provider());
        let verifier = WebPkiClientVerifier::builder_with_provider(roots.clone().into(), provider.clone());
        let server = ServerConfig::builder_with_provider(provider.clone())
            .with_protocol_versions(&[&TLS13])?
            .with_client_cert_verifier(verifier.build()?)
            .with_single_cert(vec![certificate.clone()], key.clone_key().into())?;
        let client = ClientConfig::builder_with_provider(provider)
            .with_protocol_versions(&[&TLS13])?
            .with_root_certificates(roots)
            .with_client_auth_cert(vec![certificate], key.into())?;
        Ok(Self {
            acceptor: Arc::new(server).into(),
            connector: Arc::new(client).into(),
            name: NAME.try_into()?,
        })
    }
}
