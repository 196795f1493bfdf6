#include "diorama/fiction/actions.hpp"

#include <algorithm>
#include <optional>

#include "exits.hpp"
#include "fail.hpp"
#include "request.hpp"
#include "senses.hpp"
#include "transcript.hpp"

namespace diorama {
namespace fiction {
namespace {

/// Tries each verb with each noun that is at hand.
class ActionLister {
 public:
  ActionLister(const WorldModel& world, Entity actor, std::vector<Action>& actions)
      : world_(world),
        rules_(rules_of(world)),
        set_(or_plain(rules_.get())),
        actions_(actions),
        action_{.actor = actor} {
    require_entity(world, actor);
  }

  void list() {
    if (has_ended(world_)) return;
    constexpr std::size_t kStepsOfAList = 16 * StepBudget::kUsualSteps;
    const StepBudget budget(kStepsOfAList);
    for (const VerbEntry& verb : set_.index.verbs()) {
      if (!verb.off) list(verb);
    }
  }

 private:
  void look_around() {
    const Entity actor = action_.actor;
    const Senses senses(world_, rules_.get(), actor);
    constexpr std::size_t kUsualScope = 32;
    for (std::vector<Entity>* nouns : {&seen_, &reached_, &held_}) nouns->reserve(kUsualScope);
    senses.list(Sense::sight, seen_);
    senses.list(Sense::touch, reached_);
    std::ranges::copy_if(seen_, std::back_inserter(held_),
                         [&](Entity thing) { return is_held(world_, actor, thing); });
    seen_.push_back(actor);
    reached_.push_back(actor);
  }

  [[nodiscard]] std::span<const Entity> nouns(Need need) {
    static constexpr Entity kNone{};
    if (need == Need::none) return {&kNone, 1};
    if (need == Need::anywhere) return all_.empty() ? all_ = must(world_.entities()) : all_;
    if (seen_.empty()) look_around();
    return need == Need::seen ? seen_ : need == Need::reached ? reached_ : held_;
  }

  [[nodiscard]] bool is_at_hand(Need need, Entity noun) {
    return need == at_sight(need) || std::ranges::count(nouns(need), noun) > 0;
  }

  void list(const VerbEntry& verb) {
    action_.verb = verb.name;
    if (verb.travels) try_words(verb, {}, {});
    const auto candidates = [&](Need need) { return nouns(verb.at_sight ? at_sight(need) : need); };
    // Only an instead rule can allow what the verb itself would not.
    for (const Entity other : candidates(verb.other.need)) {
      if (!verb.takes_any_noun && lacks_trait(world_, verb.other, other)) continue;
      for (const Entity thing : candidates(verb.thing.need)) {
        if (verb.takes_any_noun || !lacks_trait(world_, verb.thing, thing))
          try_words(verb, thing, other);
      }
    }
  }

  void try_words(const VerbEntry& verb, Entity thing, Entity other) {
    action_.thing = thing;
    action_.other = other;
    ruled_out_.clear();
    at_hand_ = !verb.at_sight || !thing ||
               (is_at_hand(verb.thing.need, thing) && is_at_hand(verb.other.need, other));
    if (verb.travels) return try_directions(verb);
    const std::size_t words = verb.has_topic()      ? verb.words.size()
                              : verb.def != nullptr ? verb.def->words.size()
                                                    : 0;
    for (std::size_t i = 0; i < words; ++i) try_action(verb, verb.words[i], &verb.by_word[i]);
    if (!verb.has_fixed_words()) try_action(verb, {}, nullptr);
  }

  void try_directions(const VerbEntry& verb) {
    const auto try_way = [&](const Value& word) { try_action(verb, word, verb.rules_for(word)); };
    const Entity room = room_of(world_, action_.actor);
    const Value& exits = world_.peek(room, &Room::exits);
    for (const Member& exit : exits.members()) {
      if (!exit.name().empty()) try_way(exit.key);
    }
    if (!verb.replaceable) return;
    for (const std::string_view direction : standard_directions()) {
      if (exits.find(direction) == nullptr) try_way(direction);
    }
    const auto is_untried = [&](std::string_view way) {
      return !way.empty() && exits.find(way) == nullptr && !is_standard_direction(way);
    };
    const Value& blocked = world_.peek(room, &Room::blocked);
    for (const Member& way : blocked.members()) {
      if (is_untried(way.name())) try_way(way.key);
    }
    for (const Value& word : verb.words) {
      if (is_untried(word.as_string()) && blocked.find(word.as_string()) == nullptr) try_way(word);
    }
  }

  // A few bytes state a verb with more pairs of nouns and words than memory could hold.
  static void spend_on_try(const language::Rule& verb) {
    constexpr std::size_t kStepsOfATry = 16;
    within_rule(verb, [] { StepBudget::spend(kStepsOfATry); });
  }

  void try_action(const VerbEntry& verb, Value word, const Positions* of_word) {
    if (verb.own != nullptr && verb.own->stated) spend_on_try(*verb.own->stated);
    action_.word = std::move(word);
    const Case tried{set_, verb, of_word, &ruled_out_};
    const Attempt attempt{world_, rules_.get(), action_};
    const std::optional<Ruling> ruling =
        at_hand_ ? judge(tried, attempt, nullptr) : judge_at_sight(tried, attempt, nullptr);
    if (ruling && ruling->verdict.allowed()) actions_.push_back(action_);
  }

  const WorldModel& world_;
  RulesPtr rules_;
  const RuleSet& set_;
  std::vector<Action>& actions_;
  Action action_;
  /// These are filled when they are first needed.
  std::vector<Entity> seen_;
  std::vector<Entity> reached_;
  std::vector<Entity> held_;
  std::vector<Entity> all_;
  std::vector<std::uint32_t> ruled_out_;
  bool at_hand_ = true;
};

}  // namespace
}  // namespace fiction

Result<Verdict> check_action(const WorldModel& world, const Action& action) {
  return guarded([&] {
    const fiction::Transcript::Mute mute(world);
    const fiction::ActionBudget budget;
    return fiction::Request(world, action).decide(world, nullptr).verdict;
  });
}

Result<Verdict> perform(WorldModel& world, const Action& action) {
  return guarded([&] {
    fiction::Transcript* transcript = fiction::Transcript::of(world);
    const fiction::Request request(world, action);
    const fiction::ActionBudget budget;
    fiction::Ruling ruling = [&] {
      // The player is not told why someone else does nothing.
      const fiction::Transcript::Mute mute(world, transcript != nullptr &&
                                                      action.actor != world.player() &&
                                                      must(check_action(world, action)).refused());
      return request.decide(world, transcript);
    }();
    if (ruling.verdict.allowed())
      must(world.transact([&] { request.carry_out(world, ruling, transcript); }));
    return std::move(ruling.verdict);
  });
}

Result<> possible_actions(const WorldModel& world, Entity actor, std::vector<Action>& actions) {
  actions.clear();
  return guarded([&] {
    const fiction::Transcript::Mute mute(world);
    fiction::ActionLister(world, actor, actions).list();
  });
}

Result<std::vector<Action>> possible_actions(const WorldModel& world, Entity actor) {
  std::vector<Action> actions;
  return possible_actions(world, actor, actions).map([&] { return std::move(actions); });
}

}  // namespace diorama
