#pragma once

#include <memory>

#include "diorama/world.hpp"
#include "rows.hpp"

namespace diorama::storing {

/// What a store's rows hold, as forks that the next flush compares against.
struct Flushed {
  WorldModel world;
  /// Its baseline, under its definitions.
  std::shared_ptr<const WorldModel> opened;
  /// No entity with a row was created later, and no row of `part::played` has a later position.
  Entity newest;
  std::int64_t last_position = 0;
  /// False if the rows may not be what this library would write for `world`.
  bool exact = true;
};

/// For a world that has just been read from `rows`.
[[nodiscard]] Flushed as_read(const Rows& rows, const WorldModel& world);

/// Whether a store of `world` would hold anything else than one of `flushed`.
[[nodiscard]] bool differs(const WorldModel& flushed, const WorldModel& world);

/// Makes `rows` hold `world`. They now hold `last`, or with null anything.
[[nodiscard]] Flushed write_rows(Rows& rows, const Flushed* last, const WorldModel& world);

}  // namespace diorama::storing
