#include "sampler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "digest.hpp"
#include "diorama/fiction/map.hpp"
#include "diorama/grid/board.hpp"
#include "diorama/systems.hpp"
#include "systems/searching.hpp"

namespace diorama::explorer {

Sampler::Sampler(Edition& edition, ClockUse clock) : edition_(edition), clock_(std::move(clock)) {
  add({must(edition.start().fork())});
}

std::uint64_t Sampler::key_of(WorldModel& world) const {
  Game& game = edition_.game();
  // A level's own key leaves out its turn and its score.
  if (!clock_.is_read && grid::level_of(world, game.actor(world))) return game.key(world);
  const std::int64_t ticks = clock_.is_read ? world.variable(kTicksVariable).as_int() : 0;
  return chain(ticking::timeless_hash(world), static_cast<std::uint64_t>(ticks));
}

std::size_t Sampler::add(Sample sample) {
  const auto [known, is_new] = by_hash_.try_emplace(sample.world.hash(), samples_.size());
  if (!is_new) return known->second;
  keys_.insert(key_of(sample.world));
  samples_.push_back(std::move(sample));
  return known->second;
}

bool Sampler::add_if_new(Sample sample) {
  if (keys_.contains(key_of(sample.world))) return false;
  add(std::move(sample));
  return true;
}

void Sampler::add_path(std::span<const Move> moves) {
  WorldModel world = must(edition_.start().fork());
  std::size_t last = 0;
  for (Move move : moves) {
    if (move.words.empty()) move.words = edition_.words_for(world, move.text);
    if (!edition_.play(world, move)) continue;
    if (edition_.is_over(world)) return;
    const std::size_t count = samples_.size();
    const std::size_t next = add({must(world.fork()), last, {move}, last});
    if (next == count) onward_.try_emplace(last, move, next);
    last = next;
  }
}

// The waits double in length, and stop too on the eve of whatever may be a deadline.
void Sampler::add_waits(Budget& budget) {
  constexpr std::int64_t kUsualWait = 256;
  constexpr std::int64_t kLongestWait = 100'000;
  if (!clock_.is_read) return;
  std::int64_t longest = kUsualWait;
  for (const std::int64_t deadline : clock_.deadlines) {
    if (deadline < kLongestWait) longest = std::max(longest, deadline + 1);
  }
  WorldModel world = must(edition_.start().fork());
  const bool passes = std::ranges::count(edition_.moves_in(world), kPassMove, &Move::text) > 0;
  const std::string word(passes ? kPassMove : kWaitMove);
  std::size_t last = 0;
  Moves since;
  for (std::int64_t waits = 1; waits <= longest && budget.has_time(); ++waits) {
    const Moves ways = edition_.with_each_luck(world, {word, word});
    if (ways.empty() || !edition_.play(world, ways.front()) || edition_.is_over(world)) return;
    since.push_back(ways.front());
    if (std::has_single_bit(static_cast<std::uint64_t>(waits)) || waits == longest ||
        clock_.deadlines.contains(waits + 1))
      last = add({must(world.fork()), last, std::exchange(since, {}), last});
  }
}

// A player who strays from a path may go on along it, and meet the harm only much later.
void Sampler::carry_on(std::size_t from, std::size_t strayed) {
  WorldModel world = must(samples_[strayed].world.fork());
  Moves since;
  std::size_t stride = 2;
  for (auto step = onward_.find(from); step != onward_.end();
       step = onward_.find(step->second.second)) {
    const auto& [move, like] = step->second;
    if (!edition_.play(world, move) || edition_.is_over(world)) return;
    since.push_back(move);
    if (since.size() < stride && onward_.contains(like)) continue;
    if (!add_if_new({must(world.fork()), strayed, std::exchange(since, {}), like})) return;
    strayed = samples_.size() - 1;
    stride *= 4;
  }
}

std::string Sampler::novelty_of(const Candidate& candidate, std::size_t rank) const {
  const WorldModel& world = samples_[candidate.from].world;
  const Entity room = rank == 0 ? Entity{} : room_of(world, edition_.game().actor(world));
  return fmt::format("{} {} {}", rank, world.id(room), candidate.move.words);
}

void Sampler::add_others(std::size_t count, Budget& budget) {
  for (const std::size_t most = samples_.size() + count; budget.has_time();) {
    for (; expanded_ < samples_.size(); ++expanded_) {
      for (Move& move : edition_.moves_in(samples_[expanded_].world))
        waiting_.front().push_back({expanded_, std::move(move)});
    }
    const auto queue =
        std::ranges::find_if(waiting_, [](const auto& each) { return !each.empty(); });
    if (queue == waiting_.end() || samples_.size() >= most) return;
    Candidate candidate = std::move(queue->front());
    queue->pop_front();
    const auto rank = static_cast<std::size_t>(queue - waiting_.begin());
    const std::string novelty = novelty_of(candidate, rank);
    if (rank + 1 < waiting_.size() && made_.contains(novelty)) {
      (queue + 1)->push_back(std::move(candidate));
      continue;
    }
    const std::size_t from = candidate.from;
    for (const Move& move : edition_.with_each_luck(samples_[from].world, candidate.move)) {
      WorldModel world = must(samples_[from].world.fork());
      if (!edition_.play(world, move) || edition_.is_over(world) ||
          !add_if_new({std::move(world), from, {move}, from}))
        continue;
      made_.insert(novelty);
      if (rank == 0) carry_on(from, samples_.size() - 1);
    }
  }
}

Moves Sampler::play_to(std::size_t sample) const {
  Moves moves;
  for (; sample != 0; sample = samples_[sample].parent)
    moves.insert(moves.begin(), samples_[sample].moves.begin(), samples_[sample].moves.end());
  return moves;
}

}  // namespace diorama::explorer
