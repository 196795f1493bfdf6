#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "diorama/explore.hpp"
#include "diorama/progress.hpp"

// Would a new edition strand any player of the old one? See docs/patches.md.

namespace diorama {

struct PatchOptions {
  /// Its budgets are for the whole trial. Its `actor` is of the new edition.
  ExploreOptions search{};
  /// Of the old edition. Each is followed as far as it goes, and its expectations are ignored.
  std::vector<std::string> walkthroughs{};
  /// How many states to take besides the steps of the walkthroughs and of the explorer's own win.
  std::size_t max_plays = 2'000;
};

/// A game that could be won in the old edition, and is proven lost once it is restored on the new.
struct Stranding {
  /// From the start of the old edition.
  std::vector<Move> moves{};
  /// In the story's words.
  std::string cause{};
  /// What the restore said.
  std::vector<std::string> notes{};
};

struct PatchReport {
  /// Each state that was tried is counted in one of these four.
  std::size_t winnable = 0;
  std::size_t stranded = 0;
  std::size_t already_lost = 0;
  std::size_t unknown = 0;
  /// How many were restored with notes.
  std::size_t noted = 0;
  /// The shortest play that was found for each cause, and the shortest of them first.
  std::vector<Stranding> strandings{};
  /// The old edition's entities that are matched by a guess or not at all. On a board, `place` has
  /// the cell too.
  std::vector<EntityMatch> unsure{};
  /// The budget that ran out, if that left some unknown.
  SearchStop stopped = SearchStop::none;
  /// How many of the unknown are proven lost in the new edition, and unsettled in the old.
  std::size_t maybe_stranded = 0;
  /// The new edition is proven lost from its start, and the old one is not. That fails a patch even
  /// if nobody is proven stranded.
  bool unwinnable = false;
};

/// Takes states from all over the old edition, restores each on the new one, and looks for a win
/// from there. Running out of a budget is a result and not an error. Fails as `explore` does, and
/// with `bad_save` if the two are not editions of one story.
[[nodiscard]] Result<PatchReport> try_patch(const WorldModel& old_edition,
                                            const WorldModel& new_edition,
                                            const PatchOptions& options = {});

/// The member `patch` of `diorama test --json`. Throws `std::bad_alloc` if memory runs out.
[[nodiscard]] Value to_value(const PatchReport& report);
/// The same in words.
[[nodiscard]] Result<std::string> write_report(const PatchReport& report);

}  // namespace diorama
