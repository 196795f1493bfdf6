#include "sampler.hpp"

#include <algorithm>

#include "diorama/fiction/map.hpp"
#include "systems/searching.hpp"

namespace diorama::explorer {

Sampler::Sampler(Edition& edition) : edition_(edition) { add({must(edition.start().fork())}); }

std::size_t Sampler::add(Sample sample) {
  const auto [known, is_new] =
      by_state_.try_emplace(ticking::timeless_hash(sample.world), samples_.size());
  if (is_new) samples_.push_back(std::move(sample));
  return known->second;
}

void Sampler::add_path(std::span<const Move> moves) {
  WorldModel world = must(edition_.start().fork());
  std::size_t last = 0;
  Moves since;
  for (Move move : moves) {
    if (move.words.empty()) move.words = edition_.words_for(world, move.text);
    if (!edition_.play(world, move)) continue;
    if (edition_.is_over(world)) return;
    since.push_back(move);
    const std::size_t count = samples_.size();
    const std::size_t next = add({must(world.fork()), last, since, last});
    // One that was taken before may have had other luck in store, so is no parent for the rest.
    if (next < count && samples_[next].world.hash() != world.hash()) continue;
    if (next == count && since.size() == 1) onward_.try_emplace(last, move, next);
    last = next;
    since.clear();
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
    const std::size_t count = samples_.size();
    strayed = add({must(world.fork()), strayed, std::exchange(since, {}), like});
    if (strayed < count) return;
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
    std::string novelty = novelty_of(candidate, rank);
    if (rank + 1 < waiting_.size() && made_.contains(novelty)) {
      (queue + 1)->push_back(std::move(candidate));
      continue;
    }
    WorldModel world = must(samples_[candidate.from].world.fork());
    if (!edition_.play(world, candidate.move) || edition_.is_over(world)) continue;
    const std::size_t known = samples_.size();
    if (add({std::move(world), candidate.from, {candidate.move}, candidate.from}) < known) continue;
    made_.insert(std::move(novelty));
    if (rank == 0) carry_on(candidate.from, known);
  }
}

Moves Sampler::play_to(std::size_t sample) const {
  Moves moves;
  for (; sample != 0; sample = samples_[sample].parent)
    moves.insert(moves.begin(), samples_[sample].moves.begin(), samples_[sample].moves.end());
  return moves;
}

}  // namespace diorama::explorer
