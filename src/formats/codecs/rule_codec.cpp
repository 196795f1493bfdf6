#include "formats/rule_codec.hpp"

#include <algorithm>
#include <unordered_set>

#include "diorama/change.hpp"
#include "formats/source_notes.hpp"
#include "rule_labels.hpp"

namespace diorama::formats {
namespace {

// What follows a label in a message, as far as the path goes. Null if it is another's label.
Json place_after(Json definition, std::string_view label, std::string_view message) {
  if (!message.starts_with(label)) return {};
  message.remove_prefix(label.size());
  if (message.starts_with(": ")) return definition;
  if (!message.starts_with(kAtPath)) return {};
  message.remove_prefix(kAtPath.size());
  return follow_path(definition, message.substr(0, message.find(": ")));
}

RuleAtFault among_rules(Json owner, std::string_view pack, std::string_view prototype,
                        std::string_view message) {
  for (const JsonItem& rule : items_of(owner["rules"])) {
    if (!rule.value["id"].is(JsonKind::string)) continue;
    const std::string_view id = rule.value["id"].string();
    const Json place = place_after(rule.value, rule_label("rule", id, pack, prototype), message);
    if (!place) continue;
    const Json timer = rule.value["timer"];
    return {place, false, id, prototype, timer.is(JsonKind::string) ? timer.string() : ""};
  }
  return {};
}

}  // namespace

std::vector<RuleDef> read_verbs(Json object, SourceNotes* notes) {
  std::vector<RuleDef> verbs;
  tolerate(notes, [&] {
    for (const JsonMember verb : object["verbs"].members()) {
      tolerate(notes, [&] { verbs.push_back({std::string(verb.name), verb.value.value()}); });
    }
  });
  return verbs;
}

std::vector<RuleDef> read_rules(Json object, SourceNotes* notes) {
  std::vector<RuleDef> rules;
  std::unordered_set<std::string_view> ids;
  const auto read = [&](Json rule) {
    (void)rule.members();
    const Json id = rule.required("id");
    if (id.string().empty()) id.reject("a rule's id cannot be empty");
    if (!ids.insert(id.string()).second) {
      id.reject(ErrorCode::conflict, fmt::format("two rules have the id \"{}\"", id.string()));
    }
    rules.push_back({std::string(id.string()), rule.value().without("id")});
  };
  tolerate(notes, [&] {
    for (const Json rule : object["rules"].items()) tolerate(notes, [&] { read(rule); });
  });
  return rules;
}

void write_verbs(JsonWriter& out, const std::vector<RuleDef>& verbs) {
  if (verbs.empty()) return;
  out.line(1).key("verbs").begin_object();
  for (const RuleDef& verb : verbs) out.line(2).key(verb.name).value(verb.body);
  out.line(1).end_object();
}

void write_rules(JsonWriter& out, const std::vector<RuleDef>& rules) {
  if (rules.empty()) return;
  out.line(1).key("rules").begin_array();
  for (const RuleDef& rule : rules) {
    out.line(2).begin_object();
    out.key("id").string(rule.name);
    for (const Member& part : rule.body.members()) out.key(part.name()).value(part.value);
    out.end_object();
  }
  out.line(1).end_array();
}

RuleAtFault rule_at_fault(Json object, std::string_view message) {
  const std::string_view pack = object["pack"].is(JsonKind::string) ? object["pack"].string() : "";
  for (const JsonItem& verb : items_of(object["verbs"])) {
    const Json place = place_after(verb.value, rule_label("verb", verb.name, pack, ""), message);
    if (place) return {place, true, verb.name};
  }
  if (RuleAtFault own = among_rules(object, pack, "", message); own.place) return own;
  for (const JsonItem& prototype : items_of(object["prototypes"])) {
    RuleAtFault fault = among_rules(prototype.value, pack, prototype.name, message);
    if (fault.place) return fault;
  }
  return {};
}

bool skip_rule(Pack& pack, const RuleAtFault& fault) {
  std::vector<RuleDef>* defs = fault.is_verb ? &pack.verbs : &pack.rules;
  if (!fault.prototype.empty()) {
    const auto owner = std::ranges::find(pack.prototypes, fault.prototype, &PrototypeDef::ref);
    if (owner == pack.prototypes.end()) return false;
    defs = &owner->rules;
  }
  return std::erase_if(*defs, [&](const RuleDef& def) { return def.name == fault.name; }) != 0;
}

Json follow_path(Json from, std::string_view path) {
  while (!path.empty()) {
    const std::string_view step = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(path.size(), step.size() + 1));
    std::size_t position = 0;
    const std::vector<JsonItem> items = items_of(from);
    const auto next = std::ranges::find_if(items, [&](const JsonItem& item) {
      return step == (from.is(JsonKind::array) ? std::to_string(position++) : path_step(item.name));
    });
    if (next == items.end()) break;
    from = next->value;
  }
  return from;
}

}  // namespace diorama::formats
