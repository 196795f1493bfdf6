// Why a game in progress cannot be won. The cause is one change that would give it hope again.

#include <algorithm>

#include "accepted.hpp"
#include "core/labels.hpp"
#include "diorama/fiction/map.hpp"
#include "diorama/grid/traits.hpp"
#include "diorama/json.hpp"
#include "diorama/systems.hpp"
#include "fail.hpp"
#include "fiction/language/evaluating.hpp"
#include "fiction/predicates.hpp"
#include "formats/save_parts.hpp"
#include "game.hpp"
#include "outlook/outlook.hpp"
#include "searches.hpp"

namespace diorama::explorer {
namespace {

/// Begins the mark that a rule with `once` leaves.
constexpr std::string_view kFired = "fired:";

class Blame {
 public:
  Blame(const WorldModel& lost, const ExploreOptions& options)
      : lost_(fork_for_play(lost, options.gameplay)),
        start_(formats::as_opened(lost_)),
        options_(options),
        actor_(options.gameplay.actor ? options.gameplay.actor : lost.player()) {
    constexpr std::size_t kStatesForATry = 500;
    options_.max_states = kStatesForATry;
    options_.first_win = true;
    options_.guide.clear();
    options_.progress = {};
    if (make_game(lost_, options.gameplay)->follows_rules())
      forecaster_.emplace(lost_, options.gameplay.actor);
    if (forecaster_ && !forecaster_->is_hopeless(lost_)) forecaster_.reset();
  }

  std::string find() {
    const std::string_view in_general =
        forecaster_ ? "the rules leave no way to win" : "no moves lead to a win";
    if (!lost_.exists(actor_) || lost_.hash() == start_.hash()) return std::string(in_general);
    for (const auto each :
         {&Blame::a_timer, &Blame::the_clock, &Blame::a_thing, &Blame::a_removal,
          &Blame::a_variable, &Blame::a_field, &Blame::the_place, &Blame::a_lock}) {
      tries_ = 0;
      if (std::string reason = (this->*each)(); !reason.empty()) return reason;
    }
    return std::string(in_general);
  }

 private:
  template <class Change>
  std::optional<bool> can_win_after(const WorldModel& world, const Change& change) {
    constexpr std::size_t kMostTries = 200;
    if (++tries_ > kMostTries) return std::nullopt;
    const Result<std::optional<bool>> verdict = guarded([&]() -> std::optional<bool> {
      WorldModel changed = must(world.fork());
      must(change(changed));
      if (forecaster_) return !forecaster_->is_hopeless(changed);
      return explore_for(Purpose::verdict, changed, options_).winnable;
    });
    return accepted(verdict) ? *verdict : std::nullopt;
  }

  [[nodiscard]] bool is_movable(Entity thing) const {
    return thing != actor_ && !lost_.has<grid::Position>(thing) &&
           fiction::is_takeable(lost_, thing) && lost_.location(thing) != actor_;
  }

  // The outlook ignores time, so what it proves is never for lack of that.
  std::string a_timer() {
    if (forecaster_) return {};
    std::vector<Entity> owners = must(lost_.entities());
    owners.insert(owners.begin(), Entity{});
    for (const Entity owner : owners) {
      for (const Timer& timer : must(timers(lost_, owner))) {
        if (can_win_after(
                lost_, [&](WorldModel& w) { return cancel_timer(w, owner, timer.name); }) == true)
          return fmt::format("too little time is left before the timer \"{}\" fires", timer.name);
      }
    }
    return {};
  }

  std::string the_clock() {
    return !forecaster_ && helps_to_reset(kTicksVariable) ? "too little time is left" : "";
  }

  // Of the things that would help, the one that the goal asks for tells least, since it is never
  // had.
  std::string a_thing() {
    std::vector<Entity> things = must(lost_.entities());
    std::erase_if(things, [&](Entity thing) { return !is_movable(thing); });
    std::ranges::stable_sort(things, {}, [&](Entity thing) {
      const bool is_unmoved =
          !start_.exists(thing) || start_.location(thing) == lost_.location(thing);
      return std::pair(is_in_goal(thing), is_unmoved);
    });
    for (const Entity thing : things) {
      const bool is_as_it_began = !lost_.location(thing) && !start_.location(thing);
      if (is_as_it_began ||
          (is_in_goal(thing) && lost_.location(thing) == start_.location(thing)) ||
          can_win_after(lost_, [&](WorldModel& w) { return w.move(thing, actor_); }) != true)
        continue;
      const Entity place = lost_.location(thing);
      if (!place) return gone(lost_, thing);
      if (fiction::is_locked_shut(lost_, place))
        return fmt::format("{} is locked in {}", label(lost_, thing), label(lost_, place));
      return fmt::format("{} is {} {}, and cannot be fetched from {}", label(lost_, thing),
                         lost_.has<Actor>(place) ? "with" : "in", label(lost_, place), here());
    }
    return {};
  }

  std::string a_removal() {
    for (const Entity thing : must(start_.entities())) {
      if (lost_.exists(thing) ||
          can_win_after(start_, [&](WorldModel& w) { return w.remove(thing); }) != false)
        continue;
      // No thing is to blame if the story is lost with it too.
      if (can_win_after(start_, [](WorldModel&) { return Result<>(); }) == false) return {};
      return gone(start_, thing);
    }
    return {};
  }

