//! Signing in, staying signed in with rotating refresh tokens, and signing out.

use std::time::Duration;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use minicbor::{Decode, Encode};
use rand::RngExt;
use recreo_games::{Id, Time};

use super::{Account, AccountId, AccountRow, Accounts, Caller, Condition, Member, Password};
use crate::{
    Denial, Result,
    error::retrying,
    signing::{Purpose, SigningKey, digest},
    store::Commit,
};

/// A sign-in ends when it has not been refreshed for this long.
const LIFETIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// One more ends the sign-in that was refreshed longest ago.
const MOST_PER_ACCOUNT: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(transparent)]
pub struct SignInId(#[n(0)] pub Id);

/// Only digests are kept, so the store yields no usable token.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(super) struct SignIn {
    #[n(0)]
    pub id: SignInId,
    #[cbor(n(1), with = "minicbor::bytes")]
    family: [u8; 16],
    #[cbor(n(2), with = "minicbor::bytes")]
    secret: [u8; 16],
    #[n(3)]
    expires_at: Time,
}

/// `family` stays for the whole sign-in and `secret` changes at each refresh. A token with the right
/// family and the wrong secret is therefore an old one, which nobody can have made up.
struct RefreshToken {
    account: AccountId,
    family: [u8; 16],
    secret: [u8; 16],
}

/// A sign-in that has begun or been renewed.
#[derive(Debug)]
pub struct Grant {
    pub account: AccountId,
    pub sign_in: SignInId,
    pub refresh_token: String,
}

impl RefreshToken {
    fn parse(token: &str) -> Option<Self> {
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(token).ok()?;
        let (account, secrets) = bytes.split_first_chunk()?;
        let (&[family, secret], []) = secrets.as_chunks() else { return None };
        Some(Self { account: AccountId(Id(u64::from_be_bytes(*account))), family, secret })
    }

    fn text(&self) -> String {
        BASE64_URL_SAFE_NO_PAD
            .encode([&self.account.0.0.to_be_bytes()[..], &self.family, &self.secret].concat())
    }
}

impl Accounts {
    pub async fn sign_in(&self, username: &str, password: &str) -> Result<Grant> {
        let found = self.by_name(username).ok();
        let is_right =
            self.hasher.verify(password, found.as_ref().and_then(|found| found.password.as_ref())).await?;
        let found = found.filter(|_| is_right).ok_or(Denial::InvalidCredentials)?;
        retrying(|| async {
            let row = self.by_id(found.id).filter(|row| row.password == found.password);
            let row = row.ok_or(Denial::InvalidCredentials)?;
            if row.condition != Condition::Active {
                return Err(Denial::AccountSuspended.into());
            }
            self.grant(&row, row.value.clone(), None).await
        })
        .await
    }

    /// Trades a refresh token for the next one. A token that was used before ends its sign-in, as
    /// either this caller or the earlier one has stolen it.
    pub async fn refresh(&self, token: &str) -> Result<Grant> {
        retrying(|| async {
            let (token, row, mut account, sign_in) = self.take_sign_in(token).ok_or(Denial::InvalidToken)?;
            if sign_in.secret == digest(&token.secret) && self.core.world.now() < sign_in.expires_at {
                return self.grant(&row, account, Some((sign_in.id, token.family))).await;
            }
            self.save(&row, &mut account).await?;
            Err(Denial::InvalidToken.into())
        })
        .await
    }

    /// A token of no sign-in is already signed out, so that is no error.
    pub async fn sign_out(&self, token: &str) -> Result<()> {
        retrying(|| async {
            let Some((_, row, mut account, _)) = self.take_sign_in(token) else { return Ok(()) };
            self.save(&row, &mut account).await
        })
        .await
    }

    /// Ends every sign-in, and begins a new one for the caller.
    pub async fn change_password(&self, member: &Member, current: &str, new: &Password) -> Result<Grant> {
        if !self.hasher.verify(current, member.row.password.as_ref()).await? {
            return Err(Denial::WrongPassword.into());
        }
        let hash = self.hasher.hash(new).await?;
        retrying(|| async {
            let row = self.member(member.id(), member.sign_in)?.row;
            let mut account = row.value.clone();
            account.set_password(hash.clone());
            self.grant(&row, account, None).await
        })
        .await
    }

    /// The caller that a verified access token stands for, as long as its sign-in lasts.
    pub fn member(&self, account: AccountId, sign_in: SignInId) -> Result<Member> {
        self.core.mirror.directory.read().member(account, sign_in)
    }

    pub fn guest(&self, token: &str) -> Result<Caller> {
        let id = SigningKey::claim_of(token)
            .filter(|&id| self.core.signing_key.verifies(Purpose::Guest, id, token));
        Ok(Caller::Guest(id.ok_or(Denial::InvalidToken)?))
    }

    /// The token's account as stored, a copy of it without the token's sign-in, and that sign-in.
    fn take_sign_in(&self, token: &str) -> Option<(RefreshToken, AccountRow, Account, SignIn)> {
        let token = RefreshToken::parse(token)?;
        let row = self.by_id(token.account)?;
        let family = digest(&token.family);
        let at = row.sign_ins.iter().position(|sign_in| sign_in.family == family)?;
        let mut account = row.value.clone();
        let sign_in = account.sign_ins.remove(at);
        Some((token, row, account, sign_in))
    }

    async fn grant(
        &self,
        row: &AccountRow,
        mut account: Account,
        renewed: Option<(SignInId, [u8; 16])>,
    ) -> Result<Grant> {
        let world = &self.core.world;
        let mut rng = world.rng();
        let (id, family) = renewed.unwrap_or_else(|| (SignInId(world.id()), rng.random()));
        let token = RefreshToken { account: account.id, family, secret: rng.random() };
        let expires_at = world.now() + LIFETIME;
        account.sign_ins.push(SignIn {
            id,
            family: digest(&family),
            secret: digest(&token.secret),
            expires_at,
        });
        self.save(row, &mut account).await?;
        Ok(Grant { account: account.id, sign_in: id, refresh_token: token.text() })
    }

    async fn save(&self, row: &AccountRow, account: &mut Account) -> Result<()> {
        let now = self.core.world.now();
        account.sign_ins.retain(|sign_in| now < sign_in.expires_at);
        account.sign_ins.drain(..account.sign_ins.len().saturating_sub(MOST_PER_ACCOUNT));
        let mut commit = Commit::default();
        row.replace_with(account, &mut commit);
        self.core.commit(commit).await
    }
}
