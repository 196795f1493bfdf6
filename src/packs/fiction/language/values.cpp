// Reading what stands for an entity or another value.

#include <algorithm>

#include "diorama/text.hpp"
#include "fail.hpp"
#include "node_reader.hpp"

namespace diorama::language {
namespace {

constexpr std::array<std::string_view, 6> kExpressionKeywords{"variable", "room_of", "holder_of",
                                                              "$entity",  "score",   "count"};

std::string expression_hint(const Value& json) {
  if (json.members().size() != 1) return {};
  Suggestions suggestions(json.members().front().name());
  for (const std::string_view keyword : kExpressionKeywords) suggestions.consider(keyword);
  return suggestions.hint();
}

// As in a source, a real key `$entity` is written `$$entity`.
std::string_view unescaped(std::string_view key) {
  const std::size_t signs = key.find_first_not_of('$');
  return signs > 1 && signs != std::string_view::npos && key.substr(signs) == "entity"
             ? key.substr(1)
             : key;
}

const FieldSchema* schema_within(const FieldSchema* whole, std::string_view step) {
  if (whole == nullptr || whole->type == FieldType::json) return nullptr;
  if (whole->type == FieldType::list || whole->type == FieldType::map) return &whole->of();
  return whole->field(step);
}

bool may_be(const FieldSchema* schema, std::initializer_list<FieldType> types) {
  return schema == nullptr || schema->type == FieldType::json ||
         std::ranges::count(types, schema->type) > 0;
}

// Null inside a `json` field. Throws if there is no such part.
const FieldSchema* schema_along(const FieldSchema& field, std::string_view path) {
  const FieldSchema* schema = &field;
  for (std::size_t slash = path.find('/'); slash != std::string_view::npos;
       slash = path.find('/')) {
    if (schema == nullptr || schema->type == FieldType::json) return nullptr;
    path.remove_prefix(slash + 1);
    const std::string_view step = path.substr(0, path.find('/'));
    const FieldSchema* inner = schema_within(schema, step);
    if (inner == nullptr) {
      Suggestions suggestions(step);
      for (const FieldSchema& part : schema->fields) suggestions.consider(part.name);
      fail(ErrorCode::unknown_field, "\"{}\" has no part \"{}\"{}", field.name, step,
           suggestions.hint());
    }
    schema = inner;
  }
  return schema;
}

// Those after the field's name.
Value stored_steps(const FieldSchema& field, std::string_view path) {
  std::vector<Value> steps;
  const FieldSchema* schema = &field;
  for (std::size_t slash = path.find('/'); slash != std::string_view::npos;
       slash = path.find('/')) {
    path.remove_prefix(slash + 1);
    std::string step(path.substr(0, path.find('/')));
    for (std::size_t at = step.find('~'); at != std::string::npos; at = step.find('~', at + 1))
      step.replace(at, 2, step.substr(at, 2) == "~1" ? "/" : "~");
    steps.emplace_back(
        schema != nullptr && schema->type == FieldType::map ? schema->stored_key(step) : step);
    schema = schema_within(schema, step);
  }
  return Value::list(std::move(steps));
}

}  // namespace

bool is_expression(const Value& json) {
  if (json.members().size() == 3) {
    return json.find("entity") != nullptr && json.find("trait") != nullptr &&
           json.find("field") != nullptr;
  }
  if (json.members().size() != 1) return false;
  const auto& [key, value] = json.members().front();
  if (key.as_string() == "score") return value.as_bool();
  if (key.as_string() == "count") return value.kind() == Value::Kind::map;
  return std::ranges::count(kExpressionKeywords, key.as_string()) > 0;
}

std::string_view name_in(const Value& json) {
  const std::string_view text = trim(json.as_string());
  if (text.empty()) fail(ErrorCode::invalid_value, "this must be a name, in quotes");
  return text;
}

Mention& NodeReader::mention(Mention::Kind kind, Value text) {
  return notes_.mentions.emplace_back(
      Mention{kind, path_, std::move(text), {}, {}, place_.clause, place_.in_condition});
}

Node NodeReader::name(Op op, Mention::Kind kind, const Value& json) {
  const Value text = name_in(json);
  // An entity's own name may have spaces at its ends.
  return {op, mention(kind, kind == Mention::Kind::entity ? json : text).text};
}

Node NodeReader::pronoun(std::string_view text) const {
  const auto found = std::ranges::find(pronouns(), trim(text), &Pronoun::spelling);
  if (found == pronouns().end()) return {};
  const Op op = found->op;
  const auto require = [&](bool is_allowed, std::string_view where) {
    if (!is_allowed) fail(ErrorCode::invalid_value, "{} has a meaning only {}", text, where);
  };
  if (op == Op::thing || op == Op::other || op == Op::given_word)
    require(allowed.action, "in a rule about an action");
  if (op == Op::self) require(allowed.self, "in a prototype's rule, or a timer's");
  if (op == Op::each) require(allowed.each, "inside \"for_each\"");
  return {op, found->spelling};
}

Node NodeReader::entity(const Value& json) {
  if (json.is_null()) return {Op::literal};
  Node node = json.kind() == Value::Kind::string ? pronoun(json.as_string())
              : is_expression(json)              ? expression(json)
                                                 : Node{Op::literal};
  if (!node) return name(Op::reference, Mention::Kind::entity, json);
  if (node.op == Op::literal || node.op == Op::given_word || node.op == Op::score ||
      node.op == Op::count || !may_be(schema_of(node), {FieldType::entity})) {
    fail(ErrorCode::invalid_value, "this must stand for an entity{}", expression_hint(json));
  }
  return node;
}

Node NodeReader::number(const Value& json) {
  if (json.kind() == Value::Kind::integer || json.kind() == Value::Kind::real)
    return {Op::literal, json};
  Node node = is_expression(json) ? expression(json) : Node();
  if (node.op == Op::variable || node.op == Op::score || node.op == Op::count ||
      (node.op == Op::field && may_be(schema_of(node), {FieldType::integer, FieldType::real}))) {
    return node;
  }
  fail(ErrorCode::invalid_value, "this must stand for a number{}", expression_hint(json));
}

Node NodeReader::value(const Value& json, const FieldSchema* schema) {
  if (schema != nullptr && schema->type == FieldType::entity) return entity(json);
  if (is_expression(json)) return expression(json);
  if (json.kind() == Value::Kind::list || json.kind() == Value::Kind::map)
    return container(json, schema);
  if (Node meant = pronoun(json.as_string())) return meant;
  if (schema != nullptr && schema->type == FieldType::proto && !json.is_null())
    return name(Op::literal, Mention::Kind::prototype, json);
  return {Op::literal, json};
}

Node NodeReader::container(const Value& json, const FieldSchema* schema) {
  if (const std::string hint = expression_hint(json);
      !hint.empty() && !allowed.any_map && may_be(schema, {})) {
    fail(ErrorCode::invalid_value, "this is no value that a rule can work out{}", hint);
  }
  if (json.kind() == Value::Kind::list) {
    return list_of(Op::list, json,
                   [&](const Value& item) { return value(item, schema_within(schema, "")); });
  }
  Node map{Op::map};
  std::vector<Value> keys;
  for (const Member& entry : json.members()) {
    keys.emplace_back(unescaped(entry.name()));
    map.parts.push_back(
        at(entry.name(), [&] { return value(entry.value, schema_within(schema, entry.name())); }));
  }
  map.value = Value::list(std::move(keys));
  return map;
}

Node NodeReader::value_for(const Node& subject, const Value& json, const Value& object) {
  if (subject.op == Op::score || subject.op == Op::count) return number(json);
  Node node = value(json, schema_of(subject));
  if (subject.op != Op::field || is_expression(json)) return node;
  // Only what names no entity and reads nothing can be validated before play.
  bool is_plain = true;
  for_each_node(node, [&](const Node& part) {
    is_plain &= part.op == Op::literal || part.op == Op::list || part.op == Op::map;
  });
  Mention& literal = mention(Mention::Kind::literal, is_plain ? json : Value());
  literal.trait = name_in(object["trait"]);
  literal.field = name_in(object["field"]);
  return node;
}

Node NodeReader::fields(Trait trait, const Value& json, const Value& object) {
  if (json.kind() != Value::Kind::map)
    fail(ErrorCode::invalid_value, "this must be an object of fields");
  mention(Mention::Kind::literal, {}).trait = name_in(object["attach"]);
  const TraitInfo& info = *registry_.info(trait);
  Node map{Op::map};
  std::vector<Value> keys;
  for (const Member& entry : json.members()) {
    keys.push_back(entry.key);
    map.parts.push_back(at(entry.name(), [&] {
      if (info.extras && info.schema->field(entry.name()) == nullptr)
        return value(entry.value, nullptr);
      const Node subject{.op = Op::field,
                         .field = must(registry_.field(info.full_name, entry.name()))};
      return value_for(subject, entry.value,
                       Value::map().with("trait", object["attach"]).with("field", entry.key));
    }));
  }
  map.value = Value::list(std::move(keys));
  return map;
}

Node NodeReader::expression(const Value& json) {
  if (json.members().size() == 3) return field(json);
  const std::string_view keyword = json.members().front().name();
  const Value& inner = json.members().front().value;
  return at(keyword, [&]() -> Node {
    if (keyword == "variable") return name(Op::variable, Mention::Kind::variable, inner);
    if (keyword == "$entity") return name(Op::reference, Mention::Kind::entity, inner);
    if (keyword == "score") return {Op::score};
    if (keyword == "count") return {Op::count, {}, {in_form(inner, selection_form())}};
    return {keyword == "room_of" ? Op::room_of : Op::holder_of, {}, {entity(inner)}};
  });
}

Node NodeReader::subject(const Value& object, Sort sort) {
  std::vector<Member> members;
  for (const std::string_view name : inline_members(sort)) {
    if (const Value* given = object.find(name)) members.push_back({name, *given});
  }
  const Value json = Value::map(std::move(members));
  if (is_expression(json)) return expression(json);
  fail(ErrorCode::invalid_value,
       R"(this needs a "variable"; or an "entity", a "trait" and a "field"{})",
       sort == Sort::subject ? R"(; or "score": true; or a "count")" : "");
}

Node NodeReader::field(const Value& object) {
  Node node{Op::field,
            {},
            {tolerate([&] { return at("entity", [&] { return entity(object["entity"]); }); })}};
  node.trait = at("trait", [&] { return trait(object["trait"]); }).trait;
  node.field = at("field", [&] {
    const std::string_view path = name_in(object["field"]);
    const std::string_view first = path.substr(0, path.find('/'));
    mention(Mention::Kind::field, path).trait = name_in(object["trait"]);
    const Field key = must(registry_.field(registry_.info(node.trait)->full_name, first));
    (void)schema_along(*registry_.info(key)->schema, path);
    if (first == path) return key;
    node.value = path;
    node.parts.push_back({Op::literal, stored_steps(*registry_.info(key)->schema, path)});
    return key;
  });
  return node;
}

// A pack's rule keeps its meaning when a story takes the bare name of a trait.
Node NodeReader::trait(const Value& json) {
  Node node = name(Op::literal, Mention::Kind::trait, json);
  node.trait = must(registry_.trait(node.text()));
  if (pack_.empty() || !registry_.info(node.trait)->pack.empty()) return node;
  for (const TraitInfo& info : registry_.traits()) {
    if (!info.pack.empty() && info.schema->name == node.text()) node.trait = info.key;
  }
  return node;
}

const FieldSchema* NodeReader::schema_of(const Node& subject) const {
  if (subject.op != Op::field) return nullptr;
  return schema_along(*registry_.info(subject.field)->schema, subject.text());
}

}  // namespace diorama::language
