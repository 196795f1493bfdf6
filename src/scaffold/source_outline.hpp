#pragma once

#include <string_view>

namespace diorama::scaffold {

/// The JSON Schema of a source, but for the definitions that a registry gives: `traits`, `type` and
/// `field_type`; and those that the grammar of rules gives.
inline constexpr std::string_view kSourceOutline = R"json({
"$schema": "http://json-schema.org/draft-07/schema#",
"title": "Diorama world source",
"type": "object", "required": ["diorama", "entities"], "additionalProperties": false,
"allowComments": true, "allowTrailingCommas": true,
"properties": {
  "$schema": {"type": "string"},
  "diorama": {"const": 1, "description": "The number of the format."},
  "story": {"type": "string", "description": "Which story this is, whatever its edition. Usually an IFID."},
  "title": {"type": "string"},
  "edition": {"type": ["string", "number"]},
  "metadata": {"description": "Any JSON of the host's own."},
  "packs": {"type": "array", "description": "The packs that it uses; fiction if this is left out.",
            "items": {"type": ["string", "object"], "properties": {
              "verbs": {"$ref": "#/definitions/verbs"},
              "rules": {"$ref": "#/definitions/rules"},
              "prototypes": {"additionalProperties": {"properties": {
                "rules": {"$ref": "#/definitions/rules"}}}}}}},
  "ids": {"enum": ["classic", "wide"], "description": "With wide, a type can have more than 1,295 entities."},
  "player": {"$ref": "#/definitions/reference"},
  "state": {"type": "object", "description": "The story's variables."},
  "lasting": {"$ref": "#/definitions/words", "description": "The variables that outlive undo."},
  "seed": {"type": ["integer", "string"], "description": "The state of the random generator."},
  "counters": {"type": "object", "additionalProperties": {"type": "integer"}},
  "strict": {"type": "boolean"},
  "finished": {"type": "boolean"},
  "goal": {"type": "array", "description": "Conditions that all hold when the story is won.",
           "items": {"$ref": "#/definitions/condition"}},
  "verbs": {"$ref": "#/definitions/verbs"},
  "rules": {"$ref": "#/definitions/rules"},
  "renamed": {"type": "object", "description": "What this edition has renamed."},
  "host_rules": {"description": "Says that the story needs rules from its host."},
  "types": {"type": "object", "description": "Further entity types, each with its prefix.",
            "additionalProperties": {"type": "string", "pattern": "^[a-z]$"}},
  "traits": {"type": "object", "description": "The story's own traits.",
             "additionalProperties": {"$ref": "#/definitions/trait_schema"}},
  "prototypes": {"type": "object", "description": "Templates for entities, by ref.",
                 "additionalProperties": {"$ref": "#/definitions/prototype"}},
  "entities": {"type": "array", "items": {"$ref": "#/definitions/entity"},
               "description": "Those that are nowhere, with their contents nested."}},
"definitions": {
  "reference": {"type": "string", "description": "A key, or else a name that one entity has."},
  "words": {"type": "array", "items": {"type": "string"}},
  "verbs": {"type": "object", "description": "Verbs, by name. One that is false is switched off.",
            "additionalProperties": {"$ref": "#/definitions/verb"}},
  "rules": {"type": "array", "description": "Rules, in the order in which they run.",
            "items": {"$ref": "#/definitions/rule"}},
  "entity": {"type": "object", "additionalProperties": false, "properties": {
    "key": {"type": "string", "description": "Its unique name for you, which outlasts editions."},
    "name": {"type": "string"},
    "type": {"$ref": "#/definitions/type"},
    "proto": {"type": "string", "description": "A prototype, which it overrides field by field."},
    "id": {"type": "string"},
    "uuid": {"type": "string"},
    "tags": {"$ref": "#/definitions/words"},
    "traits": {"$ref": "#/definitions/traits"},
    "attributes": {"type": "object", "description": "Free-form values."},
    "relations": {"type": "object", "additionalProperties": {
      "type": "array", "items": {"$ref": "#/definitions/reference"}}},
    "contents": {"type": "array", "items": {
      "if": {"type": "string"}, "then": {"$ref": "#/definitions/reference"},
      "else": {"$ref": "#/definitions/entity"}}}}},
  "prototype": {"type": "object", "additionalProperties": false, "properties": {
    "extends": {"type": "string", "description": "A prototype, which it overrides field by field."},
    "name": {"type": "string"},
    "type": {"$ref": "#/definitions/type"},
    "tags": {"$ref": "#/definitions/words"},
    "traits": {"$ref": "#/definitions/traits"},
    "rules": {"$ref": "#/definitions/rules"}}},
  "trait_schema": {"type": "object", "additionalProperties": false, "properties": {
    "help": {"type": "string"},
    "fields": {"$ref": "#/definitions/fields"},
    "requires": {"$ref": "#/definitions/words"},
    "excludes": {"$ref": "#/definitions/words"},
    "protocols": {"$ref": "#/definitions/words"},
    "index": {"type": "object", "required": ["fields"], "additionalProperties": false, "properties": {
      "fields": {"$ref": "#/definitions/words"}, "within_parent": {"type": "boolean"}}},
    "open": {"type": "boolean", "description": "Fields that it does not list are kept."},
    "single_instance": {"type": "boolean"}}},
  "fields": {"type": "object", "additionalProperties": {"$ref": "#/definitions/field"}},
  "field": {"if": {"type": "string"}, "then": {"$ref": "#/definitions/field_type"},
    "else": {"type": "object", "required": ["type"], "additionalProperties": false, "properties": {
      "type": {"$ref": "#/definitions/field_type"},
      "help": {"type": "string"},
      "default": {},
      "min": {"type": "number"},
      "max": {"type": "number"},
      "required": {"type": "boolean"},
      "unless": {"type": "string"},
      "values": {"$ref": "#/definitions/words"},
      "of": {"$ref": "#/definitions/field"},
      "fields": {"$ref": "#/definitions/fields"},
      "key_synonyms": {"type": "object", "additionalProperties": {"type": "string"}},
      "reset_on_move": {"type": "boolean"},
      "additive": {"type": "boolean"},
      "unhashed": {"type": "boolean"}}}}}
})json";

}  // namespace diorama::scaffold
