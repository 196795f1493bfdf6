#include <cstdlib>
#include <random>

#include "diorama/explore.hpp"
#include "manor.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

/// A small story. Most are plain, since it is for those that the search leaves out the most.
class RandomStory {
 public:
  explicit RandomStory(unsigned seed) : dice_(seed), oddity_(seed % 3 == 0 ? 4 : 20) {
    for (unsigned i = 0; i < rooms_; ++i) {
      outline += fmt::format("R{}: room{}{}\n", i, odd(".dark"), odd(odd(" capacity.items=2")));
    }
    outline +=
        fmt::format("you: actor{}\n", odd(pick({" capacity.items=1", " capacity.weight=2"})));
    for (unsigned i = 0; i < kThings; ++i) outline += fmt::format("T{}: {}\n", i, traits());
    for (unsigned i = 1; i < rooms_; ++i) join(roll(i), i, i - 1);
    if (roll(2) == 0) join(roll(rooms_), roll(rooms_), 3);
    goal = fmt::format("[{}, {}]", condition(), condition());
  }

  WorldModel build() {
    WorldModel world = must(testing::build(outline));
    must(testing::move(world, "you", "R0"));
    for (unsigned i = 0; i < kThings; ++i) {
      const std::string inside = i > 0 && roll(2) == 0 ? fmt::format("T{}", roll(i)) : "you";
      const Entity holder = must(world.find(inside));
      const bool fits = inside == "you" ? roll(4) == 0
                                        : world.has<Container>(holder) ||
                                              world.has<Supporter>(holder) || roll(oddity_) == 0;
      std::string place = fits ? inside : room();
      // Its cover is most often another thing, but may be anything at all.
      const Entity cover =
          i > 0 && roll(4) > 0 ? must(world.find(fmt::format("T{}", roll(i)))) : anything(world);
      const bool is_tucked = roll(4) == 0;
      const Entity beside = world.location(cover);
      if (is_tucked && beside && world.name(beside) != fmt::format("T{}", i) && i > 0 &&
          !world.encloses(must(world.find(fmt::format("T{}", i))), beside)) {
        place = world.name(beside);
      }
      must(testing::move(world, fmt::format("T{}", i), place));
      outline += fmt::format("T{} is in {}\n", i, place);
      if (is_tucked) tuck(world, must(world.find(fmt::format("T{}", i))), cover);
      if (place == "you" && roll(3) == 0) conceal(world, i);
    }
    if (roll(oddity_) == 0) tuck(world, anything(world), anything(world));
    return with_goal(std::move(world), goal);
  }

  std::string outline;
  std::string goal;

 private:
  static constexpr unsigned kThings = 3;

  unsigned roll(std::size_t sides) { return static_cast<unsigned>(dice_() % sides); }
  std::string pick(const std::vector<std::string>& texts) { return texts[roll(texts.size())]; }
  std::string odd(const std::string& text) { return roll(oddity_) == 0 ? text : ""; }
  std::string room() { return fmt::format("R{}", roll(rooms_)); }
  std::string thing() { return fmt::format("T{}", roll(kThings)); }
  std::string lock() {
    return fmt::format("openable{} lockable{} lockable.keys=[\"{}\"]", pick({"", "", odd(".open")}),
                       pick({".locked", ".locked", ""}), thing());
  }

  Entity anything(const WorldModel& world) {
    const std::vector<Entity> all = must(world.query({.without = {"room"}}));
    return all[roll(all.size())];
  }

  void tuck(WorldModel& world, Entity thing, Entity cover) {
    const std::string side = pick({"under", "behind"});
    must(world.attach(thing, "tucked", Value::map({{side, cover}})));
    outline += fmt::format("{} is {} {}\n", world.name(thing), side, world.name(cover));
  }

  void conceal(WorldModel& world, unsigned thing) {
    must(world.attach(must(world.find(fmt::format("T{}", thing))), "concealed"));
    outline += fmt::format("T{} is concealed\n", thing);
  }

  std::string traits() {
    return "physical.weight=" +
           pick({"1", "1", "2", "1 wearable", "1 light.lit", "1 light switchable", "1 container",
                 "1 light.lit switchable", "1 supporter fixed", "1 container " + lock(),
                 "1 container openable fixed"}) +
           odd(pick({" edible", " enterable", " vehicle fixed", " rollable fixed", " concealed",
                     " capacity.items=1", " part", " enterable fixed",
                     " backdrop.rooms=[\"R0\",\"R1\"]", " backdrop.rooms=[\"R1\"] enterable"}));
  }

  void join(unsigned from, unsigned to, unsigned way) {
    const std::string direction = std::array{"north", "east", "up", "in"}[way];
    const bool door = roll(3) == 0;
    if (door) outline += fmt::format("D{}: door {}\n", way, roll(4) == 0 ? "openable" : lock());
    outline += fmt::format("R{0} {1} {2} {1} R{3}{4}\n", from, roll(4) == 0 ? "->" : "<->",
                           direction, to, door ? fmt::format(": D{}", way) : "");
  }

  std::string condition() {
    const auto in = [](const std::string& entity, const std::string& holder) {
      return fmt::format(R"({{"entity": "{}", "in": "{}"}})", entity, holder);
    };
    const std::string subject = thing();
    const std::string other = subject == "T0" ? "T1" : "T0";
    const std::string field =
        pick({R"("openable", "field": "open")", R"("light", "field": "lit")",
              R"("switchable", "field": "on")", R"("lockable", "field": "locked")",
              R"("wearable", "field": "worn")", R"("tucked", "field": "found")"});
    return pick({in("you", room()), in("you", room()), in(subject, "you"), in(subject, "you"),
                 in(subject, room()), in(roll(oddity_) == 0 ? "you" : subject, other),
                 fmt::format(R"({{"entity": "{}", "trait": {}, "equals": {}}})", subject, field,
                             pick({"true", "false"}))});
  }

  std::mt19937 dice_;
  unsigned oddity_;
  unsigned rooms_ = 2 + roll(3);
};

}  // namespace

TEST_CASE("pruning changes neither the verdict, nor the shortest win, nor whether one can lose") {
  const char* asked = std::getenv("DIORAMA_RANDOM_STORIES");
  const unsigned long stories = asked != nullptr ? std::stoul(asked) : 300;
  std::map<std::string, unsigned> kinds;
  for (unsigned seed = 0; seed < stories; ++seed) {
    RandomStory story(seed);
    const WorldModel world = story.build();
    const Exploration whole =
        must(explore(world, {.max_states = 5'000, .max_seconds = 0, .prune = false}));
    if (!whole.complete()) continue;
    const Exploration pruned =
        must(explore(world, {.max_seconds = 0, .extra_states = seed % 2 * 100'000UL}));
    const auto verdict = [](const Exploration& found) {
      return fmt::format("complete {}, winnable {} in {}, safe {}", found.complete(),
                         found.winnable == true, found.solution.size(), found.dead_ends.empty());
    };
    CAPTURE(seed, story.outline, story.goal);
    CHECK(verdict(pruned) == verdict(whole));
    if (pruned.exhaustive && !pruned.dead_ends.empty()) {
      CHECK(pruned.dead_ends.front().moves.size() == whole.dead_ends.at(0).moves.size());
    }
    ++kinds[whole.winnable != true ? "unwinnable" : whole.dead_ends.empty() ? "safe" : "losable"];
  }
  for (const char* kind : {"unwinnable", "safe", "losable"}) CHECK(kinds[kind] > stories / 20);
}

}  // namespace diorama::test
