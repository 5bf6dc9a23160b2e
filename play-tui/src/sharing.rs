//! Watching a finished match again, and giving others a link to it.

use ratatui::text::Line;
use recreo_openapi::{
    MatchSummary, ShareLink,
    games::{Game, Id, Status},
};
use recreo_tui_kit::{
    Cx, Keys,
    net::Link,
    screens::Watch,
    t, theme,
    widgets::{Dialog, Pager},
    with_game,
};

use crate::errand::Errand;

pub fn replay(summary: &MatchSummary, link: &Link, cx: &mut Cx) {
    with_game!(summary.game, G => cx.open(Watch::<G>::new(link, summary.clone(), key).playing_from_the_start(cx)));
}

pub fn key(summary: &MatchSummary, link: &Link, keys: &mut Keys, cx: &mut Cx) {
    if summary.status == Status::Finished && keys.on('p', t!("share.title")) {
        with_game!(summary.game, G => share::<G>(summary.id, link.clone(), cx));
    }
}

fn share<G: Game>(id: Id, link: Link, cx: &mut Cx) {
    let client = link.client().clone();
    let ask = Dialog::confirm(t!("tui.share_confirm"), t!("share.explained"), async move |_| {
        client.share::<G>(id).await
    });
    cx.open(ask.then(move |shared, cx| cx.open(shown::<G>(id, shared, link))));
}

fn shown<G: Game>(id: Id, ShareLink { page, .. }: ShareLink, link: Link) -> Pager {
    let lines =
        vec![t!("share.explained").into(), Line::default(), Line::styled(page.clone(), theme::ACCENT)];
    Pager::new(t!("share.link"), lines).on('c', t!("share.copy"), move |cx| cx.copy(&page)).on(
        'x',
        t!("share.withdraw"),
        move |cx| {
            cx.close();
            let request = link.send(async move |client| client.unshare::<G>(id).await);
            Errand::run(request, cx, |(), cx| cx.tell(t!("share.withdrawn")));
        },
    )
}
