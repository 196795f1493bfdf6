#include "diorama/fiction/turns.hpp"

#include <algorithm>
#include <set>

#include "core/variable_hint.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "fiction/predicates.hpp"
#include "prepared.hpp"
#include "request.hpp"
#include "transcript.hpp"

namespace diorama {
namespace fiction {
namespace {

class TurnInPlay {
 public:
  TurnInPlay(WorldModel& world, const Luck& luck)
      : world_(world), transcript_(world, luck), goal_(goal_of(world)) {}

  void begin() {
    if (known_variable<kBegunVariable>(world_).as_bool()) return;
    must(world_.set_variable(kBegunVariable, true));
    if (!has_ended(world_)) run_rules(Stage::at_start);
  }

  void play(const Action& action) {
    const bool was_whole = !missing_from(action);
    begin();
    if (const Entity gone = missing_from(action); gone && was_whole) {
      turn_.verdict = Verdict(reasons::not_here, gone);
      return;
    }
    const Value ticks_before = known_variable<kTicksVariable>(world_);
    const bool takes_time = action.verb.is_null() ? wait(action) : act(action);
    if (!takes_time && turn_.verdict.refused()) return;
    turn_.took_time = !is_over() && takes_time;
    if (!turn_.took_time) return;
    run_rules(Stage::each_turn);
    // A rule that has called `tick` has let this turn's time pass already.
    if (!has_ended(world_) && known_variable<kTicksVariable>(world_) == ticks_before) {
      transcript_.enter(Stage::timer);
      turn_.failures = must(tick(world_)).failures;
    }
    (void)is_over();
  }

  Turn finish() && {
    turn_.events = transcript_.take();
    turn_.ending = must(ending(world_));
    return std::move(turn_);
  }

 private:
  // A rule for the start may remove what the first action is about.
  [[nodiscard]] Entity missing_from(const Action& action) const noexcept {
    for (const Entity entity : {action.actor, action.thing, action.other}) {
      if (entity && !world_.exists(entity)) return entity;
    }
    return {};
  }

  // These two say whether time is to pass.
  bool wait(const Action& action) {
    if (action.thing || action.other || !action.word.is_null())
      fail(ErrorCode::bad_request, "an action with a noun or a word needs a verb");
    if (has_ended(world_)) turn_.verdict = Verdict(reasons::ended, world_.player());
    return turn_.verdict.allowed();
  }

  bool act(const Action& action) {
    const Request request(world_, action);
    const StepBudget budget;
    const Ruling ruling = request.decide(world_, &transcript_);
    turn_.verdict = ruling.verdict;
    if (turn_.verdict.refused()) return request.time() == Timing::always;
    turn_.failed = request.carry_out(world_, ruling, &transcript_).as_string();
    return request.time() != Timing::never;
  }

  void run_rules(Stage stage) {
    const RulesPtr rules = rules_of(world_);
    if (!rules) return;
    transcript_.enter(stage);
    const StepBudget budget;
    for (const auto& rule : rules->at(stage)) {
      const Action action{.actor = world_.player()};
      if (rule->try_to_run(world_, action, &transcript_) && has_ended(world_)) return;
    }
  }

  // Meeting the goal ends the story.
  bool is_over() {
    if (has_ended(world_)) return true;
    if (!goal_->is_met(world_)) return false;
    must(end_story(world_, {.won = true}));
    return true;
  }

  WorldModel& world_;
  Transcript transcript_;
  std::shared_ptr<const Goal> goal_;
  Turn turn_;
};

Value event_to_value(const TurnEvent& event) {
  constexpr std::array<std::string_view, 3> kKinds{"rule", "say", "chance"};
  return Value::map({{"kind", kKinds[static_cast<std::size_t>(event.kind)]},
                     {"stage", to_string(event.stage)},
                     {"rule", event.rule},
                     {"text", event.text.as_string()},
                     {"entities", Value::list({event.entities.begin(), event.entities.end()})}});
}

}  // namespace

TimerFunction find_timer_rules(const WorldModel& world, std::string_view timer) {
  const Prepared* prepared = prepared_for(world.registry());
  if (prepared == nullptr) return {};
  const auto found = prepared->by_timer.find(timer);
  if (found == prepared->by_timer.end()) return {};
  // A rule may set off a host's, which may replace the definitions.
  const std::shared_ptr<const std::vector<const BoundRule*>> due(
      world.registry().prepared(kPackName), &found->second);
  return [due](WorldModel& ticking, Entity owner, const Value& /*data*/) {
    return guarded([&] {
      for (const BoundRule* rule : *due) {
        if (!has_ended(ticking)) rule->run_for(owner, ticking, Transcript::of(ticking));
      }
    });
  };
}

}  // namespace fiction

Luck luck_from(std::string_view lines) {
  std::set<std::string, std::less<>> names;
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    names.emplace(trim(line));
    lines.remove_prefix(std::min(lines.size(), line.size() + 1));
  }
  return [names = std::move(names)](std::string_view chance) { return names.contains(chance); };
}

Result<Turn> begin_story(WorldModel& world, const Luck& luck) {
  return world.transact([&] {
    fiction::TurnInPlay turn(world, luck);
    turn.begin();
    return std::move(turn).finish();
  });
}

Result<Turn> play_turn(WorldModel& world, const Action& action, const Luck& luck) {
  return world.transact([&] {
    fiction::TurnInPlay turn(world, luck);
    turn.play(action);
    return std::move(turn).finish();
  });
}

Result<> say(const WorldModel& world, std::string_view text, std::span<const Entity> entities) {
  return guarded([&] {
    if (find_invalid_utf8(text) != std::string_view::npos)
      fail(ErrorCode::invalid_value, "what is said must be UTF-8");
    for (const Entity entity : entities) fiction::require_entity(world, entity);
    if (fiction::Transcript* transcript = fiction::Transcript::of(world))
      transcript->say(text, {entities.begin(), entities.end()});
  });
}

Result<> end_story(WorldModel& world, const Ending& ending) {
  return guarded([&] {
    if (has_ended(world)) return;
    must(world.set_variable(kEndingVariable,
                            Value::map().with("won", ending.won).with("name", ending.name)));
  });
}

bool has_ended(const WorldModel& world) noexcept {
  return !known_variable<kEndingVariable>(world).is_null();
}

Result<std::optional<Ending>> ending(const WorldModel& world) {
  return guarded([&]() -> std::optional<Ending> {
    const Value& stored = known_variable<kEndingVariable>(world);
    if (stored.is_null()) return std::nullopt;
    return Ending{stored["won"].as_bool(), std::string(stored["name"].as_string())};
  });
}

Value to_value(const Turn& turn) {
  std::vector<Value> events;
  for (const TurnEvent& event : turn.events) events.push_back(fiction::event_to_value(event));
  Value ended;
  if (turn.ending)
    ended = Value::map().with("won", turn.ending->won).with("name", turn.ending->name);
  const Verdict& verdict = turn.verdict;
  return Value::map({{"allowed", verdict.allowed()},
                     {"reason", verdict.allowed() ? Value() : verdict.reason()},
                     {"subject", verdict.subject()},
                     {"other", verdict.other()},
                     {"failed", turn.failed.empty() ? Value() : turn.failed},
                     {"took_time", turn.took_time},
                     {"events", Value::list(std::move(events))},
                     {"ending", ended},
                     {"failures", to_value(TickReport{turn.failures})}});
}

}  // namespace diorama
