#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "diorama/world.hpp"

// Diorama's own two formats: the source that an author writes, and the save that a program does.
// `diorama::open` reads any format, and knows the built-in packs. Paths are UTF-8.

namespace diorama {

/// The newest formats that this library reads, and the ones that it writes.
inline constexpr int kSourceFormat = 1;
inline constexpr int kSaveFormat = 2;

struct ReadOptions {
  /// What the world starts from. The file's own `ids` win.
  WorldOptions world{};
  /// Gives `registry` with the named pack and its dependencies added, or null if it knows no such
  /// pack. It is asked for each pack that a file names and `world.registry` lacks.
  std::function<Result<Registry::Ptr>(const Registry::Ptr& registry, std::string_view pack)>
      add_pack{};
  /// What messages call the file.
  std::string name{};
  /// Reads a pack's file that a source names. `path` is relative to the source's folder, has `/`
  /// between its steps, and never climbs out.
  std::function<Result<std::string>(std::string_view path)> read_beside{};
};

[[nodiscard]] Result<WorldModel> read_source(std::string_view text,
                                             const ReadOptions& options = {});
/// A source that loads to an equal world, IDs and order of creation included. It is `busy` inside a
/// transaction.
[[nodiscard]] Result<std::string> write_source(const WorldModel& world);
/// `write_source`, and then `write_file`. It is `conflict` if the file is a saved game, a pack, a
/// store or other JSON.
[[nodiscard]] Result<> export_source(const WorldModel& world, std::string_view path);

/// The traits of a pack that cannot be had are kept, and are written back by the next save.
[[nodiscard]] Result<WorldModel> read_save(std::string_view text, const ReadOptions& options = {});
/// The whole world and its baseline. The same calls give the same bytes.
[[nodiscard]] Result<std::string> write_save(const WorldModel& world);
/// `write_save`, and then `write_file`. It is `conflict` if the file is a source, a pack or a
/// store.
[[nodiscard]] Result<> save(const WorldModel& world, std::string_view path);

[[nodiscard]] Result<std::string> read_file(std::string_view path, const Limits& limits = {});
/// Writes beside `path`, flushes to the disk and renames, so a crash leaves the old file or the
/// new. It follows links and keeps the file's owner and permissions; a read-only file is `io`.
[[nodiscard]] Result<> write_file(std::string_view path, std::string_view bytes);

}  // namespace diorama
