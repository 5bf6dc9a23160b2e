//! The runtime under faults. Time and chance all come from one seed, so a failure repeats exactly.

mod client;
mod faulty;
mod fuzz;
mod interruptions;
mod limits;
mod models;
mod past;
mod run;

use self::run::simulate;

/// The error says which promise was broken.
type Verdict<T = ()> = Result<T, String>;

/// A breach of the contract, put in on purpose to show that the checks notice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flaw {
    /// A crash loses the last commits, though they were acknowledged.
    SyncsLate,
    /// A client sends a retry under a new idempotency key.
    KeysNotReused,
    GuardsIgnored,
    /// A commit is made without its last write.
    CommitsTorn,
}

/// The clock skips ahead whenever every task is waiting.
fn in_virtual_time<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .start_paused(true)
        .build()
        .unwrap()
        .block_on(work)
}

/// `SEEDS=0..5000` asks for a longer run than the usual one, and `SEEDS=17..18` for a single seed.
fn seeds(usually: u64) -> std::ops::Range<u64> {
    let Ok(asked) = std::env::var("SEEDS") else { return 0..usually };
    let (start, end) = asked.split_once("..").expect("SEEDS is a range, such as 0..5000");
    start.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn under_faults_nothing_acknowledged_is_lost_and_nothing_applies_twice() {
    for seed in seeds(12) {
        if let Err(broken) = simulate(seed, None) {
            panic!("with SEEDS={seed}..{}: {broken}", seed + 1);
        }
    }
}

#[test]
fn a_run_repeats_exactly_from_its_seed() {
    let [first, again, other] = [1, 1, 2].map(|seed| simulate(seed, None).unwrap());
    assert!(first == again && first != other);
}

#[test]
fn the_simulation_notices_every_flaw_that_is_put_in() {
    for flaw in [Flaw::SyncsLate, Flaw::KeysNotReused, Flaw::GuardsIgnored, Flaw::CommitsTorn] {
        assert!((0..20).any(|seed| simulate(seed, Some(flaw)).is_err()), "{flaw:?} went unnoticed");
    }
}
