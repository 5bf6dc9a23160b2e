//! The client's tabs. A guest has the first two.

mod home;
mod matches;
mod profile;
mod progress;
mod sheet;

use recreo_tui_kit::{Cx, Keys, Tab, screens, t};

use crate::{games::lingo::challenge, guests::Guests};

pub fn all(guests: &Guests, cx: &Cx) -> Vec<Tab> {
    let mut tabs: Vec<Tab> =
        vec![Box::new(home::Home::new(guests.clone())), Box::new(matches::Matches::new(guests.clone(), cx))];
    if let Some(user) = &cx.user {
        let (me, guests) = (user.username.clone(), guests.clone());
        let ranking = screens::Ranking::new(Some(me.clone())).with_keys(move |player, keys, cx| {
            if player != me && keys.on('c', t!("lingo.challenge")) {
                cx.open(challenge(player, guests.clone()));
            }
        });
        tabs.push(Box::new(ranking));
        tabs.push(Box::new(profile::Profile::of(user.username.clone())));
        tabs.push(Box::new(progress::Progress::new()));
    }
    tabs
}

fn sign_in(note: String, cx: &mut Cx) {
    cx.open(screens::sign_in("", |_| async { Ok(()) }).saying(note));
}

fn account_key(keys: &mut Keys, cx: &mut Cx) {
    if cx.user.is_none() {
        if keys.on('s', t!("account.sign_in")) {
            sign_in(t!("account.no_account"), cx);
        }
    } else if keys.on('s', t!("account.sign_out")) {
        cx.sign_out();
    }
}
