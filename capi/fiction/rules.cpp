#include "diorama/c/rules.h"

#include "conversions.hpp"
#include "diorama/fiction/rules.hpp"
#include "diorama/json.hpp"

using namespace diorama;
using namespace diorama::capi;

static_assert(DIO_NEED_ANYWHERE == static_cast<int>(Need::anywhere) &&
              DIO_TIMING_NEVER == static_cast<int>(Timing::never) &&
              DIO_STAGE_AT_START == static_cast<int>(Stage::at_start) &&
              DIO_ROLE_ROOM == static_cast<int>(Role::room));

namespace {

Rulebook rulebook_named(const char* name) {
  Rulebook book;
  if (name != nullptr) book.name = utf8(name, "rulebook");
  return book;
}

// Runs a callback that reads the world and answers through its last parameter.
template <class Answer, class Callback, class... Args>
Result<Answer> answer_of(Answer answer, Callback callback, const WorldModel& world, Args... args) {
  const auto call = [&](const dio_world* same) { return callback(same, args..., &answer); };
  return call_back(world, call).map([&] { return answer; });
}

ActionTest test_of(dio_when_fn when, void* user) {
  if (when == nullptr) return {};
  return [when, held = UserPointer(user)](const WorldModel& world, const Action& action) {
    const dio_action view = c_action(action);
    return answer_of(false, when, world, &view, held.get());
  };
}

ActionCheck check_of(dio_check_fn check, void* user) {
  if (check == nullptr) return {};
  return [check, held = UserPointer(user)](const WorldModel& world, const Action& action) {
    const dio_action view = c_action(action);
    const dio_verdict given = must(answer_of(c_verdict({}), check, world, &view, held.get()));
    if (given.allowed) return Verdict();
    const std::string_view bytes(given.reason, sizeof given.reason);
    return Verdict(bytes.substr(0, bytes.find('\0')), {given.subject}, {given.other});
  };
}

ActionEffect effect_of(dio_effect_fn effect, void* user) {
  if (effect == nullptr) return {};
  return [effect, held = UserPointer(user)](WorldModel& world, const Action& action) {
    const dio_action view = c_action(action);
    return call_back(world, [&](dio_world* same) { return effect(same, &view, held.get()); });
  };
}

void run_scope_rule(dio_scope_fn rule, void* user, const WorldModel& world, Entity actor,
                    ScopeChanges& changes) {
  constexpr std::size_t kFirstCapacity = 16;
  std::vector<dio_scope_change> list;
  const auto ask = [&](std::size_t capacity) {
    list.assign(capacity, {});
    return must(answer_of(std::size_t{0}, rule, world, actor.bits, user, list.data(), capacity));
  };
  std::size_t total = ask(kFirstCapacity);
  if (total > list.size()) total = ask(total);
  if (total > list.size()) fail(ErrorCode::invalid_value, "a scope rule's list keeps growing");
  for (const dio_scope_change& change : std::span(list).first(total)) {
    const dio_scope_effect effect =
        choice(change.effect, dio_scope_effect{DIO_SCOPE_HIDDEN}, "effect");
    (effect == DIO_SCOPE_SEEN      ? changes.seen
     : effect == DIO_SCOPE_REACHED ? changes.reached
                                   : changes.hidden)
        .push_back({change.thing});
  }
}

// Adds the one rule that `make` gives to a list of a rulebook.
template <class Rule, class Make>
dio_status add_one(dio_world* world, const char* name, std::vector<Rule> Rulebook::*list,
                   const Make& make) {
  return writing(world, [&](WorldModel& w) {
    Rulebook book = rulebook_named(name);
    (book.*list).push_back(make());
    return add_rules(w, std::move(book));
  });
}

}  // namespace

