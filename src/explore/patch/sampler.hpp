#pragma once

#include <array>
#include <deque>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "budget.hpp"
#include "edition.hpp"

namespace diorama::explorer {

/// A state of the old edition in which some player might have saved.
struct Sample {
  WorldModel world;
  /// It is `moves` after this earlier sample. The first is the start, and its own parent.
  std::size_t parent = 0;
  Moves moves{};
  /// An earlier sample, whose win may well serve for this one too.
  std::size_t like = 0;
};

/// Takes states from all over a story: first along given paths, then so that every move is made
/// once, then so that it is made in every room, and then any others.
class Sampler {
 public:
  /// `clock` is that of both editions.
  Sampler(Edition& edition, ClockUse clock);

  /// Takes each step, passing over moves that are refused.
  void add_path(std::span<const Move> moves);
  /// Takes states in which a player has only waited, if the clock is read.
  void add_waits(Budget& budget);
  void add_others(std::size_t count, Budget& budget);

  [[nodiscard]] const std::deque<Sample>& samples() const noexcept { return samples_; }
  [[nodiscard]] Moves play_to(std::size_t sample) const;

 private:
  struct Candidate {
    std::size_t from = 0;
    Move move{};
  };

  /// Gives the sample of that very state, whether or not it is new.
  std::size_t add(Sample sample);
  /// False if a sample differs from it only in what neither edition reads.
  bool add_if_new(Sample sample);
  [[nodiscard]] std::uint64_t key_of(WorldModel& world) const;
  [[nodiscard]] std::string novelty_of(const Candidate& candidate, std::size_t rank) const;
  void carry_on(std::size_t from, std::size_t strayed);

  Edition& edition_;
  ClockUse clock_;
  std::deque<Sample> samples_;
  std::unordered_map<std::uint64_t, std::size_t> by_hash_;
  std::unordered_set<std::uint64_t> keys_;
  /// For a sample on a path: the next one there.
  std::unordered_map<std::size_t, std::pair<Move, std::size_t>> onward_;
  /// Moves that are new, new in their room, and neither.
  std::array<std::deque<Candidate>, 3> waiting_;
  std::unordered_set<std::string> made_;
  std::size_t expanded_ = 0;
};

}  // namespace diorama::explorer
