// Random worlds, with any traits on anything, are played at random. In each state, every action
// that can be written is tried.

#include <algorithm>
#include <numeric>
#include <random>
#include <set>

#include "story.hpp"

namespace diorama::test {
namespace {

class RandomStory {
 public:
  explicit RandomStory(unsigned seed) : random_(seed) {
    for (int i = 0; i < 2; ++i) rooms_.push_back(add("room", {{"dark", chance(3)}}, {}));
    for (int i = 0; i < 2; ++i) actors_.push_back(add("actor", {}, any(all_)));
    must(world_.set_player(actors_.front()));
    for (int i = 0; i < 8; ++i) add_thing();
    if (chance(2)) (void)world_.move(any(actors_), any(all_));  // unless it makes a loop
    for (const char* direction : {"north", "up", "slide"}) {
      const Entity door = chance(2) ? any(all_) : Entity{};
      must(connect(world_, any(rooms_), direction, any(rooms_), {door, chance(3), "west"}));
    }
    must(block_exit(world_, any(rooms_), chance(2) ? "north" : "chute", "No."));
    if (seed % 2 == 0) add_host_rules();
  }

  void check_and_play_a_turn(std::set<std::string>& verbs_done) {
    const Entity actor = any(actors_);
    check_perception(actor);
    const std::vector<Action> listed = must(possible_actions(world_, actor));
    std::size_t allowed = 0;
    for (const Action& action : every_action(actor)) {
      const bool done = try_action(action);
      allowed += done ? 1 : 0;
      if (done) verbs_done.emplace(action.verb.as_string());
      if (std::ranges::count(listed, action) != (done ? 1 : 0)) fault("is listed wrongly", action);
    }
    REQUIRE(allowed == listed.size());
    if (!listed.empty()) must(perform(world_, any(listed)));
    must(world_.verify());
  }

 private:
  bool chance(unsigned one_in) { return random_() % one_in == 0; }
  template <class T>
  T any(const std::vector<T>& items) {
    return items[random_() % items.size()];
  }

  Entity add(const char* trait, std::vector<Member> fields, Entity parent) {
    all_.push_back(must(world_.create({.parent = parent})));
    must(world_.attach(all_.back(), trait, Value::map(std::move(fields))));
    return all_.back();
  }

  void add_thing() {
    const Entity parent = chance(12) ? Entity{}
                                     : any(chance(2)   ? all_
                                           : chance(2) ? actors_
                                                       : rooms_);
    const Entity thing = add("physical", {{"weight", random_() % 3}, {"size", 1}}, parent);
    const auto maybe = [&](unsigned one_in, const char* trait, std::vector<Member> fields = {}) {
      const bool wanted = chance(one_in);
      if (wanted) must(world_.attach(thing, trait, Value::map(std::move(fields))));
      return wanted;
    };
    if (!maybe(2, "container", {{"transparent", chance(2)}})) maybe(2, "supporter");
    maybe(2, "openable", {{"open", chance(2)}});
    maybe(3, "lockable", {{"locked", chance(2)}, {"keys", Value::list({any(all_), any(all_)})}});
    maybe(4, "light", {{"lit", chance(2)}});
    maybe(4, "wearable", {{"worn", chance(2)}});
    maybe(5, "capacity", {{"items", random_() % 3}, {"weight", random_() % 4}});
    maybe(12, "backdrop", {{"rooms", Value::list({any(rooms_)})}});
    for (const char* trait : {"switchable", "edible", "enterable", "vehicle", "rollable"})
      maybe(4, trait);
    for (const char* trait : {"part", "part", "scenery", "fixed", "concealed", "door"})
      maybe(12, trait);
    const Entity beside = parent ? world_.first_content(parent) : any(all_);
    maybe(5, "tucked", {{chance(2) ? "under" : "behind", chance(4) ? any(all_) : beside}});
    if (!world_.has<Container>(thing)) maybe(20, "room");
  }

