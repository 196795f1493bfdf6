#include "registry_builder.hpp"

namespace diorama::core {

// The order of these traits and fields is that of the constants in `intrinsic` and state.hpp.
Pack core_pack() {
  const FieldSchema text{.type = FieldType::string};
  const FieldSchema targets{.type = FieldType::list, .fields = {{.type = FieldType::entity}}};
  const TraitSchema entity{
      .name = "entity",
      .help = "What every entity has.",
      .fields = {
          {"name", FieldType::string, "Its own name."},
          {"key", FieldType::string, "The author's unique, exact name for it."},
          {"uuid", FieldType::string, "Identifies it from world to world."},
          {.name = "tags", .type = FieldType::list, .help = "Labels, sorted.", .fields = {text}},
          {.name = "attributes",
           .type = FieldType::map,
           .help = "Free-form values.",
           .fields = {{.type = FieldType::json}}},
          {.name = "relations",
           .type = FieldType::map,
           .help = "The targets of each of its relations.",
           .fields = {targets}},
      }};
  const TraitSchema identity{
      .name = "identity",
      .help = "How a thing is named and described.",
      .fields = {
          {"name", FieldType::string, "Its name, if it has none of its own."},
          {"description", FieldType::string, "What is seen on examining it."},
          {.name = "aliases",
           .type = FieldType::list,
           .help = "Other nouns for it.",
           .fields = {text}},
          {.name = "adjectives",
           .type = FieldType::list,
           .help = "Words that tell it from its namesakes.",
           .fields = {text}},
          {"plural", FieldType::string, "The name of several, such as \"mice\"."},
          {"proper", FieldType::boolean, "Its name takes no article."},
          {"plural_named", FieldType::boolean, "Its name is itself plural, as \"shears\" is."},
          {"article", FieldType::string, "The word that introduces it, such as \"some\"."},
          {.name = "pronouns",
           .type = FieldType::map,
           .help = "Its pronouns by role, such as \"subject\" and \"object\".",
           .fields = {text}},
      }};
  return {.name = "core",
          .version = "1",
          .types = {{"room", 'r'},
                    {"door", 'd'},
                    {"item", 'i'},
                    {"actor", 'a'},
                    {"container", 'c'},
                    {"supporter", 's'},
                    {"scenery", 'y'},
                    {"exit", 'e'},
                    {"wall", 'w'},
                    {"object", 'o'}},
          .traits = {entity, identity}};
}

}  // namespace diorama::core