  bool helps_to_reset(std::string_view variable) {
    const Value& was = start_.variable(variable);
    return was != lost_.variable(variable) && can_win_after(lost_, [&](WorldModel& w) {
                                                return w.set_variable(variable, was);
                                              }) == true;
  }

  // The library's own variables come last, and are never named.
  std::string a_variable() {
    const std::vector<std::string_view> names = must(lost_.variables());
    for (const std::string_view name : names) {
      const bool is_internal =
          name.starts_with("clock:") || name.starts_with("fiction:") || name.starts_with(kFired);
      if (!is_internal && helps_to_reset(name))
        return changed(name, start_.variable(name), lost_.variable(name));
    }
    for (const std::string_view name : names) {
      if (name.starts_with(kFired) && helps_to_reset(name)) return fired(name);
    }
    if (helps_to_reset(kEndingVariable)) return "the story has ended";
    return helps_to_reset(kBegunVariable)
               ? "the rules for the start never run in a game that has begun"
               : "";
  }

  std::string a_field() {
    for (const Entity thing : must(lost_.entities())) {
      // A board's pieces are lost by where they all stand, and not by one coordinate.
      if (!start_.exists(thing) || lost_.has<grid::Position>(thing) || lost_.has<grid::Grid>(thing))
        continue;
      if (std::string reason = a_tag_of(thing); !reason.empty()) return reason;
      for (const Trait trait : must(lost_.traits(thing))) {
        const TraitInfo& info = *lost_.registry().info(trait);
        if (!start_.has(thing, trait) || info.full_name.starts_with("clock:")) continue;
        for (const Field field : info.fields) {
          if (!helps_to_reset(thing, field)) continue;
          return changed(fmt::format("\"{}\" of {}", lost_.registry().info(field)->schema->name,
                                     label(lost_, thing)),
                         *start_.peek(thing, field), *lost_.peek(thing, field));
        }
      }
    }
    return {};
  }

  // A prototype's rule remembers in a tag that it has fired.
  std::string a_tag_of(Entity thing) {
    if (!helps_to_reset(thing, intrinsic::tags)) return {};
    for (const Value& tag : lost_.peek(thing, intrinsic::tags)->items()) {
      if (tag.as_string().starts_with(kFired)) return fired(tag.as_string());
    }
    return fmt::format("the tags of {} have changed, and nothing changes them back",
                       label(lost_, thing));
  }

  bool helps_to_reset(Entity thing, Field field) {
    const Value* was = start_.peek(thing, field);
    const Value* now = lost_.peek(thing, field);
    return was != nullptr && now != nullptr && *was != *now &&
           can_win_after(lost_, [&](WorldModel& w) { return w.set(thing, field, *was); }) == true;
  }

  std::string the_place() {
    const Entity first = start_.location(actor_);
    const bool helps =
        lost_.exists(first) && first != lost_.location(actor_) &&
        can_win_after(lost_, [&](WorldModel& w) { return w.move(actor_, first); }) == true;
    if (!helps) return {};
    const std::string lock = a_lock();
    return fmt::format("there is no way back from {}{}{}", here(), lock.empty() ? "" : ": ", lock);
  }

  std::string a_lock() {
    for (const Entity thing : must(lost_.entities())) {
      if (fiction::is_locked_shut(lost_, thing) && can_win_after(lost_, [&](WorldModel& w) {
                                                     return w.set(thing, &Lockable::locked, false);
                                                   }) == true)
        return label(lost_, thing) + " is locked";
    }
    return {};
  }

  [[nodiscard]] std::string changed(std::string_view subject, const Value& was,
                                    const Value& now) const {
    if (now.kind() >= Value::Kind::list)
      return fmt::format("{} has changed, and nothing changes it back", subject);
    // Without the number, so that all the states on the wrong side of it have one cause.
    if (now.kind() == Value::Kind::integer || now.kind() == Value::Kind::real) {
      return fmt::format("{} is too {} for a win", subject,
                         now.as_float() > was.as_float() ? "high" : "low");
    }
    const auto words = [](const WorldModel& world, const Value& value) {
      return value.as_entity() ? label(world, value.as_entity()) : must(to_json(world, value));
    };
    return fmt::format("{} is {}, and nothing makes it {} again", subject, words(lost_, now),
                       words(start_, was));
  }

  static std::string fired(std::string_view mark) {
    return fmt::format("the rule \"{}\" has fired, and fires only once",
                       mark.substr(kFired.size()));
  }

  [[nodiscard]] bool is_in_goal(Entity thing) const {
    return std::ranges::any_of(goal_->conditions, [&](const fiction::Condition& condition) {
      return std::ranges::any_of(condition.names, [&](const language::Node& name) {
        return language::entity_named(lost_, name) == thing;
      });
    });
  }

  [[nodiscard]] std::string here() const { return label(lost_, lost_.location(actor_)); }

  static std::string gone(const WorldModel& world, Entity thing) {
    return fmt::format("{} is gone, and nothing brings it back", label(world, thing));
  }

  WorldModel lost_;
  WorldModel start_;
  ExploreOptions options_;
  Entity actor_;
  std::shared_ptr<const fiction::Goal> goal_ = fiction::goal_of(lost_);
  /// Only if it is what proves the loss.
  std::optional<Forecaster> forecaster_;
  std::size_t tries_ = 0;
};

}  // namespace

std::string why_lost(const WorldModel& world, const ExploreOptions& options) {
  return Blame(world, options).find();
}

}  // namespace diorama::explorer
