//! Fills a store with players and finished matches, by playing them through the real runtime.

use std::{path::Path, sync::Arc, time::Duration};

use futures_util::{StreamExt, TryStreamExt, stream};
use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use recreo_domain::{
    Recreo, World,
    accounts::{Caller, Member, Role},
    matches::Conditions,
    store::SledStore,
};
use recreo_games::{
    Game, GameKind,
    duel::{self, Action, Direction, Duel},
    lingo::{self, Lingo},
    race::{self, Obstacle, Race},
};
use recreo_tests::{ADMIN_PASSWORD, PASSWORD};

/// How many matches are in play at once.
const AT_ONCE: usize = 512;

/// Names in no order, as real ones are.
pub fn name(player: usize) -> String {
    const SYLLABLES: [&str; 12] = ["ma", "ri", "lu", "ñe", "to", "sa", "ní", "go", "pe", "da", "el", "vo"];
    let mut rng = SmallRng::seed_from_u64(player as u64);
    format!("{}{player}", SYLLABLES.sample(&mut rng, 3).copied().collect::<String>())
}

/// The matches take the games in turn, and one has begun each second until now.
pub async fn fill(folder: &Path, players: usize, matches: usize, games: &[GameKind]) -> anyhow::Result<()> {
    let began =
        recreo_games::Time::from_unix_millis(World::real().now().unix_millis() - 1000 * matches as u64);
    let world = Arc::new(World::simulated(1, began).with_cheap_hashes());
    let recreo = Recreo::open(Arc::new(SledStore::open(folder)?), world.clone()).await?;
    let accounts = &recreo.accounts;
    let sign_in = async |name: &str, password| {
        let grant = accounts.sign_in(name, password).await?;
        accounts.member(grant.account, grant.sign_in)
    };
    accounts.reset_first_administrator(&ADMIN_PASSWORD.parse()?).await?;
    let (admin, password) = (sign_in("admin", ADMIN_PASSWORD).await?.administrator()?, PASSWORD.parse()?);
    let add = async |player| {
        accounts.add(&admin, &name(player).parse()?, &password, Role::Player).await?;
        sign_in(&name(player), PASSWORD).await
    };
    let members: Vec<_> = stream::iter(0..players).map(add).buffered(128).try_collect().await?;

    let play = async |number: usize| {
        world.travel_to(began + Duration::from_secs(number as u64));
        let mut rng = SmallRng::seed_from_u64(number as u64);
        let first = number / games.len() % players;
        let (member, other) = (&members[first], &members[(first + rng.random_range(1..players)) % players]);
        match games[number % games.len()] {
            GameKind::Lingo => play_lingo(&recreo, [member, other], &mut rng).await,
            GameKind::Race => play_race(&recreo, member, &mut rng).await,
            GameKind::Duel => play_duel(&recreo, member, &mut rng).await,
        }
    };
    stream::iter(0..matches).map(play).buffer_unordered(AT_ONCE).try_collect().await
}

/// Three words each. Every player takes the word hint for their first, and misses the other two.
async fn play_lingo(
    recreo: &Recreo,
    [challenger, opponent]: [&Member; 2],
    rng: &mut SmallRng,
) -> anyhow::Result<()> {
    let (matches, any) = (recreo.matches::<Lingo>(), Conditions::default());
    let setup = lingo::Setup::versus(Some(opponent.account().username.as_str()));
    let callers = [challenger, opponent].map(|member| Caller::Member(member.clone()));
    let id = matches.create(&callers[0], &setup, None).await?.described.summary.id;
    let mut seen = matches.join(opponent, id, &any).await?;
    while let Some(word) = seen.state.words.last().filter(|word| word.result.is_none()) {
        let takes_hint = word.number <= 2 && rng.random_ratio(1 + word.attempts.len() as u32, 5);
        let mut guess =
            || lingo::Command::guess(&(0..5).map(|_| rng.random_range('a'..='z')).collect::<String>());
        let command = if takes_hint { lingo::Command::WordHint {} } else { guess() };
        seen = matches.command(&callers[word.seat], id, &command, &any).await?;
    }
    Ok(())
}

/// Plays commands until they or the match run out, and then leaves it.
async fn play_alone<G: Game>(
    recreo: &Recreo,
    member: &Member,
    setup: &G::Setup,
    commands: impl FnOnce(&G::View) -> Vec<G::Command>,
) -> anyhow::Result<()> {
    let (matches, caller, any) =
        (recreo.matches::<G>(), Caller::Member(member.clone()), Conditions::default());
    let created = matches.create(&caller, setup, None).await?;
    let id = created.described.summary.id;
    for command in commands(&created.state) {
        if !matches.command(&caller, id, &command, &any).await?.described.summary.status.is_open() {
            return Ok(());
        }
    }
    matches.leave(&caller, id, &any).await?;
    Ok(())
}

pub fn other_pokemon(rival: &str) -> &'static str {
    if rival == "Abra" { "Onix" } else { "Abra" }
}

/// Two runs, on tracks of eight.
async fn play_race(recreo: &Recreo, member: &Member, rng: &mut SmallRng) -> anyhow::Result<()> {
    const KINDS: [Obstacle; 3] = [Obstacle::Strength, Obstacle::Dexterity, Obstacle::Intelligence];
    let mut track =
        || race::Command::SetTrack { track: (0..8).map(|_| KINDS[rng.random_range(..3_usize)]).collect() };
    play_alone::<Race>(recreo, member, &race::Setup::default(), |view| {
        let choose = race::Command::choose(other_pokemon(&view.rival.pokemon.name));
        vec![choose, track(), race::Command::Run {}, track(), race::Command::Run {}]
    })
    .await
}

/// A fight that a player who does little survives for over a minute.
pub fn lasting_duel(clock: duel::Clock) -> duel::Setup {
    let enemy = duel::BotSetup {
        kind: duel::Kind::Hybrid,
        hp: Some(duel::Health::MAX),
        attack_interval_ms: Some(duel::AttackInterval::MAX),
        difficulty: None,
    };
    duel::Setup { clock, hp: duel::Health::MAX, enemies: Some(vec![enemy]), ..duel::Setup::default() }
}

/// One minute.
async fn play_duel(recreo: &Recreo, member: &Member, rng: &mut SmallRng) -> anyhow::Result<()> {
    const WAYS: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
    let step = |_| duel::Command::Step {
        ticks: duel::StepTicks::new(300).unwrap_or_default(),
        actions: vec![Action::Move { direction: WAYS[rng.random_range(..4_usize)] }, Action::Hit {}],
    };
    play_alone::<Duel>(recreo, member, &lasting_duel(duel::Clock::Stepped), |_| (0..4).map(step).collect())
        .await
}
