#include <map>

#include "comparison.hpp"
#include "contenders.hpp"

namespace diorama::bench {
namespace {

using benchmark::DoNotOptimize;

// Writes come in turns of this many, so that a checkpoint is always open and history is trimmed.
constexpr std::size_t kWritesInTurn = 256;

const Workload& workload(std::size_t count) {
  static std::map<std::size_t, Workload> made;
  return made.try_emplace(count, count).first->second;
}

template <class World>
std::vector<typename World::Handle> populate(World& world, const Workload& work) {
  std::vector<typename World::Handle> handles;
  handles.reserve(work.entries.size());
  for (const Workload::Entry& entry : work.entries) {
    if (handles.size() % kWritesInTurn == 0) world.next_turn();
    handles.push_back(world.create(entry));
  }
  for (std::size_t i = 0; i < handles.size(); ++i) {
    if (i % kWritesInTurn == 0) world.next_turn();
    if (!work.entries[i].room) world.move(handles[i], handles[work.entries[i].parent]);
  }
  return handles;
}

template <class World>
struct Populated {
  explicit Populated(std::size_t count) : work(workload(count)) {
    const auto handles = populate(world, work);
    for (const std::size_t thing : work.things) things.push_back(handles[thing]);
    for (const std::size_t room : work.rooms) rooms.push_back(handles[room]);
  }

  /// Built once, since building would take longer than the timing.
  static Populated& of(std::size_t count) {
    static std::map<std::size_t, Populated> made;
    return made.try_emplace(count, count).first->second;
  }

  const Workload& work;
  World world;
  std::vector<typename World::Handle> things;
  std::vector<typename World::Handle> rooms;
};

// Times `step(populated, pick, round)` for each random pick.
template <class World, class Step>
Timed each_pick(std::size_t count, Step step) {
  return [=](benchmark::State& state) {
    Populated<World>& p = Populated<World>::of(count);
    std::size_t round = 0;
    for ([[maybe_unused]] auto iteration : state) {
      ++round;
      for (std::size_t first = 0; first < p.things.size(); first += kWritesInTurn) {
        p.world.next_turn();
        const std::size_t end = std::min(first + kWritesInTurn, p.things.size());
        for (std::size_t pick = first; pick < end; ++pick) step(p, pick, round);
      }
    }
    count_items(state, p.things.size());
  };
}

template <class World>
Timed two_trait_query(std::size_t count) {
  return [=](benchmark::State& state) {
    World& world = Populated<World>::of(count).world;
    std::size_t matches = 0;
    for ([[maybe_unused]] auto iteration : state) {
      matches = 0;
      world.for_each_match([&](auto entity) {
        DoNotOptimize(entity);
        ++matches;
      });
    }
    count_items(state, matches);
  };
}

template <class World>
Timed creation(std::size_t count) {
  return [=](benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state) {
      state.PauseTiming();
      auto world = std::make_unique<World>();
      state.ResumeTiming();
      DoNotOptimize(populate(*world, workload(count)));
      state.PauseTiming();
      world.reset();
      state.ResumeTiming();
    }
    count_items(state, count);
  };
}

template <class World>
Measured bytes_each(std::size_t count) {
  return [=] {
    const Workload& work = workload(count);
    World world;
    const double before = bytes_in_use();
    populate(world, work);
    world.forget_history();
    return (bytes_in_use() - before) / static_cast<double>(count);
  };
}

template <class World>
Timed copy_move_free(std::size_t count) {
  return [=](benchmark::State& state) {
    const Populated<World>& p = Populated<World>::of(count);
    std::size_t pick = 0;
    for ([[maybe_unused]] auto iteration : state) {
      pick = (pick + 1) % p.things.size();
      DoNotOptimize(p.world.copy().move(p.things[pick], p.rooms[pick]));
    }
  };
}

void compare_at(std::size_t count, double fork_target) {
  const std::string size = ", " + std::to_string(count);
  const bool is_small = count <= 1'000;
  constexpr double kCallBudget = 10;
  const auto three_ways = [&](const std::string& name, double target, auto make) {
    compare(
        {name + size, make(std::type_identity<Ours>()), make(std::type_identity<Peer>()), target});
    compare({.name = name + size + ", C over C++",
             .ours = make(std::type_identity<OursInC>()),
             .peer = make(std::type_identity<Ours>()),
             .allowance = kCallBudget});
  };
  const auto picks = [&](const std::string& name, double target, auto step) {
    three_ways(name, target, [&]<class World>(std::type_identity<World>) {
      return each_pick<World>(count, step);
    });
  };
  picks("move", is_small ? 1 : 1.25, [](auto& p, std::size_t pick, std::size_t round) {
    DoNotOptimize(p.world.move(p.things[pick], p.rooms[(pick ^ round) % Workload::kFewestPicks]));
  });
  picks("find by name", 0.7, [](auto& p, std::size_t pick, std::size_t) {
    DoNotOptimize(p.world.find(p.work.names[pick]));
  });
  picks("list contents", is_small ? 1 : 1.25, [](auto& p, std::size_t pick, std::size_t) {
    p.world.for_each_content(p.rooms[pick], [](auto thing) { DoNotOptimize(thing); });
  });
  picks("read a field", 1.5, [](auto& p, std::size_t pick, std::size_t) {
    DoNotOptimize(p.world.read(p.things[pick]));
  });
  const auto write = [](auto& p, std::size_t pick, std::size_t round) {
    DoNotOptimize(p.world.write(p.things[pick], static_cast<std::int64_t>(pick + round)));
  };
  picks("write a field", is_small ? 2.5 : 4, write);
  compare({"write a field, with the hash kept" + size, each_pick<OursHashed>(count, write),
           each_pick<Peer>(count, write), 0});
  three_ways("two-trait query, each match", 1,
             [&]<class World>(std::type_identity<World>) { return two_trait_query<World>(count); });
  compare({"create, name, place, add traits" + size, creation<Ours>(count), creation<Peer>(count),
           1.5});
  // That is about four calls.
  compare({.name = "create, name, place, add traits" + size + ", C over C++",
           .ours = creation<OursInC>(count),
           .peer = creation<Ours>(count),
           .allowance = 4 * kCallBudget});
  compare({"bytes an entity" + size, bytes_each<Ours>(count), bytes_each<Peer>(count), 1, "bytes"});
  compare({"copy, move one thing, free" + size, copy_move_free<Ours>(count),
           copy_move_free<Peer>(count), fork_target});
}

const Suite kAgainstEntt([] {
  compare_at(1'000, 1.0 / 30);
  compare_at(100'000, 1.0 / 300);
});

}  // namespace
}  // namespace diorama::bench
