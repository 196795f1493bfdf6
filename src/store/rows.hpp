#pragma once

#include <optional>
#include <string>
#include <vector>

#include "database.hpp"

// A store is a save cut into the rows of one table, which docs/formats.md describes.

namespace diorama::storing {

namespace part {
inline constexpr std::string_view world = "world";
inline constexpr std::string_view version = "version";
inline constexpr std::string_view opened = "opened";
inline constexpr std::string_view played = "played";
inline constexpr std::string_view removed = "removed";
}  // namespace part

/// The names of two rows of `part::world`. The other two are `part::opened` and `part::played`.
inline constexpr std::string_view kHeadingRow = "heading";
inline constexpr std::string_view kDefinitionsRow = "definitions";

struct Row {
  std::int64_t position = 0;
  std::string json;
};

/// Refuses a database that is not a store, or whose format is too new.
void require_store(Database& database);
/// Makes an empty database a store with no rows, and refuses any other.
void make_store(Database& database);

/// The table, for the length of one transaction. It keeps the checksum of all its rows.
class Rows {
 public:
  explicit Rows(Database& database);

  [[nodiscard]] std::optional<Row> find(std::string_view part, std::string_view name) const;
  /// The JSON of a part's rows, in the order of their positions.
  [[nodiscard]] std::vector<std::string> all(std::string_view part) const;
  [[nodiscard]] std::int64_t last_position(std::string_view part) const;
  /// Writes the row unless it is so already. With no position it keeps its own, or has 0.
  void put(std::string_view part, std::string_view name, std::string_view json,
           std::optional<std::int64_t> position = {});
  void erase(std::string_view part, std::string_view name);
  void clear();
  /// Stores the checksum, if any row has changed.
  void seal();

  /// The text of the save that they make up. Refuses rows that do not match the checksum.
  [[nodiscard]] std::string as_save(std::size_t most_bytes) const;

  /// None if it has been deleted, as it must be after a deliberate edit.
  [[nodiscard]] std::optional<std::uint64_t> checksum() const noexcept { return checksum_; }
  [[nodiscard]] std::size_t changed() const noexcept { return changed_; }

 private:
  void count_change(std::uint64_t old_digest, std::uint64_t new_digest) noexcept;

  Database& database_;
  std::optional<std::uint64_t> checksum_;
  std::size_t changed_ = 0;
};

}  // namespace diorama::storing
