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
  explicit Sampler(Edition& edition);

  /// Takes each step, passing over moves that are refused.
  void add_path(std::span<const Move> moves);
  void add_others(std::size_t count, Budget& budget);

  [[nodiscard]] const std::deque<Sample>& samples() const noexcept { return samples_; }
  [[nodiscard]] Moves play_to(std::size_t sample) const;

 private:
  struct Candidate {
    std::size_t from = 0;
    Move move{};
  };

  /// Gives the sample of that state, whether or not it is new.
  std::size_t add(Sample sample);
  [[nodiscard]] std::string novelty_of(const Candidate& candidate, std::size_t rank) const;
  void carry_on(std::size_t from, std::size_t strayed);

  Edition& edition_;
  std::deque<Sample> samples_;
  std::unordered_map<std::uint64_t, std::size_t> by_state_;
  /// For a sample on a path: the next one there.
  std::unordered_map<std::size_t, std::pair<Move, std::size_t>> onward_;
  /// Moves that are new, new in their room, and neither.
  std::array<std::deque<Candidate>, 3> waiting_;
  std::unordered_set<std::string> made_;
  std::size_t expanded_ = 0;
};

}  // namespace diorama::explorer
