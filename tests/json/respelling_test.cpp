#include <cmath>
#include <nlohmann/json.hpp>

#include "diorama/progress.hpp"
#include "diorama/zones.hpp"
#include "random_play.hpp"
#include "support.hpp"

// Files that another program has parsed and written again.

namespace diorama::test {
namespace {

using Parsed = nlohmann::json;

// With its members sorted, and each number as a double: bare if it is whole, as JavaScript has it,
// or else always with a point.
Parsed rewritten(Parsed value, bool bare) {
  if (value.is_number()) {
    const auto number = value.get<double>();
    const bool whole = std::trunc(number) == number && std::abs(number) < 9e18;
    return bare && whole ? Parsed(static_cast<std::int64_t>(number)) : Parsed(number);
  }
  if (value.is_structured()) {
    for (Parsed& part : value) part = rewritten(std::move(part), bare);
  }
  return value;
}

WorldModel awkward_story() {
  return must(open_memory(R"({"diorama": 1, "story": "s", "metadata": {"z": 1.0, "10": 2, "9": 3},
    "traits": {"zest": {"protocols": ["p"], "fields": {"z": "float", "big": "int", "any": "json"}},
               "acid": {"protocols": ["p"]}},
    "entities": [{"name": "lemon", "traits": {"zest": {"z": 300}, "acid": {}}}]})"));
}

WorldModel awkward_game() {
  WorldModel world = awkward_story();
  const Value numbers = json(R"([3, 3.0, 0.0, 2.5, 1e17, 1e21, -1e300, 9007199254740992,
    9007199254740993, 9007199254740992.0, -9223372036854775808, 9223372036854775807])");
  const Entity lemon = must(world.find("lemon"));
  must(world.set(lemon, "zest", "any", numbers));
  must(world.set(lemon, "zest", "big", INT64_MAX - 1));
  must(world.set_variable("numbers", numbers));
  return world;
}

}  // namespace

TEST_CASE("a save, a progress save and a parcel survive another JSON library") {
  const bool bare = GENERATE(true, false);
  const auto through = [&](const std::string& text) {
    return rewritten(Parsed::parse(text), bare).dump(1, ' ', true);
  };
  WorldModel world = awkward_game();
  const std::string saved = must(write_save(world));
  CHECK(must(write_save(must(open_memory(through(saved))))) == saved);

  WorldModel restored = awkward_story();
  must(restore_memory(restored, through(must(write_progress(world))), {.strict = true}));
  CHECK(must(write_save(restored)) == saved);

  const std::string parcel =
      must(must(Zone::make("a")).send(world, must(world.find("lemon")), {"b"}));
  const auto arrival = [](const std::string& bytes) {
    WorldModel zone = must(new_world());
    must(must(Zone::make("b")).receive(zone, bytes));
    return must(write_save(zone));
  };
  CHECK(arrival(through(parcel)) == arrival(parcel));

  WorldModel played = sample_story();
  RandomPlay play(bare ? 1 : 2);
  for (int step = 1; step <= 200; ++step) {
    (void)play.next(played)(played);
    if (step % 20 != 0) continue;
    const std::string text = must(write_save(played));
    REQUIRE(must(write_save(must(open_memory(through(text))))) == text);
  }
}

TEST_CASE("a change to any number of a rewritten save is refused") {
  const Parsed whole = rewritten(Parsed::parse(must(write_save(awkward_game()))), true);
  const Parsed leaves = whole.flatten();
  std::size_t tried = 0;
  for (const auto& [path, leaf] : leaves.items()) {
    if (!leaf.is_number()) continue;
    Parsed damaged = whole;
    damaged[Parsed::json_pointer(path)] = leaf.get<double>() * 2 + 1;
    CAPTURE(path);
    CHECK(code_of(open_memory(damaged.dump())) == "bad_save");
    ++tried;
  }
  CHECK(tried > 100);
}

}  // namespace diorama::test
