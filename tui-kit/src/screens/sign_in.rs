use recreo_openapi::{Client, Result, User};

use crate::{
    t,
    widgets::{Dialog, Field, Form, Outcome},
};

/// `admit` asks the server for something that only those who may use the program get.
pub fn sign_in<F>(username: &str, admit: fn(Client) -> F) -> Dialog<(Client, User)>
where
    F: Future<Output = Result<()>> + Send + 'static,
{
    let mut form = Form::new([
        Field::text("username", t!("account.username"), username),
        Field::secret("password", t!("account.password")),
    ]);
    if !username.is_empty() {
        form.focus_on("password");
    }
    Dialog::new(t!("account.sign_in"), form, t!("account.sign_in"), move |form, cx| {
        let (username, password) = (form.text("username").to_owned(), form.text("password").to_owned());
        Ok(Outcome::Sent(cx.link.read(async move |client| {
            let client = client.sign_in(&username, &password).await?;
            if let Err(refusal) = admit(client.clone()).await {
                _ = client.sign_out().await;
                return Err(refusal);
            }
            let user = client.me().await?;
            Ok((client, user))
        })))
    })
    .then(|(client, user), cx| cx.sign_in(client, user))
}
