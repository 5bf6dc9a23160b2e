use std::collections::BTreeMap;

use heck::ToUpperCamelCase;
use recreo_games::Game;
use utoipa::{
    ToSchema,
    openapi::{Ref, RefOr, Schema, schema::ArrayItems},
};

/// The named schemas that an operation refers to.
#[derive(Default)]
pub struct Schemas(pub BTreeMap<String, RefOr<Schema>>);

impl Schemas {
    /// Adds the type and all that it refers to.
    pub fn of<T: ToSchema>(&mut self) -> RefOr<Schema> {
        self.instance::<T>(T::name().into_owned())
    }

    /// Adds one instance of a generic type, under a name of its own. It refers to its type arguments
    /// by name, so add those as well.
    pub fn instance<T: ToSchema>(&mut self, name: String) -> RefOr<Schema> {
        let mut referred = Vec::new();
        T::schemas(&mut referred);
        self.0.extend(referred);
        self.named(name, T::schema())
    }

    /// Adds a game's instance of a generic type, as `LingoMatch` is of `Match`.
    pub fn of_game<G: Game, T: ToSchema>(&mut self) -> RefOr<Schema> {
        self.instance::<T>(name_in::<G, T>())
    }

    /// Likewise for a type whose argument is generic too.
    pub fn of_game_around<G: Game, T: ToSchema, Argument: ToSchema>(&mut self) -> RefOr<Schema> {
        self.of_game::<G, Argument>();
        let mut schema = T::schema();
        redirect(
            &mut schema,
            &Ref::from_schema_name(Argument::name()),
            &Ref::from_schema_name(name_in::<G, Argument>()),
        );
        self.named(name_in::<G, T>(), schema)
    }

    pub fn named(&mut self, name: String, schema: impl Into<RefOr<Schema>>) -> RefOr<Schema> {
        let reference = Ref::from_schema_name(&name).into();
        self.0.insert(name, schema.into());
        reference
    }
}

fn name_in<G: Game, T: ToSchema>() -> String {
    format!("{}{}", G::KIND.to_string().to_upper_camel_case(), T::name())
}

/// utoipa refers to every instance of a generic type by the same name.
fn redirect(schema: &mut RefOr<Schema>, from: &Ref, to: &Ref) {
    let within = |inner| redirect(inner, from, to);
    match schema {
        RefOr::Ref(found) if found.ref_location == from.ref_location => {
            found.ref_location.clone_from(&to.ref_location);
        }
        RefOr::T(Schema::Object(object)) => object.properties.values_mut().for_each(within),
        RefOr::T(Schema::OneOf(choice)) => choice.items.iter_mut().for_each(within),
        RefOr::T(Schema::Array(array)) => {
            if let ArrayItems::RefOrSchema(item) = &mut array.items {
                within(item);
            }
        }
        _ => {}
    }
}
