#include "diorama/fiction/actions.hpp"

#include <algorithm>

#include "exits.hpp"
#include "fail.hpp"
#include "senses.hpp"
#include "verbs.hpp"

namespace diorama {
namespace fiction {
namespace {

struct Ruling {
  Verdict verdict;
  /// The rule that takes the verb's place, if one does.
  const ActionRule* instead = nullptr;
};

bool lacks_trait(const WorldModel& world, const NounSlot& slot, Entity noun) noexcept {
  return noun && slot.trait != nullptr && !world.has(noun, world.registry().resolve(*slot.trait));
}

Verdict ask_host(const ActionCheck& check, const Attempt& attempt) {
  if (!check) return {};
  Verdict verdict = call_host(check, attempt.world, attempt.action);
  const std::size_t length = verdict.reason().size();
  if (verdict.refused() && (length == 0 || length > Verdict::kLongestReason)) {
    fail(ErrorCode::invalid_value, "a rule that refuses \"{}\" must give a code of 1 to {} bytes",
         attempt.action.verb.as_string(), Verdict::kLongestReason);
  }
  return verdict;
}

Verdict ask_verb(const Verb& verb, const Attempt& attempt) {
  if (verb.hosts != nullptr) return ask_host(verb.hosts->check, attempt);
  const Action& action = attempt.action;
  if (lacks_trait(attempt.world, verb.thing, action.thing)) {
    return Verdict(verb.thing.lacking, action.thing);
  }
  if (lacks_trait(attempt.world, verb.other, action.other)) {
    return Verdict(verb.other.lacking, action.other);
  }
  return verb.check(attempt);
}

// Asking, doing and listing all come here, once the nouns are known to be at hand.
Ruling judge(const Verb& verb, const Attempt& attempt) {
  if (attempt.rules != nullptr) {
    for (const auto& before : attempt.rules->before) {
      if (!before->applies(attempt.world, attempt.action)) continue;
      Verdict verdict = ask_host(before->rule.check, attempt);
      if (verdict.refused()) return {std::move(verdict)};
    }
    for (const auto& instead : attempt.rules->instead) {
      if (!instead->applies(attempt.world, attempt.action)) continue;
      return {ask_host(instead->rule.check, attempt), &instead->rule};
    }
  }
  return {ask_verb(verb, attempt)};
}

void require_noun(const WorldModel& world, const Verb& verb, Need need, Entity noun,
                  std::string_view which) {
  if (noun) require_entity(world, noun);
  if (noun ? need != Need::none : need == Need::none || verb.travels) return;
  fail(ErrorCode::bad_request, "\"{}\" {} {} noun", verb.name, noun ? "takes no" : "needs a",
       which);
}

void require_word(const Verb& verb, const Value& word) {
  const bool has_words = verb.hosts != nullptr && !verb.hosts->words.empty();
  if (verb.travels) {
    if (word.as_string().empty())
      fail(ErrorCode::bad_request, "\"{}\" needs a direction", verb.name);
  } else if (has_words) {
    if (std::ranges::count(verb.hosts->words, word.as_string()) > 0) return;
    fail(ErrorCode::bad_request, "\"{}\" needs one of its words, such as \"{}\"", verb.name,
         verb.hosts->words.front());
  } else if (!word.is_null()) {
    fail(ErrorCode::bad_request, "\"{}\" takes no direction or other word", verb.name);
  }
}

/// A well-formed action, with its direction as exits store it.
class Request {
 public:
  Request(const WorldModel& world, Action action)
      : rules_(rules_of(world)),
        action_(std::move(action)),
        verb_(require_verb(rules_.get(), action_.verb.as_string())) {
    require_entity(world, action_.actor);
    require_noun(world, verb_, verb_.thing.need, action_.thing, "first");
    require_noun(world, verb_, verb_.other.need, action_.other, "second");
    require_word(verb_, action_.word);
    if (verb_.travels) action_.word = stored_direction(action_.word);
  }

  [[nodiscard]] Ruling decide(const WorldModel& world) const {
    if (action_.thing) {
      const Senses senses(world, rules_.get(), action_.actor);
      Verdict verdict = check_access(world, senses, verb_.thing.need, action_.thing);
      if (verdict.allowed()) verdict = check_access(world, senses, verb_.other.need, action_.other);
      if (verdict.refused()) return {std::move(verdict)};
    }
    if (verb_.travels && !is_standard_direction(action_.word.as_string())) {
      // No rule hears of a word that means nothing here, since no list could hold them all.
      const Entity room = room_of(world, action_.actor);
      const Way way = stored_way(world, room, action_.word.as_string());
      if (!way.to && way.proto.empty() && !way.blocked) return {Verdict(reasons::no_exit, room)};
    }
    return judge(verb_, {world, rules_.get(), action_});
  }

  void carry_out(WorldModel& world, const ActionRule* instead) const {
    if (instead == nullptr && verb_.hosts == nullptr) {
      verb_.effect(world, action_);
    } else if (const ActionEffect& effect = instead ? instead->effect : verb_.hosts->effect) {
      call_host(effect, world, action_);
    }
    if (!rules_) return;
    for (const auto& after : rules_->after) {
      if (after->applies(world, action_)) call_host(after->rule.effect, world, action_);
    }
  }

