// Gathering the story's and the packs' verbs and rules into one set.

#include "prepared.hpp"

#include <algorithm>
#include <set>

#include "fail.hpp"
#include "fiction/language/reading.hpp"
#include "fiction/stated_rules.hpp"

namespace diorama::fiction {
namespace {

class Gatherer {
 public:
  explicit Gatherer(const Registry& registry) : registry_(registry) {}

  RulesPtr gather() && {
    for (const auto& pack : registry_.packs()) add_verbs(*pack);
    if (const Pack* story = registry_.find_pack("")) add_rules(*story);
    for (const auto& pack : registry_.packs()) {
      if (!pack->name.empty()) add_rules(*pack);
    }
    if (set_.owners.empty() && count_ == 0) return nullptr;
    set_.index = VerbIndex(set_);
    return std::make_shared<RuleSet>(std::move(set_));
  }

 private:
  void accept(const language::Rule& rule, const language::Notes& notes) {
    constexpr std::size_t kMostRules = 65'536;
    if (!notes.problems.empty()) throw error_in(rule, notes.problems.front());
    if (++count_ > kMostRules)
      fail(ErrorCode::limit, "a world cannot have more than {} verbs and rules", kMostRules);
  }

  void add_verbs(const Pack& pack) {
    for (const RuleDef& def : pack.verbs) {
      language::Notes notes;
      const auto verb = std::make_shared<const language::StatedVerb>(
          read_verb(registry_, language::Owner{pack.name}, def, notes));
      if (!verb->adjusts && !verb_names_.insert(def.name).second) {
        notes.problems.push_back(
            {ErrorCode::conflict, "", "a pack has defined it: change it with an instead rule"});
      }
      accept(verb->rule, notes);
      const BoundRule own{.name = verb->rule.name, .stated = {verb, &verb->rule}};
      set_.verbs.push_back(
          {pack.name, std::make_shared<BoundVerb>(BoundVerb{verb->def, own, verb})});
    }
  }

  void add_rules(const Pack& pack) {
    for (const RuleDef& def : pack.rules) add_rule({pack.name}, def);
    // One that extends another has its say first.
    std::vector<std::pair<std::size_t, const PrototypeDef*>> owners;
    for (const PrototypeDef& def : pack.prototypes) {
      if (!def.rules.empty()) owners.emplace_back(depth_of(def.ref), &def);
    }
    std::ranges::stable_sort(owners, std::greater(), [](const auto& owner) { return owner.first; });
    for (const auto& [depth, prototype] : owners) {
      for (const RuleDef& def : prototype->rules) add_rule({pack.name, prototype->ref}, def);
    }
    for (const Extension& extension : pack.extensions) {
      if (extension.pack != kPackName || !extension.data) continue;
      Rulebook rules = *std::static_pointer_cast<const Rulebook>(extension.data);
      rules.name = pack.name;
      add_rulebook(set_, {}, registry_, nullptr, std::move(rules));
    }
  }

  void add_rule(language::Owner owner, const RuleDef& def) {
    language::Notes notes;
    language::Rule rule = read_rule(registry_, owner, def, notes);
    accept(rule, notes);
    rule.lineage = lineage_;
    const auto stated = std::make_shared<const language::Rule>(std::move(rule));
    const auto bound =
        std::make_shared<BoundRule>(BoundRule{.name = stated->name, .stated = stated});
    for (const Stage stage : stated->stages) set_.at(stage).push_back({stated->pack, bound});
  }

  std::size_t depth_of(std::string_view ref) {
    if (!lineage_) {
      lineage_ = std::make_shared<language::Lineage>();
      for (const auto& pack : registry_.packs()) {
        for (const PrototypeDef& def : pack->prototypes) {
          if (!def.extends.empty()) lineage_->emplace(def.ref, def.extends);
        }
      }
    }
    constexpr std::size_t kDeepest = 256;
    std::size_t depth = 0;
    for (auto next = lineage_->find(ref); next != lineage_->end() && depth < kDeepest; ++depth)
      next = lineage_->find(next->second);
    return depth;
  }

  const Registry& registry_;
  RuleSet set_;
  std::shared_ptr<language::Lineage> lineage_;
  std::set<std::string_view> verb_names_;
  std::size_t count_ = 0;
};

}  // namespace

Result<std::shared_ptr<const void>> prepare(const Registry& registry) {
  return guarded([&]() -> std::shared_ptr<const void> {
    const auto prepared = std::make_shared<Prepared>();
    prepared->rules = Gatherer(registry).gather();
    for (const auto& rule : or_plain(prepared->rules.get()).at(Stage::timer))
      prepared->by_timer[rule->stated->timer.as_string()].push_back(&*rule);
    return prepared;
  });
}

std::vector<const language::Rule*> stated_rules(const Registry& registry) {
  std::vector<const language::Rule*> all;
  const Prepared* prepared = prepared_for(registry);
  if (prepared == nullptr || !prepared->rules) return all;
  for (std::size_t stage = 0; stage < prepared->rules->stages.size(); ++stage) {
    for (const auto& rule : prepared->rules->stages[stage]) {
      if (rule->stated && rule->stated->stages.front() == static_cast<Stage>(stage))
        all.push_back(rule->stated.get());
    }
  }
  for (const auto& verb : prepared->rules->verbs) {
    if (verb->stated && !verb->stated->adjusts) all.push_back(&verb->stated->rule);
  }
  return all;
}

}  // namespace diorama::fiction
