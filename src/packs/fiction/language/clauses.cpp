// Reading conditions and effects.

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "diorama/text.hpp"
#include "exits.hpp"
#include "fail.hpp"
#include "node_reader.hpp"
#include "topics.hpp"

namespace diorama::language {
namespace {

Node literal_of(Value::Kind kind, const Value& json, std::string_view what) {
  if (json.kind() != kind) fail(ErrorCode::invalid_value, "this must be {}", what);
  return {Op::literal, json};
}

Node choice_of(Sort sort, const Value& json) {
  const std::span<const std::string_view> all = choices(sort);
  const auto found = std::ranges::find(all, trim(json.as_string()));
  if (found != all.end()) return {Op::literal, found - all.begin()};
  fail(ErrorCode::invalid_value, "this must be one of \"{}\"", fmt::join(all, "\", \""));
}

Node percent_of(const Value& json) {
  const bool is_number = json.kind() == Value::Kind::integer || json.kind() == Value::Kind::real;
  if (!is_number || json.as_float() < 0 || json.as_float() > 100)
    fail(ErrorCode::invalid_value, "a chance is a number from 0 to 100");
  return {Op::literal, json};
}

Node reason_of(const Value& json) {
  if (name_in(json).size() > Verdict::kLongestReason) {
    fail(ErrorCode::invalid_value, "a reason is a code of up to {} bytes; words go under \"say\"",
         Verdict::kLongestReason);
  }
  return {Op::literal, name_in(json)};
}

bool may_be_whole(const Node& number) noexcept {
  return number.op != Op::literal || std::trunc(number.value.as_float()) == number.value.as_float();
}

const Form& form_of(const Value& json, std::span<const Form> forms, std::string_view what) {
  if (json.kind() != Value::Kind::map)
    fail(ErrorCode::invalid_value, "{} is written as an object", what);
  const auto found = std::ranges::find_if(
      forms, [&](const Form& form) { return json.find(form.keyword) != nullptr; });
  if (found != forms.end()) return *found;
  const auto is_part = [&](std::string_view name) {
    return std::ranges::count(inline_members(Sort::subject), name) > 0 ||
           std::ranges::any_of(forms, [&](const Form& form) {
             return std::ranges::count(form.parts, name, &Part::name) > 0;
           });
  };
  for (const Member& member : json.members()) {
    if (is_part(member.name())) continue;
    Suggestions suggestions(member.name());
    for (const Form& form : forms) suggestions.consider(form.keyword);
    if (suggestions.hint().empty()) continue;
    fail(ErrorCode::invalid_value, "\"{}\" means nothing here{}", member.name(),
         suggestions.hint());
  }
  std::string keywords;
  for (const Form& form : forms) keywords.append(keywords.empty() ? "" : ", ").append(form.keyword);
  fail(ErrorCode::invalid_value, "{} needs one of these members: {}", what, keywords);
}

}  // namespace

void NodeReader::reject_at(std::string_view member, std::string_view problem) {
  path_.append(path_.empty() ? "" : "/").append(path_step(member));
  throw Error(ErrorCode::invalid_value, problem);
}

void NodeReader::check_members(const Value& json, const Form& form) {
  if (json.kind() != Value::Kind::map) fail(ErrorCode::invalid_value, "this must be an object");
  std::vector<std::string_view> known;
  for (const Part& part : form.parts) {
    const std::span<const std::string_view> inlined = inline_members(part.sort);
    known.insert(known.end(), inlined.begin(), inlined.end());
    if (inlined.empty()) known.push_back(part.name);
  }
  for (const Member& given : json.members()) {
    if (std::ranges::count(known, given.name()) > 0) continue;
    Suggestions suggestions(given.name());
    for (const std::string_view name : known) suggestions.consider(name);
    reject_at(
        given.name(),
        fmt::format("\"{}\" means nothing {}{}", given.name(),
                    form.keyword.empty() ? "here" : fmt::format("beside \"{}\"", form.keyword),
                    suggestions.hint()));
  }
}

Node NodeReader::condition(const Value& json) { return clause(json, condition_forms(), true); }

Node NodeReader::clause(const Value& json, std::span<const Form> forms, bool is_condition) {
  return tolerate([&] {
    const Place outer = std::exchange(place_, {path_.size(), path_.size(), is_condition});
    Node node = in_form(json, form_of(json, forms, is_condition ? "a condition" : "an effect"));
    check_whole(node);
    place_ = outer;
    if (node.op != Op::all && node.op != Op::any) return node;
    return Node{node.op, {}, std::move(node.parts.front().parts)};
  });
}

Node NodeReader::in_form(const Value& json, const Form& form) {
  check_members(json, form);
  const Allowed outer = allowed;
  Node node{form.op};
  for (const Part& part : form.parts) {
    if (part.required && json.find(part.name) == nullptr)
      fail(ErrorCode::invalid_value, "\"{}\" also needs \"{}\"", form.keyword, part.name);
    node.parts.push_back(member(json, part, node.parts));
    allowed.each |= form.op == Op::for_each;
  }
  allowed = outer;
  return node;
}

// What no one member can show.
void NodeReader::check_whole(const Node& node) {
  const auto require = [](bool holds, std::string_view problem) {
    if (!holds) throw Error(ErrorCode::invalid_value, problem);
  };
  switch (node.op) {
    case Op::chance:
      return require(allowed.chance,
                     "no chance can decide whether an action is allowed, or a story is won; put "
                     "it in an \"if\" among a rule's effects");
    case Op::verb:
    case Op::word:
      return require(allowed.action, "only a rule about an action has a verb or a word");
    case Op::fail:
      return require(allowed.fail, "only an instead rule or a verb can fail");
    case Op::in:
    case Op::directly_in:
      return require(node.parts[0].op != Op::reference || node.parts[1].op != Op::reference ||
                         node.parts[0].value != node.parts[1].value,
                     "an entity cannot be in itself");
    case Op::tag:
    case Op::untag:
    case Op::tagged:
      return require(!node.parts[1].text().empty(), "a tag cannot be empty");
    case Op::award:
      require(!node.parts[0].text().empty(), "an award needs a name");
      return require(may_be_whole(node.parts[1]), "points are a whole number");
    case Op::start_timer: {
      const auto& [timer, owner, after, every] = parts<4>(node);
      const auto may_be_positive = [](const Node& turns) {
        return turns && (turns.op != Op::literal || turns.value.as_float() > 0);
      };
      require(may_be_positive(after) || may_be_positive(every),
              R"(a timer needs "after" or "every", of 1 or more)");
      return require(may_be_whole(after) && may_be_whole(every) && after.value.as_float() >= 0 &&
                         every.value.as_float() >= 0,
                     "turns are a whole number, and not negative");
    }
    case Op::connect: {
      const auto& [way, room, to, door, one_way, back] = parts<6>(node);
      return require(back || one_way.value.as_bool() || fiction::is_standard_direction(way.text()),
                     R"(this direction has no opposite: give "back", or "one_way": true)");
    }
    case Op::above:
    case Op::below:
    case Op::at_least:
    case Op::at_most:
    case Op::add:
    case Op::subtract: {
      const FieldSchema* schema = schema_of(node.parts.front());
      return require(schema == nullptr || schema->type == FieldType::integer ||
                         schema->type == FieldType::real || schema->type == FieldType::json,
                     "this field is not a number");
    }
    default:
      return;
  }
}

Node NodeReader::member(const Value& object, const Part& part, std::span<const Node> earlier) {
  if (part.sort == Sort::target || part.sort == Sort::subject) return subject(object, part.sort);
  const Value* json = object.find(part.name);
  if (json == nullptr) return {};
  return at(part.name, [&] { return of_sort(part.sort, *json, object, earlier); });
}

Node NodeReader::of_sort(Sort sort, const Value& json, const Value& object,
                         std::span<const Node> earlier) {
  using Kind = Mention::Kind;
  const auto some = [&](const auto& read) {
    Node node = list_of(Op::list, json, read);
    if (node.parts.empty()) fail(ErrorCode::invalid_value, "this list cannot be empty");
    return node;
  };
  switch (sort) {
    case Sort::entity:
      return tolerate([&] { return entity(json); });
    case Sort::entities:
      return some([&](const Value& item) { return entity(item); });
    case Sort::value:
      return value_for(earlier.front(), json, object);
    case Sort::number:
      return number(json);
    case Sort::values:
      return list_of(Op::list, json, [&](const Value& item) {
        if (Node meant = pronoun(item.as_string())) return meant;
        return is_expression(item) ? expression(item) : entity(item);
      });
    case Sort::pair:
      if (json.items().size() != 2) fail(ErrorCode::invalid_value, "this must be a list of two");
      return list_of(Op::list, json, [&](const Value& item) {
        Node node = is_expression(item) ? expression(item) : Node();
        if (node.op == Op::variable || node.op == Op::field || node.op == Op::holder_of)
          return node;
        fail(ErrorCode::invalid_value, R"(this must be a variable, a field or a "holder_of")");
      });
    case Sort::condition:
      return condition(json);
    case Sort::conditions:
      return list_of(Op::all, json, [&](const Value& item) { return condition(item); });
    case Sort::effects:
      return list_of(Op::list, json,
                     [&](const Value& item) { return clause(item, effect_forms(), false); });
    case Sort::selection:
      return in_form(json, selection_form());
    case Sort::flag:
      return literal_of(Value::Kind::boolean, json, "true or false");
    case Sort::text:
      return literal_of(Value::Kind::string, json, "text");
    case Sort::texts:
      return some([&](const Value& item) { return Node{Op::literal, name_in(item)}; });
    case Sort::trait:
      return trait(json);
    case Sort::fields:
      return fields(earlier.back().trait, json, object);
    case Sort::direction:
      return {Op::literal, fiction::stored_direction(name_in(json))};
    case Sort::prototype:
      return name(Op::literal, Kind::prototype, json);
    case Sort::verb:
      return name(Op::literal, Kind::verb, json);
    case Sort::verbs:
      return some([&](const Value& item) { return name(Op::literal, Kind::verb, item); });
    case Sort::words:
      return some([&](const Value& item) {
        Node word = name(Op::literal, Kind::word, item);
        word.parts = {{Op::literal, fiction::stored_direction(word.value)},
                      {Op::literal, fiction::stored_topic(word.text())}};
        return word;
      });
    case Sort::timer:
      return name(Op::literal, Kind::timer, json);
    case Sort::reason:
      return reason_of(json);
    case Sort::percent:
      return percent_of(json);
    default:
      return choice_of(sort, json);
  }
}

}  // namespace diorama::language
