// Why a game in progress cannot be won. The cause is one change that would give it hope again.

#include <algorithm>

#include "accepted.hpp"
#include "core/labels.hpp"
#include "diorama/fiction/map.hpp"
#include "diorama/json.hpp"
#include "fail.hpp"
#include "fiction/language/evaluating.hpp"
#include "fiction/predicates.hpp"
#include "game.hpp"
#include "outlook/outlook.hpp"
#include "searches.hpp"

namespace diorama::explorer {
namespace {

class Blame {
 public:
  Blame(const WorldModel& lost, const ExploreOptions& options)
      : lost_(fork_for_play(lost, options.gameplay)),
        start_(must(lost_.baseline())),
        options_(options),
        actor_(options.gameplay.actor ? options.gameplay.actor : lost.player()) {
    constexpr std::size_t kStatesForATry = 500;
    options_.max_states = kStatesForATry;
    options_.first_win = true;
    options_.guide.clear();
    options_.progress = {};
    if (!options.gameplay.moves && !options.gameplay.won)
      forecaster_.emplace(lost_, options.gameplay.actor);
    if (forecaster_ && !forecaster_->is_hopeless(lost_)) forecaster_.reset();
  }

  std::string find() {
    const std::string_view in_general =
        forecaster_ ? "the rules leave no way to win" : "no moves lead to a win";
    if (!lost_.exists(actor_) || lost_.hash() == start_.hash()) return std::string(in_general);
    for (const auto each :
         {&Blame::a_thing, &Blame::a_removal, &Blame::a_variable, &Blame::the_place}) {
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
    return thing != actor_ && fiction::is_takeable(lost_, thing) && !lost_.encloses(actor_, thing);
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
      return fmt::format("{} is {} {}, and cannot be fetched from {}", label(lost_, thing),
                         lost_.has<Actor>(place) ? "with" : "in", label(lost_, place), here());
    }
    return {};
  }

  std::string a_removal() {
    for (const Entity thing : must(start_.entities())) {
      if (!lost_.exists(thing) &&
          can_win_after(start_, [&](WorldModel& w) { return w.remove(thing); }) == false)
        return gone(start_, thing);
    }
    return {};
  }

  std::string a_variable() {
    for (const std::string_view name : must(lost_.variables())) {
      const Value& was = start_.variable(name);
      const Value& now = lost_.variable(name);
      if (was == now ||
          can_win_after(lost_, [&](WorldModel& w) { return w.set_variable(name, was); }) != true)
        continue;
      return fmt::format("{} is {}, and nothing makes it {} again", name, must(to_json(lost_, now)),
                         must(to_json(start_, was)));
    }
    return {};
  }

  std::string the_place() {
    const Entity first = start_.location(actor_);
    const bool helps =
        lost_.exists(first) && first != lost_.location(actor_) &&
        can_win_after(lost_, [&](WorldModel& w) { return w.move(actor_, first); }) == true;
    return helps ? fmt::format("there is no way back from {}", here()) : "";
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
