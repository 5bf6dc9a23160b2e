//! The one place that lists the games.

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, FromRepr, IntoStaticStr, VariantArray};
use utoipa::ToSchema;

use crate::Game;

/// Code that is generic over the game, to be run for each of them by [`for_each_game`].
pub trait GameVisitor {
    fn visit<G: Game>(&mut self);
}

macro_rules! register {
    ($($tag:literal => $module:ident::$game:ident,)*) => {
        /// One of the games.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, ToSchema, Encode, Decode)]
        #[derive(Display, EnumString, FromRepr, IntoStaticStr, VariantArray)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        #[cbor(index_only)]
        #[repr(u8)]
        pub enum GameKind {
            $(#[n($tag)] $game = $tag,)*
        }

        pub fn for_each_game(visitor: &mut impl GameVisitor) {
            $(visitor.visit::<crate::$module::$game>();)*
        }
    };
}

// A tag is stored with every match of its game: never change or reuse one.
register! {
    0 => lingo::Lingo,
    1 => race::Race,
    2 => duel::Duel,
}
