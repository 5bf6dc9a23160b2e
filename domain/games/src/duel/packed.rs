use minicbor::{
    Decode, Decoder, Encode, Encoder,
    data::Type,
    decode,
    encode::{self, Write},
};

use super::{Direction, Event, FighterId};

/// An event as it is stored. Ticks and steps are most of a log, so each is a bare number of one or
/// two bytes: 0 for a tick, and `1 + 4 × fighter + direction` for a step. The rest are tagged arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed(pub Event);

pub(super) fn pack(events: impl IntoIterator<Item = Event>) -> Vec<Packed> {
    events.into_iter().map(Packed).collect()
}

impl<C> Encode<C> for Packed {
    fn encode<W: Write>(
        &self,
        encoder: &mut Encoder<W>,
        context: &mut C,
    ) -> Result<(), encode::Error<W::Error>> {
        match self.0 {
            Event::Ticked => encoder.u16(0)?.ok(),
            Event::Stepped(fighter, direction) => {
                encoder.u16(1 + 4 * u16::from(fighter) + direction as u16)?.ok()
            }
            ref other => other.encode(encoder, context),
        }
    }
}

impl<'b, C> Decode<'b, C> for Packed {
    fn decode(decoder: &mut Decoder<'b>, context: &mut C) -> Result<Self, decode::Error> {
        if decoder.datatype()? == Type::Array {
            return Event::decode(decoder, context).map(Self);
        }
        let Some(step) = decoder.u16()?.checked_sub(1) else { return Ok(Self(Event::Ticked)) };
        let fighter = FighterId::try_from(step / 4).map_err(decode::Error::custom)?;
        Ok(Self(Event::Stepped(fighter, Direction::ALL[usize::from(step % 4)])))
    }
}
