/// Declares a whole number that only exists within a range. The range is written once, and serves
/// the parser, its error message and the schema.
macro_rules! bounded {
    ($(#[doc = $doc:literal])+ $name:ident as $schema:ident: $int:ty = $min:tt..=$max:tt) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, minicbor::Encode, minicbor::Decode)]
        #[derive(utoipa::ToSchema)]
        #[serde(try_from = "serde_json::Value")]
        #[cbor(transparent)]
        #[schema(as = $schema, minimum = $min, maximum = $max)]
        pub struct $name(#[n(0)] $int);

        impl $name {
            pub const MIN: Self = Self($min);
            pub const MAX: Self = Self($max);

            pub const fn new(value: $int) -> Option<Self> {
                if matches!(value, $min..=$max) { Some(Self(value)) } else { None }
            }

            pub const fn get(self) -> $int {
                self.0
            }

            fn out_of_range(value: impl std::fmt::Display) -> String {
                format!("must be a whole number from {} to {}, not {value}", $min, $max)
            }
        }

        impl TryFrom<serde_json::Value> for $name {
            type Error = String;

            fn try_from(value: serde_json::Value) -> Result<Self, String> {
                // JSON Schema counts 5.0 as an integer.
                let whole = value.as_f64().filter(|number| number.fract() == 0.0);
                whole
                    .and_then(|number| <$int>::try_from(number as i64).ok())
                    .and_then(Self::new)
                    .ok_or_else(|| Self::out_of_range(value))
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                text.parse().ok().and_then(Self::new).ok_or_else(|| Self::out_of_range(crate::text::quoted(text)))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(formatter)
            }
        }
    };
}
