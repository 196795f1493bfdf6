#include "rule_warnings.hpp"

#include "accepted.hpp"
#include "diorama/fiction/turns.hpp"
#include "diorama/loader.hpp"
#include "fail.hpp"
#include "fiction/stated_rules.hpp"
#include "formats/rule_codec.hpp"
#include "outlook/idle_rules.hpp"
#include "rule_mistakes.hpp"

namespace diorama::checking {
namespace {

std::string why_idle(const IdleRule& idle) {
  const Stage stage = idle.rule->stages.front();
  switch (idle.cause) {
    case IdleRule::Cause::no_occasion:
      return stage == Stage::timer  ? "its timer is never started for it"
             : stage > Stage::after ? "it has no instance, or its room is never entered"
                                    : "the action that it is for can never be tried";
    case IdleRule::Cause::refused:
      return "the action that it is for is always refused";
    case IdleRule::Cause::condition:
      return fmt::format("its condition at if/{} cannot hold", idle.condition);
    case IdleRule::Cause::shadowed:
      return fmt::format("{} always comes first", idle.shadow->label);
    default:
      return "its conditions cannot all hold when it is tried";
  }
}

std::vector<IdleRule> idle_from_the_start(const WorldModel& world) {
  // In a game under way, many rules are spent.
  if (!world.player() || !world.variable(kBegunVariable).is_null()) return {};
  WorldModel trial = must(Loader::committed(world));
  Result<std::vector<IdleRule>> idle = guarded([&] { return idle_rules(trial); });
  return accepted(idle) ? *std::move(idle) : std::vector<IdleRule>();
}

}  // namespace

void warn_of_rules(const WorldModel& world, const JsonDocument* json,
                   std::vector<Finding>& findings) {
  if (fiction::stated_rules(world.registry()).empty()) return;
  constexpr std::size_t kMostWarnings = 200;
  std::size_t count = 0;
  const auto warn = [&](const language::Rule& rule, Finding finding) {
    // A pack's rules serve many stories.
    if (!rule.pack.empty() || ++count > kMostWarnings) return;
    finding.severity = Severity::warning;
    const Json place =
        json != nullptr ? formats::rule_at_fault(json->root(), rule.label + ": ").place : Json();
    if (place) finding.position = json->position(place.offset());
    findings.push_back(std::move(finding));
  };
  for (const RuleMistake& mistake : rule_mistakes(world)) {
    warn(*mistake.rule, {.code = "bad_rule",
                         .message = fmt::format("{} {}", mistake.rule->label, mistake.problem),
                         .fix = std::string(mistake.fix)});
  }
  for (const IdleRule& idle : idle_from_the_start(world)) {
    // A verb's own answer may well be a mere fallback.
    if (idle.rule->is_verb) continue;
    warn(*idle.rule,
         {.code = "never_fires",
          .message = fmt::format("{} can never fire: {}", idle.rule->label, why_idle(idle)),
          .fix = "give the player a way to bring it about, or take it out"});
  }
}

}  // namespace diorama::checking