dio_status dio_refuse(const dio_world* world, const char* reason, dio_entity subject,
                      dio_entity other, dio_verdict* verdict) {
  return reading(world, verdict, [&](const WorldModel& w) {
    const std::string_view code = utf8(reason, "reason");
    if (code.empty() || code.size() > Verdict::kLongestReason) {
      fail(ErrorCode::invalid_value, "a reason is a code of 1 to {} bytes",
           Verdict::kLongestReason);
    }
    return c_verdict(Verdict(code, existing_or_none(w, subject), existing_or_none(w, other)));
  });
}

dio_status dio_verb_def_init(dio_verb_def* def, size_t size) {
  return attempt([&] { fill(def, size, {}); });
}

dio_status dio_add_verb(dio_world* world, const char* verb, const dio_verb_def* def) {
  return writing(world, [&](WorldModel& w) {
    const dio_verb_def given = completed(def);
    Rulebook book = rulebook_named(given.rulebook);
    book.verbs.push_back({std::string(utf8(verb, "verb")),
                          choice(given.thing, Need::anywhere, "thing"),
                          choice(given.other, Need::anywhere, "other"),
                          texts_of(given.words, given.word_count, "words"),
                          check_of(given.check, given.user), effect_of(given.effect, given.user),
                          given.topic, choice(given.time, Timing::never, "time")});
    return add_rules(w, std::move(book));
  });
}

dio_status dio_rule_def_init(dio_rule_def* def, size_t size) {
  return attempt([&] { fill(def, size, {}); });
}

dio_status dio_add_rule(dio_world* world, dio_stage stage, const dio_rule_def* def) {
  return writing(world, [&](WorldModel& w) {
    const dio_rule_def given = completed(def);
    Rulebook book = rulebook_named(given.rulebook);
    book.actions.push_back(
        {choice(stage, Stage::at_start, "stage"), std::string(utf8_or_empty(given.verb, "verb")),
         choice(given.role, Role::room, "role"), Entity{given.entity},
         std::string(utf8_or_empty(given.trait, "trait")), test_of(given.when, given.user),
         check_of(given.check, given.user), effect_of(given.effect, given.user),
         std::string(utf8_or_empty(given.name, "name")), given.at_sight});
    return add_rules(w, std::move(book));
  });
}

dio_status dio_add_scope_rule(dio_world* world, const char* rulebook, dio_scope_fn rule,
                              void* user) {
  return add_one(world, rulebook, &Rulebook::scope, [&] {
    required(rule, "rule");
    return
        [rule, held = UserPointer(user)](const WorldModel& w, Entity actor, ScopeChanges& changes) {
          return guarded([&] { run_scope_rule(rule, held.get(), w, actor, changes); });
        };
  });
}

dio_status dio_add_weight_rule(dio_world* world, const char* rulebook, dio_weight_fn rule,
                               void* user) {
  return add_one(world, rulebook, &Rulebook::weight, [&] {
    required(rule, "rule");
    return [rule, held = UserPointer(user)](const WorldModel& w, Entity thing, double weight) {
      return answer_of(weight, rule, w, thing.bits, held.get());
    };
  });
}

dio_status dio_add_key_rule(dio_world* world, const char* rulebook, dio_key_fn rule, void* user) {
  return add_one(world, rulebook, &Rulebook::keys, [&] {
    required(rule, "rule");
    return [rule, held = UserPointer(user)](const WorldModel& w, Entity key, Entity lock) {
      return answer_of(false, rule, w, key.bits, lock.bits, held.get());
    };
  });
}

dio_status dio_remove_rules(dio_world* world, const char* rulebook) {
  return writing(world,
                 [&](WorldModel& w) { return remove_rules(w, rulebook_named(rulebook).name); });
}

dio_status dio_rulebooks(const dio_world* world, dio_value** names) {
  return reading(world, names, [](const WorldModel& w) { return string_list(must(rulebooks(w))); });
}

dio_status dio_define_rules(dio_world* world, const char* json) {
  return managing(
      world, [&](WorldModel& w) { return define_rules(w, must(parse_rules(utf8(json, "json")))); });
}

dio_status dio_describe_rules(const dio_world* world, dio_value** description) {
  return reading(world, description, describe_rules);
}
