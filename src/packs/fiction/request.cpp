#include "request.hpp"

#include <algorithm>

#include "exits.hpp"
#include "fail.hpp"
#include "senses.hpp"
#include "transcript.hpp"

namespace diorama::fiction {
namespace {

void enter(Transcript* transcript, Stage stage) noexcept {
  if (transcript != nullptr) transcript->enter(stage);
}

// A rule has fired if it refuses, or if it is an instead rule.
Verdict ask_rule(const BoundRule& rule, Stage stage, const Attempt& attempt,
                 Transcript* transcript) {
  if (transcript == nullptr) return rule.check(attempt.world, attempt.action, nullptr);
  transcript->enter(stage);
  const std::size_t position = transcript->position();
  Verdict verdict = rule.check(attempt.world, attempt.action, transcript);
  const Transcript::Speaker speaker(transcript, rule.name);
  if (verdict.refused() || stage == Stage::instead) transcript->note_firing_at(position);
  return verdict;
}

Verdict ask_before_rules(const Case& tried, const Attempt& attempt, Transcript* transcript) {
  Verdict verdict;
  tried.set.index.for_each_rule(Stage::before, tried.verb, tried.of_word, [&](std::uint32_t at) {
    const BoundRule& rule = *tried.set.at(Stage::before)[at];
    if (rule.applies(attempt.world, attempt.action))
      verdict = ask_rule(rule, Stage::before, attempt, transcript);
    return verdict.refused();
  });
  return verdict;
}

const BoundRule* first_instead(const Case& tried, const Attempt& attempt, bool only_at_sight) {
  const BoundRule* found = nullptr;
  const bool is_unrollable =
      tried.verb.travels && lacks_trait(attempt.world, tried.verb.thing, attempt.action.thing);
  tried.set.index.for_each_rule(Stage::instead, tried.verb, tried.of_word, [&](std::uint32_t at) {
    const BoundRule& rule = *tried.set.at(Stage::instead)[at];
    if (is_unrollable && !rule.takes_any_thing()) return false;
    if (only_at_sight && !rule.at_sight()) return false;
    const bool is_kept = tried.ruled_out != nullptr && rule.stated && !rule.stated->uses_word;
    if (is_kept && std::ranges::binary_search(*tried.ruled_out, at)) return false;
    if (rule.applies(attempt.world, attempt.action)) {
      found = &rule;
    } else if (is_kept) {
      tried.ruled_out->insert(std::ranges::upper_bound(*tried.ruled_out, at), at);
    }
    return found != nullptr;
  });
  return found;
}

Verdict ask_verb(const VerbEntry& verb, const Attempt& attempt, Transcript* transcript) {
  const Action& action = attempt.action;
  if (verb.own != nullptr) {
    enter(transcript, Stage::instead);
    return verb.own->check(attempt.world, action, transcript);
  }
  if (lacks_trait(attempt.world, verb.thing, action.thing)) {
    return Verdict(verb.thing.lacking, action.thing);
  }
  if (lacks_trait(attempt.world, verb.other, action.other)) {
    return Verdict(verb.other.lacking, action.other);
  }
  return verb.check(attempt);
}

void require_noun(const WorldModel& world, const Verb& verb, Need need, Entity noun,
                  std::string_view which) {
  if (noun) require_entity(world, noun);
  if (noun ? need != Need::none : need == Need::none || verb.travels) return;
  fail(ErrorCode::bad_request, "\"{}\" {} {} noun", verb.name, noun ? "takes no" : "needs a",
       which);
}

void require_word(const VerbEntry& verb, const Value& word) {
  if (verb.travels) {
    if (word.as_string().empty())
      fail(ErrorCode::bad_request, "\"{}\" needs a direction", verb.name);
  } else if (verb.has_fixed_words()) {
    if (std::ranges::count(verb.def->words, word.as_string()) > 0) return;
    fail(ErrorCode::bad_request, "\"{}\" needs one of its words, such as \"{}\"", verb.name,
         verb.def->words.front());
  } else if (!word.is_null() && !(verb.has_topic() && word.kind() == Value::Kind::string)) {
    fail(ErrorCode::bad_request, "\"{}\" takes no direction or other word", verb.name);
  }
}

Verdict check_access(const WorldModel& world, const Senses& senses, Entity actor, Need need,
                     Entity noun) {
  if (need == Need::none || need == Need::anywhere) return {};
  Verdict verdict = need == Need::reached ? senses.reach(noun) : senses.sight(noun);
  if (verdict.refused() || need != Need::held) return verdict;
  return is_held(world, actor, noun) ? Verdict() : Verdict(reasons::not_held, noun);
}

}  // namespace

bool lacks_trait(const WorldModel& world, const NounSlot& slot, Entity noun) noexcept {
  return noun && slot.trait != nullptr && !world.has(noun, world.registry().resolve(*slot.trait));
}

Need at_sight(Need need) noexcept {
  return need == Need::reached || need == Need::held ? Need::seen : need;
}

Ruling judge(const Case& tried, const Attempt& attempt, Transcript* transcript) {
  if (attempt.rules != nullptr) {
    Verdict verdict = ask_before_rules(tried, attempt, transcript);
    if (verdict.refused()) return {std::move(verdict)};
    if (const BoundRule* instead = first_instead(tried, attempt, false))
      return {ask_rule(*instead, Stage::instead, attempt, transcript), instead};
  }
  return {ask_verb(tried.verb, attempt, transcript)};
}

std::optional<Ruling> judge_at_sight(const Case& tried, const Attempt& attempt,
                                     Transcript* transcript) {
  const BoundRule* instead = first_instead(tried, attempt, true);
  if (instead == nullptr) return std::nullopt;
  Verdict verdict = ask_before_rules(tried, attempt, transcript);
  if (verdict.refused()) return Ruling{std::move(verdict)};
  return Ruling{ask_rule(*instead, Stage::instead, attempt, transcript), instead};
}

Request::Request(const WorldModel& world, Action action)
    : rules_(rules_of(world)),
      set_(or_plain(rules_.get())),
      action_(std::move(action)),
      verb_(set_.index.require(action_.verb.as_string())) {
  require_entity(world, action_.actor);
  require_noun(world, verb_, verb_.thing.need, action_.thing, "first");
  require_noun(world, verb_, verb_.other.need, action_.other, "second");
  require_word(verb_, action_.word);
  if (verb_.travels) action_.word = stored_direction(action_.word);
  if (verb_.has_topic() && std::ranges::find(verb_.words, action_.word) == verb_.words.end())
    action_.word = verb_.topics.match(action_.word);
  of_word_ = verb_.rules_for(action_.word);
}

Ruling Request::decide(const WorldModel& world, Transcript* transcript) const {
  if (has_ended(world)) return {Verdict(reasons::ended, action_.actor)};
  if (verb_.off) return {Verdict(reasons::verb_off, action_.actor)};
  const Case tried{set_, verb_, of_word_};
  const Attempt attempt{world, rules_.get(), action_};
  Verdict access;
  if (action_.thing) {
    const Senses senses(world, rules_.get(), action_.actor);
    const auto check_both = [&](Need thing, Need other) {
      Verdict first = check_access(world, senses, action_.actor, thing, action_.thing);
      return first.refused() ? first
                             : check_access(world, senses, action_.actor, other, action_.other);
    };
    access = check_both(verb_.thing.need, verb_.other.need);
    if (access.refused() &&
        (!verb_.at_sight ||
         check_both(at_sight(verb_.thing.need), at_sight(verb_.other.need)).refused())) {
      return {std::move(access)};
    }
  }
  if (verb_.travels && of_word_ == nullptr && !is_standard_direction(action_.word.as_string())) {
    // No rule hears of a word that means nothing here, since no list could hold them all.
    const Entity room = room_of(world, action_.actor);
    const Way way = stored_way(world, room, action_.word.as_string());
    if (!way.to && way.proto.empty() && !way.blocked) return {Verdict(reasons::no_exit, room)};
  }
  if (access.allowed()) return judge(tried, attempt, transcript);
  return judge_at_sight(tried, attempt, transcript).value_or(Ruling{std::move(access)});
}

Value Request::carry_out(WorldModel& world, const Ruling& ruling, Transcript* transcript) const {
  enter(transcript, Stage::instead);
  if (const BoundRule* rule = ruling.instead != nullptr ? ruling.instead : verb_.own) {
    Value failure = rule->take_over(world, action_, transcript);
    if (!failure.is_null() || has_ended(world)) return failure;
  } else {
    verb_.effect(world, action_);
  }
  enter(transcript, Stage::after);
  set_.index.for_each_rule(Stage::after, verb_, of_word_, [&](std::uint32_t at) {
    return set_.at(Stage::after)[at]->try_to_run(world, action_, transcript) && has_ended(world);
  });
  return {};
}

}  // namespace diorama::fiction
