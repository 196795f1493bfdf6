#include "goal_warnings.hpp"

#include <algorithm>

#include "accepted.hpp"
#include "check/wording.hpp"
#include "diorama/fiction/rules.hpp"
#include "diorama/systems.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "fiction/goal.hpp"
#include "fiction/stated_rules.hpp"
#include "rule_mistakes.hpp"
#include "warnings.hpp"

namespace diorama::checking {
namespace {

class GoalCheck {
 public:
  GoalCheck(const WorldModel& world, const formats::SourceNotes& notes, const JsonDocument* json,
            std::vector<Finding>& findings)
      : world_(world),
        notes_(notes),
        json_(json),
        root_(json != nullptr ? json->root() : Json()),
        findings_(findings) {}

  void run() {
    const Result<bool> hosted = guarded([&] { return fiction::needs_host_rules(world_); });
    if (!accepted(hosted)) {
      add(root_["host_rules"], {.code = "bad_host_rules",
                                .message = std::string(hosted.error().message()),
                                .fix = "write true or false, without quotes"});
    }
    // Code that cannot be seen may set any variable, and attach any trait.
    const bool all_seen = !has_unseen_code(world_);
    const std::span<const Value> conditions = world_.story().declarations["goal"].items();
    if (conditions.empty()) {
      const auto goal = guarded([&] { return fiction::goal_of(world_); });
      if (accepted(goal)) return;
      Finding finding = untestable(goal.error());
      finding.fix = R"(list what wins the story, or take "goal" out)";
      return add(root_["goal"], std::move(finding));
    }
    list_variables();
    const std::vector<JsonItem> stated = items_of(root_["goal"]);
    for (std::size_t i = 0; i < conditions.size(); ++i)
      examine(conditions[i], i < stated.size() ? stated[i].value : Json(), all_seen);
  }

 private:
  static constexpr std::string_view kOutOfReach = "goal_out_of_reach";

  void list_variables() {
    variables_ = must(world_.variables());
    for (const Value& name : world_.lasting_variables()) variables_.push_back(name.as_string());
    // One that is written as null is not set, but is declared.
    for (const JsonItem& stated : items_of(root_["state"])) variables_.push_back(stated.name);
    std::ranges::sort(variables_);
  }

  void add(Json place, Finding finding) {
    finding.severity = Severity::warning;
    if (place) finding.position = json_->position(place.offset());
    findings_.push_back(std::move(finding));
  }

  [[nodiscard]] Finding untestable(const Error& error) const {
    Finding finding = error_finding(error, &world_, {});
    finding.code = "bad_goal";
    finding.message.insert(0, "the goal cannot be tested: ");
    return finding;
  }

  void examine(const Value& declared, Json place, bool all_seen) {
    const auto condition = guarded([&] { return fiction::read_condition(world_, declared); });
    const bool sound = notes_.problems.empty();
    if (!accepted(condition)) {
      const ErrorCode code = condition.error().code();
      // A faulty source keeps all its entities, but may have lost the definition that is meant.
      if (sound || code == ErrorCode::not_found || code == ErrorCode::ambiguous)
        add(place, untestable(condition.error()));
    } else if (sound && all_seen && !condition->holds(world_)) {
      for_each_node(condition->node, [&](const language::Node& node) {
        if (node.op == language::Op::field) examine_field(node, place);
        if (node.op == language::Op::variable) examine_variable(node.text(), place);
        if (node.op == language::Op::ending) examine_ending(node.parts[0].text(), place);
      });
    }
  }

  void examine_ending(std::string_view name, Json place) {
    bool found = false;
    Suggestions nearest(name);
    for (const language::Rule* rule : fiction::stated_rules(world_.registry())) {
      for_each_effect(*rule, [&](const language::Node& node) {
        if (node.op != language::Op::end) return;
        found |= node.parts[1].text() == name;
        nearest.consider(node.parts[1].text());
      });
    }
    if (found) return;
    add(place, {.code = std::string(kOutOfReach),
                .message = fmt::format(R"(the goal tests the ending "{}", which no rule gives{})",
                                       name, nearest.hint()),
                .fix = R"(end the story so; or, if story code does, add "host_rules": true)"});
  }

  void examine_field(const language::Node& field, Json place) {
    if (field.parts.front().op != language::Op::reference) return;
    const Entity entity = fiction::Condition::value_of(world_, field.parts.front()).as_entity();
    if (!entity || world_.has(entity, field.trait) || is_silenced(world_, entity, kOutOfReach) ||
        std::ranges::count(attached_traits(world_), field.trait) > 0) {
      return;
    }
    const Registry& registry = world_.registry();
    add(place, {.code = std::string(kOutOfReach),
                .entity = entity,
                .name = label(world_, entity),
                .message = fmt::format("the goal tests its trait \"{}\", which it does not have",
                                       registry.info(field.trait)->name),
                .fix = or_silence("give it that trait", kOutOfReach)});
  }

  void examine_variable(std::string_view name, Json place) {
    const std::size_t colon = name.find(':');
    const bool of_pack = colon != std::string_view::npos &&
                         world_.registry().find_pack(name.substr(0, colon)) != nullptr;
    if (of_pack || name == kTicksVariable || name.starts_with("fired:") ||
        std::ranges::binary_search(variables_, name))
      return;
    Suggestions nearest(name);
    if (nearest.wanted()) {
      for (const std::string_view other : variables_) nearest.consider(other);
    }
    add(place,
        {.code = std::string(kOutOfReach),
         .message = fmt::format("the goal tests the variable \"{}\", which nothing declares{}",
                                name, nearest.hint()),
         .fix = R"(declare it under "state"; or, if story code sets it, add "host_rules": true)"});
  }

  const WorldModel& world_;
  const formats::SourceNotes& notes_;
  const JsonDocument* json_;
  Json root_;
  std::vector<Finding>& findings_;
  /// Sorted.
  std::vector<std::string_view> variables_;
};

}  // namespace

void warn_of_goal(const WorldModel& world, const formats::SourceNotes& notes,
                  const JsonDocument* json, std::vector<Finding>& findings) {
  GoalCheck(world, notes, json, findings).run();
}

}  // namespace diorama::checking
