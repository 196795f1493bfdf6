#include "rule_schema.hpp"

#include "diorama/fiction/map.hpp"
#include "diorama/json.hpp"
#include "fail.hpp"
#include "fiction/language/grammar.hpp"

namespace diorama::scaffold {
namespace {

using language::Form;
using language::Sort;

// Values that are worked out, for which the grammar has no forms.
constexpr std::string_view kExpressions = R"json({
"expression": {"type": "object", "additionalProperties": false,
  "if": {"required": ["entity"]}, "then": {"maxProperties": 3},
  "else": {"minProperties": 1, "maxProperties": 1},
  "dependencies": {"entity": ["trait", "field"], "trait": ["entity"], "field": ["entity"]},
  "properties": {
    "variable": {"type": "string", "description": "A variable that is declared under state."},
    "entity": {"$ref": "#/definitions/entity_value"},
    "trait": {"type": "string"},
    "field": {"type": "string", "description": "A field of that trait, or a path into one."},
    "score": {"const": true, "description": "The score."},
    "count": {"$ref": "#/definitions/selection"},
    "room_of": {"$ref": "#/definitions/entity_value"},
    "holder_of": {"$ref": "#/definitions/entity_value"},
    "$entity": {"$ref": "#/definitions/reference"}}},
"subject": {
  "dependencies": {"entity": ["trait", "field"], "trait": ["entity"], "field": ["entity"]},
  "oneOf": [{"required": ["variable"]}, {"required": ["entity"]}, {"required": ["score"]},
            {"required": ["count"]}]}
})json";

Value pointer_to(std::string_view definition) {
  return Value::map({{"$ref", fmt::format("#/definitions/{}", definition)}});
}

Value typed(Value type) { return Value::map({{"type", std::move(type)}}); }

Value needing(std::string_view member) { return Value::map({{"required", Value::list({member})}}); }

Value list_of_texts(std::span<const std::string_view> texts) {
  return Value::list({texts.begin(), texts.end()});
}

// Unlike `anyOf`, this lets a validator say what is wrong inside the one that was meant.
Value depending_on(Value test, Value then, Value otherwise) {
  return Value::map(
      {{"if", std::move(test)}, {"then", std::move(then)}, {"else", std::move(otherwise)}});
}

Value one_or_list(const Value& item, int least = 0) {
  const Value list = Value::map({{"items", item}});
  return depending_on(typed("array"), least > 0 ? list.with("minItems", least) : list, item);
}

Value or_expression(Value plain) {
  return depending_on(typed("object"), pointer_to("expression"), std::move(plain));
}

Value entity_value_rule() {
  std::vector<Value> spellings;
  for (const language::Pronoun& pronoun : language::pronouns()) {
    if (pronoun.op != language::Op::given_word) spellings.emplace_back(pronoun.spelling);
  }
  return or_expression(typed(Value::list({"string", "null"})))
      .with("description", "An entity's key or name, or a pronoun.")
      .with("examples", Value::list(std::move(spellings)));
}

Value sort_rule(Sort sort) {
  switch (sort) {
    case Sort::entity:
      return pointer_to("entity_value");
    case Sort::entities:
      return one_or_list(pointer_to("entity_value"), 1);
    case Sort::values:
      return one_or_list(pointer_to("entity_value"));
    case Sort::value:
      // Any JSON will do. The first is there for an editor to offer.
      return Value::map({{"anyOf", Value::list({pointer_to("expression"), Value::map()})}});
    case Sort::number:
      return or_expression(typed("number"));
    case Sort::target:
    case Sort::subject:
      return pointer_to("subject");
    case Sort::pair:
      return typed("array")
          .with("items", pointer_to("expression"))
          .with("minItems", 2)
          .with("maxItems", 2);
    case Sort::condition:
      return pointer_to("condition");
    case Sort::conditions:
      return one_or_list(pointer_to("condition"));
    case Sort::effects:
      return one_or_list(pointer_to("effect"));
    case Sort::selection:
      return pointer_to("selection");
    case Sort::flag:
      return typed("boolean");
    case Sort::text:
    case Sort::trait:
    case Sort::prototype:
    case Sort::verb:
    case Sort::timer:
      return typed("string");
    case Sort::texts:
    case Sort::verbs:
    case Sort::words:
      return one_or_list(typed("string"), 1);
    case Sort::fields:
      return typed("object");
    case Sort::direction:
      return typed("string").with("examples", list_of_texts(standard_directions()));
    case Sort::reason:
      return typed("string").with("maxLength", Verdict::kLongestReason);
    case Sort::percent:
      return typed("number").with("minimum", 0).with("maximum", 100);
    case Sort::outcome:
    case Sort::need:
    case Sort::timing:
      break;
  }
  return Value::map({{"enum", list_of_texts(choices(sort))}});
}

