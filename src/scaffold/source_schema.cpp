#include "diorama/source_schema.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "catalog/catalog.hpp"
#include "diorama/json.hpp"
#include "fail.hpp"
#include "json/writer.hpp"
#include "rule_schema.hpp"
#include "source_outline.hpp"

namespace diorama {
namespace {

template <class Strings>
Value text_list(const Strings& strings) {
  return Value::list(std::vector<Value>(strings.begin(), strings.end()));
}

Value of_type(const char* type) { return Value::map({{"type", type}}); }
Value or_null(const char* type) { return Value::map({{"type", Value::list({type, "null"})}}); }

Value with_help(const Value& schema, const std::string& help) {
  return help.empty() ? schema : schema.with("description", help);
}

Value bounded(Value schema, const FieldSchema& field, const char* least, const char* most) {
  if (!field.min.is_null()) schema = schema.with(least, field.min);
  return field.max.is_null() ? schema : schema.with(most, field.max);
}

Value field_rule(const FieldSchema& field);

Value field_rules(const std::vector<FieldSchema>& fields) {
  std::vector<Member> rules;
  rules.reserve(fields.size());
  for (const FieldSchema& field : fields) rules.push_back({field.name, field_rule(field)});
  return Value::map(std::move(rules));
}

Value any_of(const std::vector<Value>& rules) {
  if (rules.size() == 1) return rules.front();
  return Value::map({{"anyOf", Value::list(rules)}});
}

Value record_rule(const FieldSchema& record) {
  const auto has = [](const std::string& name) {
    return Value::map({{"required", Value::list({name})}});
  };
  std::vector<Value> needs;
  for (const FieldSchema& field : record.fields) {
    if (!field.required) continue;
    std::vector<Value> either{has(field.name)};
    if (!field.unless.empty()) either.push_back(has(field.unless));
    needs.push_back(any_of(either));
  }
  const Value rule = of_type("object")
                         .with("properties", field_rules(record.fields))
                         .with("additionalProperties", false);
  return needs.empty() ? rule : rule.with("allOf", Value::list(std::move(needs)));
}

Value item_rule(const FieldSchema& item) {
  const Value rule = field_rule(item);
  return item.type == FieldType::entity ? rule.with("type", "string") : rule;
}

// The usual keys are listed so that an editor offers them.
Value map_rule(const FieldSchema& map) {
  const Value item = item_rule(map.of());
  std::vector<Member> usual;
  usual.reserve(map.key_synonyms.size());
  for (const auto& synonym : map.key_synonyms) usual.push_back({synonym.second, item});
  const Value rule = of_type("object").with("additionalProperties", item);
  return usual.empty() ? rule : rule.with("properties", Value::map(std::move(usual)));
}

Value type_rule(const FieldSchema& field) {
  switch (field.type) {
    case FieldType::boolean:
      return of_type("boolean");
    case FieldType::integer:
      return bounded(of_type("integer"), field, "minimum", "maximum");
    case FieldType::real:
      return bounded(of_type("number"), field, "minimum", "maximum");
    case FieldType::string:
      return bounded(of_type("string"), field, "minLength", "maxLength");
    case FieldType::enumeration:
      return Value::map({{"enum", text_list(field.values)}});
    case FieldType::entity:
    case FieldType::proto:
      return or_null("string");
    case FieldType::list:
      return bounded(of_type("array").with("items", item_rule(field.of())), field, "minItems",
                     "maxItems");
    case FieldType::map:
      return bounded(map_rule(field), field, "minProperties", "maxProperties");
    case FieldType::record:
      return record_rule(field);
    default:
      return Value::map();
  }
}

Value field_rule(const FieldSchema& field) {
  const Value rule = with_help(type_rule(field), field.help);
  const bool worth_offering = !field.default_value.is_null() && field.type != FieldType::record;
  return worth_offering ? rule.with("default", field.default_value) : rule;
}

// No field is required here, since a prototype may state it. Null takes a prototype's trait away.
Value trait_rule(const TraitSchema& trait) {
  return with_help(or_null("object")
                       .with("properties", field_rules(trait.fields))
                       .with("additionalProperties", trait.open),
                   trait.help);
}

// Objects that hold others are spread over lines.
void write_indented(JsonWriter& out, const Value& value, std::size_t depth) {
  const auto is_map = [](const Member& member) { return member.value.kind() == Value::Kind::map; };
  if (std::ranges::none_of(value.members(), is_map)) return out.value(value);
  out.begin_object();
  for (const Member& member : value.members()) {
    write_indented(out.line(depth + 1).key(member.name()), member.value, depth + 1);
  }
  out.line(depth).end_object();
}

class SchemaBuilder {
 public:
  /// `story` may be null.
  explicit SchemaBuilder(const Registry* story) : story_(story) {
    if (story != nullptr) add(*story);
    for (const std::string_view pack : catalog::built_in_packs()) {
      add(*catalog::add_pack(must(Registry::core()), pack, {}));
    }
  }

