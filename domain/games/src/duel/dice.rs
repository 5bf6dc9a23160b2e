use super::Tick;

/// SplitMix64, keyed by the seed, the tick and the purpose of the rolls.
///
/// Nothing carries over from one tick to the next, so a duel loaded from the store rolls as it would
/// have. It is written out here because a seed must mean the same on every platform and version.
#[derive(Clone, Debug)]
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64, tick: Tick, purpose: u8) -> Self {
        Self(Self(Self(seed).roll() ^ (u64::from(tick) << 8 | u64::from(purpose))).roll())
    }

    fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number below the bound, or 0 if the bound is.
    pub fn below(&mut self, bound: u32) -> u32 {
        (((self.roll() >> 32) * u64::from(bound)) >> 32) as u32
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Copy, const N: usize>(&mut self, options: [T; N]) -> T {
        options[self.below(N as u32) as usize]
    }
}
