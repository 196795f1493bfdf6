#include <algorithm>
#include <optional>

#include "accepted.hpp"
#include "fail.hpp"
#include "formats/formats.hpp"
#include "io/encoding.hpp"
#include "io/files.hpp"

namespace diorama::formats {
namespace {

constexpr std::string_view kOtherJson = "{";

// The mark of the format that a file has, or empty. It need not be well-formed.
std::string_view mark_of(std::string_view path) {
  const std::string head = io::start_of_file(path, 32);
  if (head.empty()) return {};
  if (head.starts_with(kDatabaseStart)) return kDatabaseStart;
  // The usual case, which needs no more of the file.
  for (const std::string_view mark : {kSaveMark, kProgressMark}) {
    if (head.starts_with(fmt::format("{{\"{}\"", mark))) return mark;
  }
  const Result<std::string> bytes = read_file(path);
  if (!accepted(bytes)) return {};
  std::optional<JsonDocument> document;
  const bool is_json = accepted(guarded([&] { document.emplace(*bytes); }));
  std::string storage;
  const std::string_view text = io::decode(*bytes, storage);
  for (const std::string_view mark : {kSaveMark, kProgressMark, kSourceMark, kPackMark}) {
    if (is_json ? static_cast<bool>(document->root()[mark])
                : text.find(fmt::format("\"{}\"", mark)) != std::string_view::npos) {
      return mark;
    }
  }
  return is_json && document->root().size() != 0 ? kOtherJson : "";
}

// `replaceable` are the marks of the formats that it may take the place of.
void write_over(std::string_view path, std::string_view bytes, std::string_view product,
                std::initializer_list<std::string_view> replaceable) {
  const std::string_view mark = mark_of(path);
  if (mark.empty() || std::ranges::count(replaceable, mark) != 0)
    return must(write_file(path, bytes));
  const std::string_view what = mark == kDatabaseStart ? "an SQLite database, such as a store"
                                : mark == kSourceMark  ? "a world source"
                                : mark == kPackMark    ? "a pack"
                                : mark == kOtherJson   ? "JSON of another kind"
                                                       : "a saved game";
  fail(ErrorCode::conflict, "{} is {}, which {} must not replace: choose another name", path, what,
       product);
}

}  // namespace

void write_saved_game(std::string_view path, std::string_view bytes) {
  write_over(path, bytes, "a save", {kSaveMark, kProgressMark, kOtherJson});
}

void write_export(std::string_view path, std::string_view bytes) {
  write_over(path, bytes, "an export", {kSourceMark});
}

}  // namespace diorama::formats