  [[nodiscard]] std::string text() const {
    const Value outline = must(parse_json(scaffold::kSourceOutline));
    std::vector<Member> definitions = trait_rules_;
    for (const Member& fixed : outline["definitions"].members()) definitions.push_back(fixed);
    for (const Member& stated : scaffold::rule_definitions()) definitions.push_back(stated);
    definitions.push_back({"traits", traits_rule()});
    definitions.push_back({"type", of_type("string").with("examples", text_list(types_))});
    definitions.push_back({"field_type", field_type_rule()});
    JsonWriter out(JsonWriter::Style::spaced);
    write_indented(out, outline.with("definitions", Value::map(std::move(definitions))), 0);
    return std::move(out).take() + '\n';
  }

 private:
  void add(const Registry& registry) {
    for (const auto& pack : registry.packs()) {
      for (const TypeDef& type : pack->types) types_.insert(type.name);
    }
    for (const TraitInfo& trait : registry.traits().subspan(1)) {
      if (meanings_.contains(trait.full_name)) continue;
      // Numbered, since a trait's name may need escapes in a pointer.
      const std::string label = fmt::format("trait_{}", trait_rules_.size());
      trait_rules_.push_back({label, trait_rule(*trait.schema)});
      const Value pointer = Value::map({{"$ref", "#/definitions/" + label}});
      meanings_[trait.full_name].push_back(pointer);
      if (!trait.pack.empty() && has_bare_name(trait))
        meanings_[trait.schema->name].push_back(pointer);
    }
  }

  // In a given story a bare name has one meaning. Otherwise it has one for each pack that uses it.
  [[nodiscard]] bool has_bare_name(const TraitInfo& trait) const {
    const Trait meant = story_ != nullptr ? story_->find_trait(trait.schema->name) : Trait{};
    return !meant || story_->info(meant)->full_name == trait.full_name;
  }

  [[nodiscard]] Value traits_rule() const {
    std::vector<Member> known;
    known.reserve(meanings_.size());
    for (const auto& [name, rules] : meanings_) {
      known.push_back({name, any_of(rules)});
    }
    return of_type("object")
        .with("properties", Value::map(std::move(known)))
        .with("additionalProperties", story_ != nullptr ? Value(false) : or_null("object"));
  }

  static Value field_type_rule() {
    std::vector<Value> words;
    for (int type = 0; type <= static_cast<int>(FieldType::proto); ++type) {
      words.emplace_back(to_string(static_cast<FieldType>(type)));
    }
    return Value::map({{"enum", Value::list(std::move(words))}});
  }

  const Registry* story_;
  std::vector<Member> trait_rules_;
  /// For each name that a source may use, pointers to the rules of the traits that it may mean.
  std::map<std::string, std::vector<Value>> meanings_;
  std::set<std::string> types_;
};

}  // namespace

Result<std::string> source_schema() {
  return guarded([] { return SchemaBuilder(nullptr).text(); });
}

Result<std::string> source_schema(const Registry& story) {
  return guarded([&] { return SchemaBuilder(&story).text(); });
}

}  // namespace diorama
