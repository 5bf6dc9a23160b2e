//! The limits that take too long to reach over HTTP.

use std::time::Duration;

use recreo_games::{
    GameKind, Status,
    lingo::{self, Lingo},
    race::{self, Obstacle, Race},
};

use super::{in_virtual_time, past};
use crate::{
    Denial, Error,
    accounts::Caller,
    matches::{Audience, Conditions},
    store::memory::MemoryStore,
    tables::{Descending, Table},
};

#[test]
fn the_millionth_guest_match_is_the_last_until_one_expires() {
    in_virtual_time(async {
        let recreo = past::open(MemoryStore::holding(past::image())).await.unwrap();
        let listed = Table::Listing.with((Status::Finished, Audience::Guests, GameKind::Race, Descending(0)));
        (1..1_000_000).for_each(|_| recreo.core.mirror.census.write().count(&listed, true).unwrap());
        let create =
            async |caller| recreo.matches::<Lingo>().create(&caller, &lingo::Setup::training(), None).await;

        create(Caller::Anonymous).await.unwrap();
        assert!(matches!(create(Caller::Anonymous).await, Err(Error::Denied(Denial::TooManyGuestMatches))));
        recreo
            .matches::<Race>()
            .create(&Caller::Member(past::member(&recreo, "ana")), &Default::default(), None)
            .await
            .unwrap();

        recreo.world().travel_to(past::DAWN + Duration::from_secs(8 * 24 * 60 * 60));
        recreo.fire_alarms().await.unwrap();
        create(Caller::Anonymous).await.unwrap();
    });
}

#[test]
fn a_match_takes_commands_until_its_hundred_thousandth_change() {
    in_virtual_time(async {
        let recreo = past::open(MemoryStore::holding(past::image())).await.unwrap();
        let (races, ana) = (recreo.matches::<Race>(), Caller::Member(past::member(&recreo, "ana")));
        let id = races.create(&ana, &race::Setup::default(), None).await.unwrap().described.summary.id;
        let tracks = [Obstacle::Strength, Obstacle::Dexterity]
            .map(|kind| race::Command::SetTrack { track: vec![kind] });
        let mut outcomes = Vec::new();
        for track in tracks.iter().cycle().take(100_000) {
            outcomes.push(races.command(&ana, id, track, &Conditions::default()).await.map(drop));
        }
        assert!(matches!(outcomes[..], [.., Ok(()), Err(Error::Denied(Denial::MatchTooLong))]));
    });
}