class RuleSchema {
 public:
  [[nodiscard]] std::vector<Member> definitions() const {
    std::vector<Member> all(expressions_.members().begin(), expressions_.members().end());
    all.push_back({"entity_value", entity_value_rule()});
    all.push_back({"selection", form_rule(language::selection_form())});
    all.push_back({"condition", clause_rule(language::condition_forms())});
    all.push_back({"effect", clause_rule(language::effect_forms())});
    all.push_back({"rule", whole_rule()});
    all.push_back({"verb", depending_on(typed("boolean"), Value::map({{"const", false}}),
                                        form_rule(language::verb_form()))});
    return all;
  }

 private:
  [[nodiscard]] Value form_rule(const Form& form) const {
    Value rule = typed("object").with("description", form.help).with("additionalProperties", false);
    std::vector<Member> members;
    for (const language::Part& part : form.parts) {
      if (part.required) rule = rule.with("required", rule["required"].appended(part.name));
      if (part.name.empty()) {
        rule = rule.with("allOf", Value::list({sort_rule(part.sort)}));
      } else {
        members.push_back({part.name, sort_rule(part.sort)});
      }
      for (const std::string_view name : inline_members(part.sort))
        members.push_back({name, expressions_["expression"]["properties"][name]});
    }
    return rule.with("properties", Value::map(std::move(members)));
  }

  // Its keyword picks the form. All members are listed outside the forms too, so that an editor
  // offers them, and a misspelt keyword is named.
  [[nodiscard]] Value clause_rule(std::span<const Form> forms) const {
    std::vector<Member> members;
    std::vector<Value> keywords;
    std::vector<Value> cases;
    for (const Form& form : forms) {
      const Value rule = form_rule(form);
      for (const Member& member : rule["properties"].members())
        members.push_back({member.key, Value::map()});
      keywords.push_back(needing(form.keyword));
      cases.push_back(Value::map({{"if", keywords.back()}, {"then", rule}}));
    }
    for (const Form& form : forms)
      members.push_back({form.keyword, Value::map({{"description", form.help}})});
    return typed("object")
        .with("properties", Value::map(std::move(members)))
        .with("additionalProperties", false)
        .with("anyOf", Value::list(std::move(keywords)))
        .with("allOf", Value::list(std::move(cases)));
  }

  [[nodiscard]] Value whole_rule() const {
    const Value rule = form_rule(language::rule_form());
    Value members = rule["properties"];
    for (const language::Part& part : language::rule_form().parts) {
      if (part.sort != Sort::verbs) continue;
      members = members.with(
          part.name,
          depending_on(typed("boolean"), Value::map({{"const", true}}), sort_rule(part.sort)));
    }
    std::vector<Value> triggers;
    for (int stage = 0; stage <= static_cast<int>(Stage::timer); ++stage)
      triggers.push_back(needing(to_string(static_cast<Stage>(stage))));
    return rule.with("properties", members).with("anyOf", Value::list(std::move(triggers)));
  }

  Value expressions_ = must(parse_json(kExpressions));
};

}  // namespace

std::vector<Member> rule_definitions() { return RuleSchema().definitions(); }

}  // namespace diorama::scaffold
