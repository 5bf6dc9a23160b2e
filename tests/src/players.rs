use recreo_openapi::{Client, NewUser, Problem};

pub const ADMIN_PASSWORD: &str = "the-owner's-password";
/// That of every player whom a test adds.
pub const PASSWORD: &str = "caballo-verde-7";

/// The people of a running server.
#[allow(async_fn_in_trait)]
pub trait Players {
    fn anonymous(&self) -> Client;

    async fn admin(&self) -> Client {
        self.anonymous().sign_in("admin", ADMIN_PASSWORD).await.unwrap()
    }

    /// Adds these players, and signs them in.
    async fn players<const N: usize>(&self, names: [&str; N]) -> [Client; N] {
        let admin = self.admin().await;
        let mut clients = Vec::new();
        for name in names {
            let user = NewUser { username: name.to_owned(), password: Some(PASSWORD.to_owned()), role: None };
            admin.add_user(&user).await.unwrap();
            clients.push(admin.sign_in(name, PASSWORD).await.unwrap());
        }
        clients.try_into().ok().unwrap()
    }
}

/// Why the server refused a request that it should have.
#[track_caller]
pub fn refusal<T>(outcome: recreo_openapi::Result<T>) -> Problem {
    match outcome {
        Err(recreo_openapi::Error::Refused(problem)) => *problem,
        Err(error) => panic!("expected a refusal, and got: {error}"),
        Ok(_) => panic!("expected a refusal, and the request succeeded"),
    }
}
