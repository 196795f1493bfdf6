#include "accepted.hpp"
#include "fail.hpp"
#include "formats/formats.hpp"
#include "io/files.hpp"

namespace diorama::formats {
namespace {

// What the file is, if it is worth more than a save; else empty.
std::string_view irreplaceable(std::string_view path) {
  const std::string head = io::start_of_file(path, 32);
  if (head.empty()) return {};
  if (head.starts_with(kDatabaseStart)) return "an SQLite database, such as a store";
  // The usual case, which needs no more of the file.
  for (const std::string_view mark : {kSaveMark, kProgressMark}) {
    if (head.starts_with(fmt::format("{{\"{}\"", mark))) return {};
  }
  const Result<std::string_view> kind = guarded([&]() -> std::string_view {
    const std::string bytes = must(read_file(path));
    const JsonDocument document(bytes);
    if (document.root()[kSourceMark]) return "a world source";
    return document.root()[kPackMark] ? "a pack" : "";
  });
  return accepted(kind) ? *kind : "";
}

}  // namespace

void write_saved_game(std::string_view path, std::string_view bytes) {
  if (const std::string_view what = irreplaceable(path); !what.empty()) {
    fail(ErrorCode::conflict, "{} is {}, which a save must not replace: choose another name", path,
         what);
  }
  must(write_file(path, bytes));
}

}  // namespace diorama::formats
