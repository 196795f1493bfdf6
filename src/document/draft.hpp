#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "check/checked_file.hpp"
#include "source_text.hpp"

namespace diorama::editing {

using checking::CheckedFile;
using checking::Mention;

/// Text that is to take the place of the bytes from `begin` to `end`.
struct Splice {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text{};
};

/// JSON on its way into a draft.
struct Piece {
  std::string text{};
  /// What its lines after the first are indented from.
  std::string indent{};
  /// A comment to follow it on its last line.
  std::string comment{};
  /// The number of each mark that goes with it, and its offset in `text`.
  std::vector<std::pair<std::size_t, std::size_t>> marks{};
};

/// The JSON string for `text`.
[[nodiscard]] std::string json_string(std::string_view text);

/// JSON with comments, in the middle of an edit. It writes in the style of what is around, and
/// leaves all else alone. Each change ends the life of every `Json` and `JsonItem` that it gave.
class Draft {
 public:
  /// `marks` are offsets to keep track of. One whose byte is deleted becomes `kNowhere`.
  /// `parsed` is the text as read with `options`, or null. It must outlive the draft's changes.
  Draft(std::string text, std::vector<std::size_t> marks, const JsonOptions& options,
        const JsonDocument* parsed)
      : text_(std::move(text)),
        marks_(std::move(marks)),
        options_(options),
        parsed_(parsed),
        is_parsed_(parsed != nullptr) {}

  [[nodiscard]] const std::string& text() const noexcept { return text_; }
  [[nodiscard]] std::size_t mark(std::size_t number) const { return marks_.at(number); }
  /// Throws unless the text is JSON.
  [[nodiscard]] Json root();
  /// The items that lead from the root to the value at a mark.
  [[nodiscard]] std::vector<JsonItem> trail_to(std::size_t number);
  /// A caller's JSON, checked, and with this text's line breaks.
  [[nodiscard]] Piece piece(std::string_view json) const;
  /// Marks the start of a piece, and gives the mark's number.
  std::size_t add_mark(Piece& piece);
  /// The same for a place in the text as it is now.
  std::size_t add_mark(std::size_t offset);

  /// They must not overlap.
  void apply(std::vector<Splice> splices);
  /// Adds an item before another, or with none last. `own_line` keeps it from sharing a line.
  void insert(Json container, Json before, const Piece& piece, bool own_line);
  /// Writes at a path, which must not be empty, and makes the objects that lead there.
  void set(Json from, std::span<const std::string> path, const Piece& piece);
  /// The comments around it stay.
  void erase(const JsonItem& item) { take_out(item, item.begin, false); }
  /// Takes it out with its comments and marks.
  [[nodiscard]] Piece cut(const JsonItem& item);

 private:
  struct Gap {
    Splice around;
    /// Where the piece goes in `around.text`.
    std::size_t inside = 0;
    std::string indent;
  };

  struct Snapshot {
    Snapshot(std::string copy, const JsonOptions& options, const JsonDocument* earlier)
        : text(std::move(copy)), json(text, options, earlier) {}

    std::string text;
    JsonDocument json;
  };

  [[nodiscard]] SourceText source_text() const noexcept { return SourceText(text_); }
  [[nodiscard]] std::size_t end_of(Json value) const noexcept {
    return source_text().past_value(value.offset());
  }
  [[nodiscard]] std::size_t end_of_previous(const JsonItem& item) const;
  [[nodiscard]] Gap gap_in_empty(Json container, bool own_line) const;
  void put(Gap gap, const Piece& piece);
  void take_out(const JsonItem& item, std::size_t from, bool with_comment);

  std::string text_;
  std::vector<std::size_t> marks_;
  JsonOptions options_;
  /// The text as it was last parsed, so that the next parse need take only what has changed.
  const JsonDocument* parsed_;
  bool is_parsed_;
  /// Owns `parsed_`, once that is no longer the one given.
  std::unique_ptr<const Snapshot> snapshot_;
};

/// What one step of a path leads to, if anything is written there.
[[nodiscard]] std::optional<JsonItem> step_into(Json container, std::string_view step);

}  // namespace diorama::editing
