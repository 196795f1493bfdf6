#include "rule_warnings.hpp"

#include "diorama/fiction/turns.hpp"
#include "fail.hpp"
#include "fiction/stated_rules.hpp"
#include "formats/rule_codec.hpp"
#include "outlook/outlook.hpp"

namespace diorama::checking {
namespace {

// A pack's rules serve many stories, and a verb's own answer may well be a mere fallback.
bool is_the_authors(const language::Rule& rule) { return rule.pack.empty() && !rule.is_verb; }

std::string_view likely_cause(const language::Rule& rule) {
  if (rule.stages.front() == Stage::timer)
    return "nothing can start its timer, or its conditions cannot hold";
  if (rule.stages.front() > Stage::after) return "its conditions cannot hold";
  return "its action cannot be done, its conditions cannot hold, or an earlier rule always takes "
         "its place";
}

}  // namespace

void warn_of_rules(const Warnings& warnings, const JsonDocument* json,
                   std::vector<Finding>& findings) {
  const std::optional<Outlook>& outlook = warnings.rules.outlook;
  // In a game under way, many rules are spent.
  if (!outlook || !warnings.world.variable(kBegunVariable).is_null()) return;
  constexpr std::size_t kMostWarnings = 200;
  std::size_t count = 0;
  for (const language::Rule* rule : fiction::stated_rules(warnings.world.registry())) {
    if (!is_the_authors(*rule) || outlook->may_fire.contains(rule) || ++count > kMostWarnings)
      continue;
    Finding finding{
        .severity = Severity::warning,
        .code = "never_fires",
        .message = fmt::format("{} can never fire: {}", rule->label, likely_cause(*rule)),
        .fix = "give the player a way to bring it about, or take it out"};
    const Json place =
        json != nullptr ? formats::rule_at_fault(json->root(), rule->label + ": ").place : Json();
    if (place) finding.position = json->position(place.offset());
    findings.push_back(std::move(finding));
  }
}

}  // namespace diorama::checking