 private:
  [[nodiscard]] Verdict check_access(const WorldModel& world, const Senses& senses, Need need,
                                     Entity noun) const {
    if (need == Need::none) return {};
    Verdict verdict = need == Need::reached ? senses.reach(noun) : senses.sight(noun);
    if (verdict.refused() || need != Need::held) return verdict;
    return is_held(world, action_.actor, noun) ? Verdict() : Verdict(reasons::not_held, noun);
  }

  RulesPtr rules_;
  Action action_;
  Verb verb_;
};

/// Tries each verb with each noun that is at hand.
class ActionLister {
 public:
  ActionLister(const WorldModel& world, Entity actor, std::vector<Action>& actions)
      : world_(world), rules_(rules_of(world)), actions_(actions), action_{.actor = actor} {
    const Senses senses(world, rules_.get(), actor);
    constexpr std::size_t kUsualScope = 32;
    for (std::vector<Entity>* nouns : {&seen_, &reached_, &held_}) nouns->reserve(kUsualScope);
    senses.list(Sense::sight, seen_);
    senses.list(Sense::touch, reached_);
    std::ranges::copy_if(seen_, std::back_inserter(held_),
                         [&](Entity thing) { return is_held(world, actor, thing); });
    seen_.push_back(actor);
    reached_.push_back(actor);
  }

  void list() {
    for (const Verb& verb : standard_verbs()) list(verb);
    if (!rules_) return;
    for (const auto& verb : rules_->verbs) list(host_verb(*verb));
  }

 private:
  [[nodiscard]] std::span<const Entity> nouns(Need need) const noexcept {
    static constexpr Entity kNone{};
    if (need == Need::none) return {&kNone, 1};
    return need == Need::seen ? seen_ : need == Need::reached ? reached_ : held_;
  }

  void list(const Verb& verb) {
    action_.verb = verb.name;
    // Only an instead rule can allow what the verb itself would not.
    replaceable_ = rules_ && std::ranges::any_of(rules_->instead, [&](const auto& instead) {
                     return instead->rule.verb.empty() || instead->rule.verb == verb.name;
                   });
    if (verb.travels) try_words(verb, {}, {});
    for (const Entity other : nouns(verb.other.need)) {
      if (!replaceable_ && lacks_trait(world_, verb.other, other)) continue;
      for (const Entity thing : nouns(verb.thing.need)) {
        if (replaceable_ || !lacks_trait(world_, verb.thing, thing)) try_words(verb, thing, other);
      }
    }
  }

  void try_words(const Verb& verb, Entity thing, Entity other) {
    action_.thing = thing;
    action_.other = other;
    if (verb.travels) return try_directions(verb);
    if (verb.hosts == nullptr || verb.hosts->words.empty()) return try_action(verb, {});
    for (const std::string& word : verb.hosts->words) try_action(verb, word);
  }

  void try_directions(const Verb& verb) {
    const Entity room = room_of(world_, action_.actor);
    const Value& exits = world_.peek(room, &Room::exits);
    for (const Member& exit : exits.members()) {
      if (!exit.name().empty()) try_action(verb, exit.key);
    }
    if (!replaceable_) return;
    for (const std::string_view direction : standard_directions()) {
      if (exits.find(direction) == nullptr) try_action(verb, direction);
    }
    for (const Member& way : world_.peek(room, &Room::blocked).members()) {
      const bool tried = exits.find(way.name()) != nullptr || is_standard_direction(way.name());
      if (!tried && !way.name().empty()) try_action(verb, way.key);
    }
  }

  void try_action(const Verb& verb, Value word) {
    action_.word = std::move(word);
    if (judge(verb, {world_, rules_.get(), action_}).verdict.allowed()) actions_.push_back(action_);
  }

  const WorldModel& world_;
  RulesPtr rules_;
  std::vector<Action>& actions_;
  Action action_;
  std::vector<Entity> seen_;
  std::vector<Entity> reached_;
  std::vector<Entity> held_;
  bool replaceable_ = false;
};

}  // namespace
}  // namespace fiction

Result<Verdict> check_action(const WorldModel& world, const Action& action) {
  return guarded([&] { return fiction::Request(world, action).decide(world).verdict; });
}

Result<Verdict> perform(WorldModel& world, const Action& action) {
  return guarded([&] {
    const fiction::Request request(world, action);
    fiction::Ruling ruling = request.decide(world);
    if (ruling.verdict.allowed()) {
      must(world.transact([&] { request.carry_out(world, ruling.instead); }));
    }
    return std::move(ruling.verdict);
  });
}

Result<> possible_actions(const WorldModel& world, Entity actor, std::vector<Action>& actions) {
  actions.clear();
  return guarded([&] { fiction::ActionLister(world, actor, actions).list(); });
}

Result<std::vector<Action>> possible_actions(const WorldModel& world, Entity actor) {
  std::vector<Action> actions;
  return possible_actions(world, actor, actions).map([&] { return std::move(actions); });
}

}  // namespace diorama
