use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::ToHost;
use super::from_host::{
    Created, Error, Found, Hint, Matches, Over, Presence, Rejected, RematchCancelled,
    RematchOffered, Seated, Signal, Update, Welcome,
};

/// The JSON Schema of `T` as it is sent.
pub fn schema_of<T: JsonSchema>() -> Schema {
    SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<T>()
}

/// A schema for the messages of each direction.
pub fn message_schemas() -> Map<String, Value> {
    let mut generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let messages = [
        tagged::<Welcome>(&mut generator),
        tagged::<Matches>(&mut generator),
        tagged::<Found>(&mut generator),
        tagged::<Created>(&mut generator),
        tagged::<Seated>(&mut generator),
        tagged::<Presence>(&mut generator),
        tagged::<Update>(&mut generator),
        tagged::<Rejected>(&mut generator),
        tagged::<Hint>(&mut generator),
        tagged::<Over>(&mut generator),
        tagged::<RematchOffered>(&mut generator),
        tagged::<RematchCancelled>(&mut generator),
        tagged::<Error>(&mut generator),
        generator.subschema_for::<Signal>(),
    ];
    let from_host = json!({
        "$schema": generator.settings().meta_schema,
        "title": "FromHost",
        "oneOf": messages,
        "$defs": generator.definitions(),
    });
    Map::from_iter([
        ("to_host".into(), json!(schema_of::<ToHost>())),
        ("from_host".into(), from_host),
    ])
}

/// Serde writes a tagged struct's name as its `type`, which the derived schema leaves out.
fn tagged<T: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({
        "allOf": [generator.subschema_for::<T>()],
        "properties": {"type": {"const": T::schema_name()}},
        "required": ["type"],
    })
}
