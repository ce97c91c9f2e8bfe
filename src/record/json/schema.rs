//! Derives `grammar/record.schema.json` from the types in `shape`.

use super::derived::Derived;
use super::shape::{Figure, Mark, MoveJson, MoveOrText, Pairs, RecordJson, Version};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use std::borrow::Cow;

macro_rules! inline_schema {
    ($(impl$(<$parameter:ident>)? for $type:ty, |$generator:pat_param| $schema:expr;)*) => {$(
        impl$(<$parameter: JsonSchema>)? JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

inline_schema! {
    impl<T> for Derived<T>, |generator| generator.subschema_for::<T>();
    impl for Version, |_| json_schema!({ "type": "integer", "minimum": 1, "maximum": super::VERSION });
    impl for Figure, |_| json_schema!({ "type": "integer", "minimum": 0, "maximum": 99_999_999 });
    impl for Mark, |_| json_schema!({ "type": "string", "pattern": "^([!?]+|\\([!?]+\\))$" });
    impl for Pairs, |_| json_schema!({ "type": "object", "additionalProperties": { "type": "string" } });
    impl for MoveOrText<'_>, |generator| {
        json_schema!({ "anyOf": [generator.subschema_for::<MoveJson>(), { "type": "string" }] })
    };
}

#[test]
fn the_published_schema_is_the_derived_one() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/grammar/record.schema.json");
    let derived = serde_json::to_string_pretty(&schemars::schema_for!(RecordJson)).unwrap() + "\n";
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(path, &derived).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == derived,
        "run this test with UPDATE_SCHEMA=1"
    );
}
