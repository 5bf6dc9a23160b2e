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
    matches::{Audience, Conditions, Summary},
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

/// The summary of a race that has been given tracks of this length until it took no more.
fn edited_to_the_limit(length: usize) -> Summary {
    in_virtual_time(async {
        let recreo = past::open(MemoryStore::holding(past::image())).await.unwrap();
        let (races, ana) = (recreo.matches::<Race>(), Caller::Member(past::member(&recreo, "ana")));
        let id = races.create(&ana, &race::Setup::default(), None).await.unwrap().described.summary.id;
        let tracks = [Obstacle::Strength, Obstacle::Dexterity]
            .map(|kind| race::Command::SetTrack { track: vec![kind; length] });
        let any = Conditions::default();
        for track in tracks.iter().cycle().take(100_000) {
            if let Err(refusal) = races.command(&ana, id, track, &any).await {
                assert!(matches!(refusal, Error::Denied(Denial::MatchTooLong)));
                return races.leave(&ana, id, &any).await.unwrap().described.summary;
            }
        }
        panic!("it took every command");
    })
}

#[test]
fn a_match_of_100_000_changes_can_only_be_left() {
    assert_eq!(edited_to_the_limit(1).version, 100_001);
}

#[test]
fn a_match_of_8_mib_can_only_be_left() {
    assert_eq!(edited_to_the_limit(10_000).log_bytes >> 16, (8 << 20) >> 16);
}
