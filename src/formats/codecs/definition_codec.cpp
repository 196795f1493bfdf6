#include "formats/definition_codec.hpp"

#include <algorithm>

#include "diorama/text.hpp"
#include "fail.hpp"
#include "formats/rule_codec.hpp"
#include "formats/source_notes.hpp"

namespace diorama::formats {
namespace {

void write_flag(JsonWriter& out, std::string_view key, bool flag) {
  if (flag) out.key(key).boolean(true);
}

FieldType read_type(Json json) {
  if (const auto type = parse_field_type(json.string())) return *type;
  std::string known;
  for (int type = 0; type <= static_cast<int>(FieldType::proto); ++type) {
    known += fmt::format("{}{}", type == 0 ? "" : ", ", to_string(static_cast<FieldType>(type)));
  }
  json.reject(fmt::format("\"{}\" is not a type of field; those are {}", json.string(), known));
}

std::vector<FieldSchema> read_fields(Json object, std::size_t depth);

FieldSchema read_field(std::string_view name, Json json, std::size_t depth) {
  json.check_depth(depth);
  FieldSchema field{.name = std::string(name)};
  if (json.is(JsonKind::string)) {
    field.type = read_type(json);
    return field;
  }
  json.allow_only({"type", "help", "default", "min", "max", "required", "unless", "values", "of",
                   "fields", "key_synonyms", "reset_on_move", "unhashed", "additive"});
  field.type = read_type(json.required("type"));
  field.help = json["help"].text();
  field.default_value = json["default"].value();
  field.min = json["min"].value();
  field.max = json["max"].value();
  field.required = json["required"].flag();
  field.unless = json["unless"].text();
  field.values = read_strings(json["values"]);
  field.reset_on_move = json["reset_on_move"].flag();
  field.unhashed = json["unhashed"].flag();
  field.additive = json["additive"].flag();
  for (const JsonMember synonym : json["key_synonyms"].members()) {
    field.key_synonyms.emplace_back(synonym.name, synonym.value.string());
  }
  const bool record = field.type == FieldType::record;
  if (const Json stray = json[record ? "of" : "fields"]) {
    stray.reject("a record has \"fields\", and a list or a map has \"of\"");
  }
  field.fields = read_fields(json["fields"], depth + 1);
  if (json["of"]) field.fields.push_back(read_field("", json["of"], depth + 1));
  return field;
}

std::vector<FieldSchema> read_fields(Json object, std::size_t depth) {
  std::vector<FieldSchema> fields;
  for (const JsonMember field : object.members()) {
    fields.push_back(read_field(field.name, field.value, depth));
  }
  return fields;
}

bool default_goes_without_saying(const FieldSchema& field) {
  const Value& value = field.default_value;
  if (value.is_null()) return true;
  switch (field.type) {
    case FieldType::json:
    case FieldType::proto:
      return false;
    case FieldType::enumeration:
      return !field.values.empty() && value.as_string() == field.values.front();
    case FieldType::record:
      return std::ranges::all_of(field.fields, [&](const FieldSchema& part) {
        return value[part.name] == part.default_value;
      });
    default:
      return !value.as_bool() && value.as_float() == 0 && value.as_string().empty() &&
             value.items().empty() && value.members().empty();
  }
}

void write_fields(JsonWriter& out, const std::vector<FieldSchema>& fields, bool with_help);

void write_field(JsonWriter& out, const FieldSchema& field, bool with_help) {
  out.begin_object();
  out.key("type").string(to_string(field.type));
  if (with_help) write_text(out, "help", field.help);
  write_strings(out, "values", field.values);
  if (field.type == FieldType::record) {
    write_fields(out, field.fields, with_help);
  } else if (!field.fields.empty()) {
    write_field(out.key("of"), field.of(), with_help);
  }
  if (!default_goes_without_saying(field)) out.key("default").value(field.default_value);
  if (!field.min.is_null()) out.key("min").value(field.min);
  if (!field.max.is_null()) out.key("max").value(field.max);
  write_flag(out, "required", field.required);
  write_text(out, "unless", field.unless);
  if (!field.key_synonyms.empty()) {
    out.key("key_synonyms").begin_object();
    for (const auto& [synonym, stored] : field.key_synonyms) out.key(synonym).string(stored);
    out.end_object();
  }
  write_flag(out, "reset_on_move", field.reset_on_move);
  write_flag(out, "unhashed", field.unhashed);
  write_flag(out, "additive", field.additive);
  out.end_object();
}

void write_fields(JsonWriter& out, const std::vector<FieldSchema>& fields, bool with_help) {
  if (fields.empty()) return;
  out.key("fields").begin_object();
  for (const FieldSchema& field : fields) write_field(out.key(field.name), field, with_help);
  out.end_object();
}

template <class Item, class Write>
void write_section(JsonWriter& out, std::string_view key, const std::vector<Item>& items,
                   Write&& write) {
  if (items.empty()) return;
  out.line(1).key(key).begin_object();
  for (const Item& item : items) {
    out.line(2);
    write(item);
  }
  out.line(1).end_object();
}

void excuse_definition(SourceNotes& notes, const JsonMember& definition) {
  notes.excuse(definition.name);
  // A prototype's instances would have been known by its name.
  const Json name = definition.value["name"];
  if (name.is(JsonKind::string)) notes.excuse(name.string());
}

Pack read_sound_definitions(Json object, SourceNotes* notes) {
  const auto read_section = [&](std::string_view section, const auto& read) {
    tolerate(notes, [&] {
      for (const JsonMember definition : object[section].members()) {
        if (!tolerate(notes, [&] { read(definition); })) excuse_definition(*notes, definition);
      }
    });
  };
  Pack pack;
  read_section("types", [&](const JsonMember& type) {
    if (type.value.string().size() != 1) type.value.reject("a prefix is one letter from a to z");
    pack.types.push_back({std::string(type.name), type.value.string().front()});
  });
  read_section("traits", [&](const JsonMember& trait) {
    pack.traits.push_back(read_schema(trait.name, trait.value));
  });
  read_section("prototypes", [&](const JsonMember& prototype) {
    pack.prototypes.push_back(read_prototype(prototype.name, prototype.value));
  });
  pack.verbs = read_verbs(object, notes);
  pack.rules = read_rules(object, notes);
  return pack;
}

// Takes out the definition whose name stands at `culprit`, and says whether it was there.
template <class Def>
bool skip_definition(std::vector<Def>& defs, std::string Def::*name, Json section, Json culprit,
                     SourceNotes& notes) {
  if (defs.empty()) return false;
  for (const JsonMember definition : section.members()) {
    if (definition.key.offset() != culprit.offset()) continue;
    excuse_definition(notes, definition);
    return std::erase_if(defs, [&](const Def& def) { return def.*name == definition.name; }) != 0;
  }
  return false;
}

}  // namespace

std::vector<std::string> read_strings(Json list) {
  std::vector<std::string> strings;
  for (const Json item : list.items()) strings.emplace_back(item.string());
  return strings;
}

void write_strings(JsonWriter& out, std::string_view key, const std::vector<std::string>& strings) {
  if (strings.empty()) return;
  out.key(key).begin_array();
  for (const std::string& text : strings) out.string(text);
  out.end_array();
}

void write_text(JsonWriter& out, std::string_view key, std::string_view text) {
  if (!text.empty()) out.key(key).string(text);
}

std::string read_label(Json json) {
  if (json.is(JsonKind::integer)) return fmt::format("{}", json.integer());
  return json.is(JsonKind::real) ? fmt::format("{}", json.number()) : std::string(json.text());
}

TraitSchema read_schema(std::string_view name, Json json) {
  json.allow_only(
      {"help", "fields", "requires", "excludes", "index", "open", "single_instance", "protocols"});
  TraitSchema schema{.name = std::string(name),
                     .help = std::string(json["help"].text()),
                     .fields = read_fields(json["fields"], 1),
                     .required_traits = read_strings(json["requires"]),
                     .excluded_traits = read_strings(json["excludes"]),
                     .open = json["open"].flag(),
                     .single_instance = json["single_instance"].flag(),
                     .protocols = read_strings(json["protocols"])};
  if (const Json index = json["index"]; !index.is_null()) {
    index.allow_only({"fields", "within_parent"});
    schema.index = {read_strings(index.required("fields")), index["within_parent"].flag()};
  }
  return schema;
}

void write_schema(JsonWriter& out, const TraitSchema& schema, bool with_help) {
  out.begin_object();
  if (with_help) write_text(out, "help", schema.help);
  write_fields(out, schema.fields, with_help);
  write_strings(out, "requires", schema.required_traits);
  write_strings(out, "excludes", schema.excluded_traits);
  if (schema.index) {
    out.key("index").begin_object();
    write_strings(out, "fields", schema.index->fields);
    write_flag(out, "within_parent", schema.index->within_parent);
    out.end_object();
  }
  write_flag(out, "open", schema.open);
  write_flag(out, "single_instance", schema.single_instance);
  write_strings(out, "protocols", schema.protocols);
  out.end_object();
}

PrototypeDef read_prototype(std::string_view ref, Json json) {
  json.allow_only({"extends", "name", "type", "tags", "traits", "rules"});
  std::vector<Member> traits;
  for (const JsonMember trait : json["traits"].members()) {
    traits.push_back({trait.name, trait.value.value()});
  }
  return {.ref = std::string(ref),
          .extends = std::string(trim(json["extends"].text())),
          .name = std::string(json["name"].text()),
          .type = std::string(json["type"].text()),
          .tags = read_strings(json["tags"]),
          .traits = Value::map(std::move(traits)),
          .rules = read_rules(json)};
}

void write_prototype(JsonWriter& out, const PrototypeDef& def) {
  out.begin_object();
  write_text(out, "extends", def.extends);
  write_text(out, "name", def.name);
  write_text(out, "type", def.type);
  write_strings(out, "tags", def.tags);
  if (!def.traits.members().empty()) out.key("traits").value(def.traits);
  write_rules(out, def.rules);
  out.end_object();
}

PrototypeDef flattened(const Registry& registry, const Prototype& prototype) {
  PrototypeDef def{.ref = prototype.ref, .type = prototype.type};
  if (const Value* name = prototype.find(intrinsic::name)) def.name = name->as_string();
  if (const Value* tags = prototype.find(intrinsic::tags)) {
    for (const Value& tag : tags->items()) def.tags.emplace_back(tag.as_string());
  }
  std::vector<Member> traits;
  for (const Trait key : prototype.traits) {
    const TraitInfo& trait = *registry.info(key);
    std::vector<Member> fields;
    if (const Value* extras = prototype.find(trait.extras)) {
      fields.assign(extras->members().begin(), extras->members().end());
    }
    for (const Field field : trait.fields) {
      const Value* value = prototype.find(field);
      if (value != nullptr) fields.push_back({registry.info(field)->schema->name, *value});
    }
    traits.push_back({trait.full_name, Value::map(std::move(fields))});
  }
  def.traits = Value::map(std::move(traits));
  return def;
}

Pack read_definitions(Json object) { return read_sound_definitions(object, nullptr); }

std::size_t count_definitions(const Pack& pack) noexcept {
  return pack.types.size() + pack.traits.size() + pack.prototypes.size() + pack.verbs.size() +
         pack.rules.size();
}

void write_definitions(JsonWriter& out, const Pack& pack, bool with_help) {
  write_section(out, "types", pack.types, [&](const TypeDef& type) {
    out.key(type.name).string({&type.prefix, 1});
  });
  write_section(out, "traits", pack.traits, [&](const TraitSchema& trait) {
    write_schema(out.key(trait.name), trait, with_help);
  });
  write_section(out, "prototypes", pack.prototypes,
                [&](const PrototypeDef& def) { write_prototype(out.key(def.ref), def); });
  write_verbs(out, pack.verbs);
  write_rules(out, pack.rules);
}

Pack read_pack(Json object) {
  object.allow_only({"$schema", "diorama_pack", "pack", "version", "dependencies", "types",
                     "traits", "prototypes", "verbs", "rules"});
  Pack pack = read_definitions(object);
  pack.name = object.required("pack").string();
  pack.version = read_label(object["version"]);
  pack.dependencies = read_strings(object["dependencies"]);
  for (std::string& needed : pack.dependencies) needed = std::string(trim(needed));
  return pack;
}

void write_pack(JsonWriter& out, const Pack& pack, bool with_help) {
  out.begin_object();
  out.key("pack").string(pack.name);
  write_text(out, "version", pack.version);
  write_strings(out, "dependencies", pack.dependencies);
  write_definitions(out, pack, with_help);
  out.end_object();
}

// A message starts with a trait's name, or quotes the name of a trait, a type or a prototype.
Json definition_in(Json object, std::string_view message) {
  if (const Json part = rule_at_fault(object, message).place) return part;
  Json found = object;
  std::size_t earliest = std::string_view::npos;
  for (const std::string_view section : {"traits", "prototypes", "types"}) {
    if (!object[section].is(JsonKind::object)) continue;
    for (const JsonMember definition : object[section].members()) {
      const std::string_view name = definition.name;
      const bool leads = message.starts_with(name) && message.size() > name.size() &&
                         std::string_view(".: ").find(message[name.size()]) != std::string::npos;
      const std::size_t at = leads ? 0 : message.find(fmt::format("\"{}\"", name));
      if (at >= earliest) continue;
      earliest = at;
      found = definition.key;
    }
  }
  return found;
}

Registry::Ptr must_in(Json object, Result<Registry::Ptr> grown) {
  if (grown) return *std::move(grown);
  return definition_in(object, grown.error().message()).locate([&] { return must(grown); });
}

Registry::Ptr with_definitions(const Registry::Ptr& registry, Json object, SourceNotes* notes) {
  Pack own = read_sound_definitions(object, notes);
  // Each fault costs another try at all the rest.
  constexpr std::size_t kMostFaults = 100;
  for (std::size_t faults = 1; count_definitions(own) > 0; ++faults) {
    if (notes == nullptr) return must_in(object, registry->with(std::move(own)));
    const Result<Registry::Ptr> grown = registry->with(own);
    if (grown) return *grown;
    const Json culprit = definition_in(object, grown.error().message());
    tolerate(notes, [&] { culprit.locate([&] { must(grown); }); });
    const RuleAtFault rule = rule_at_fault(object, grown.error().message());
    if (rule.place) notes->excuse(rule.is_verb ? rule.name : rule.timer);
    const bool skipped =
        (rule.place && skip_rule(own, rule)) ||
        skip_definition(own.types, &TypeDef::name, object["types"], culprit, *notes) ||
        skip_definition(own.traits, &TraitSchema::name, object["traits"], culprit, *notes) ||
        skip_definition(own.prototypes, &PrototypeDef::ref, object["prototypes"], culprit, *notes);
    if (!skipped || faults == kMostFaults) {
      notes->excuse_definitions();
      break;
    }
  }
  return registry;
}

}  // namespace diorama::formats