  void add_host_rules() {
    const ActionCheck when_lit = [](const WorldModel& world, const Action& action) {
      return is_lit(world, action.actor) ? Verdict() : Verdict("too_dark_for_the_host");
    };
    const ActionEffect count = [](WorldModel& world, const Action&) {
      return world.set_variable("count", world.variable("count").as_int() + 1);
    };
    const ScopeChanges changes{{any(all_)}, {any(all_)}, {any(all_)}};
    must(add_rules(
        world_,
        {.verbs = {{"tie", Need::seen, Need::reached, {"tightly"}, when_lit, count}},
         .actions = {{.trait = "edible", .check = when_lit},
                     {.stage = Stage::instead, .entity = any(all_), .effect = count},
                     {Stage::instead, "go", Role::room, any(rooms_), "", {}, when_lit, count},
                     {.stage = Stage::after, .effect = count}},
         .scope = {[changes](const WorldModel&, Entity, ScopeChanges& wanted) {
           wanted = changes;
           return Result<>();
         }}}));
  }

  std::vector<Action> every_action(Entity actor) const {
    std::vector<std::string_view> directions{"slide", "chute", "xyzzy"};
    std::ranges::copy(standard_directions(), std::back_inserter(directions));
    std::vector<Action> actions{{verbs::exit, actor}};
    for (const std::string_view word : directions) {
      actions.push_back({verbs::go, actor, {}, {}, word});
      for (const Entity thing : all_) actions.push_back({verbs::go, actor, thing, {}, word});
    }
    for (const Entity thing : all_) {
      for (const char* verb : {"take", "drop", "open", "close", "switch_on", "switch_off", "wear",
                               "take_off", "eat", "enter", "look_under", "look_behind"}) {
        actions.push_back({verb, actor, thing});
      }
      for (const Entity other : all_) {
        for (const char* verb : {"put_in", "put_on", "give", "lock", "unlock"}) {
          actions.push_back({verb, actor, thing, other});
        }
        if (has_host_rules(world_)) actions.push_back({"tie", actor, thing, other, "tightly"});
      }
    }
    return actions;
  }

  void fault(const char* what, const Action& action) const {
    FAIL(must(format_action(world_, action))
         << ' ' << what << " in " << must(write_source(world_)));
  }

  bool try_action(const Action& action) {
    const std::uint64_t before = world_.hash();
    const Verdict asked = must(check_action(world_, action));
    must(world_.begin());
    if (must(perform(world_, action)) != asked) fault("is asked and done differently", action);
    if (asked.refused() && world_.hash() != before) fault("is refused, with a change", action);
    must(world_.rollback());
    if (asked.allowed() &&
        must(parse_action(world_, must(format_action(world_, action)))) != action) {
      fault("does not survive as text", action);
    }
    return asked.allowed();
  }

  // The lists are made by a walk down the tree, and the verdicts by a climb up it.
  void check_perception(Entity actor) const {
    const std::vector<Entity> seen = must(scope(world_, actor));
    const std::vector<Entity> reached = must(reachable(world_, actor));
    for (const Entity thing : all_) {
      const bool sees = thing != actor && must(check_sight(world_, actor, thing)).allowed();
      const bool reaches = thing != actor && must(check_reach(world_, actor, thing)).allowed();
      if (std::ranges::count(seen, thing) != int{sees}) fault("disagrees", {"see", actor, thing});
      if (std::ranges::count(reached, thing) != int{reaches})
        fault("disagrees", {"reach", actor, thing});
    }
  }

  std::mt19937 random_;
  WorldModel world_ = must(new_world());
  std::vector<Entity> all_;
  std::vector<Entity> rooms_;
  std::vector<Entity> actors_;
};

}  // namespace

TEST_CASE("an action is listed exactly when doing it succeeds, and a refusal changes nothing") {
  std::set<std::string> verbs_done;
  std::vector<unsigned> seeds(36);
  std::iota(seeds.begin(), seeds.end(), 0U);
  // This one found an action that succeeded and was not listed.
  seeds.push_back(425);
  for (const unsigned seed : seeds) {
    INFO("seed " << seed);
    RandomStory story(seed);
    for (int turn = 0; turn < 6; ++turn) story.check_and_play_a_turn(verbs_done);
  }
  CHECK(verbs_done.size() == 20);
}

}  // namespace diorama::test
