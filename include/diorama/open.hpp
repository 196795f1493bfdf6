#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/persist.hpp"

namespace diorama {

enum class Format : std::uint8_t {
  source,
  save,
  sharpee,         ///< a world saved by Sharpee, of any generation
  sharpee_engine,  ///< Sharpee's engine's save file, which wraps one
  progress,        ///< only what play changed: see progress.hpp. It is restored, and not opened
};

/// "source", "save", "sharpee", "sharpee-engine" or "progress". Followed by a NUL.
[[nodiscard]] std::string_view to_string(Format format) noexcept;

/// What opening a file found and did.
struct OpenReport {
  struct NewId {
    std::string old_id;
    std::string new_id;
  };

  Format format = Format::source;
  /// The entities of a legacy save whose IDs changed. Each keeps its old ID as its key.
  std::vector<NewId> new_ids{};
  /// Each thing that a legacy save got wrong, and what was done about it, as a sentence.
  std::vector<std::string> repairs{};
};

struct OpenOptions {
  /// Packs of the host's own that a file may name, beside the built-in ones.
  std::vector<Pack> packs{};
  /// For `new_world`. A file says which it has.
  IdStyle ids = IdStyle::classic;
  Limits limits{};
  LogCallback log{};
  /// Reads files in place of the file system, as from a game's archive.
  std::function<Result<std::string>(std::string_view path)> read_file{};
  /// Filled in on success.
  OpenReport* report = nullptr;
};

/// An empty world with the `fiction` pack and the host's.
[[nodiscard]] Result<WorldModel> new_world(const OpenOptions& options = {});
/// Installs a built-in pack and those that it needs, unless they are there.
[[nodiscard]] Result<> use_pack(WorldModel& world, std::string_view name);

/// Opens a source, a save or a legacy save, told apart by content. An error says where and why.
[[nodiscard]] Result<WorldModel> open(std::string_view path, const OpenOptions& options = {});
[[nodiscard]] Result<WorldModel> open_memory(std::string_view bytes,
                                             const OpenOptions& options = {});

/// Makes `world` what the file holds, or leaves it as it was. Its limits, log, rules and packs
/// stay available, and so do its lasting variables if the story is the same. Its handles and
/// history end.
[[nodiscard]] Result<> load(WorldModel& world, std::string_view path,
                            const OpenOptions& options = {});
[[nodiscard]] Result<> load_memory(WorldModel& world, std::string_view bytes,
                                   const OpenOptions& options = {});

struct FileInfo {
  Format format = Format::source;
  /// The format's number; for Sharpee's, the generation.
  int version = 0;
  Story story{};
};

/// Says what a file is and whose story it holds, without building its world.
[[nodiscard]] Result<FileInfo> read_info(std::string_view bytes, const Limits& limits = {});

}  // namespace diorama
