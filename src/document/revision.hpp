#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "diorama/document.hpp"
#include "draft.hpp"
#include "statements.hpp"

namespace diorama::editing {

/// A document as it stands between two edits. An entity's index is its place in document order.
class Revision {
 public:
  /// `earlier` may be null. It is as for `CheckedFile`.
  Revision(std::string bytes, std::string_view name, const OpenOptions& options,
           const Revision* earlier);

  [[nodiscard]] const CheckedFile& file() const noexcept { return file_; }
  [[nodiscard]] const std::vector<Mention>& entities() const noexcept {
    return file_.notes.entities;
  }
  [[nodiscard]] const std::vector<Mention>& references() const noexcept { return references_; }
  [[nodiscard]] const std::vector<Statement>& statements() const noexcept { return statements_; }
  /// By index.
  [[nodiscard]] const std::vector<Node>& nodes() const noexcept { return nodes_; }
  void set_nodes(std::vector<Node> nodes);

  /// Throws for a node that is not there, and gives `kNowhere` for the top.
  [[nodiscard]] std::size_t index_of(Node node) const;
  /// These give `kNowhere` for a miss.
  [[nodiscard]] std::size_t find(Node node) const noexcept;
  [[nodiscard]] std::size_t find(Entity entity) const noexcept;
  [[nodiscard]] std::size_t index_at(std::size_t offset,
                                     std::size_t guess = kNowhere) const noexcept;
  [[nodiscard]] std::size_t parent_of(std::size_t index) const { return parents_.at(index); }
  /// Whether `inner` is `outer`, or is written inside it.
  [[nodiscard]] bool is_within(std::size_t inner, std::size_t outer) const noexcept;
  /// An entity's object, or the root for `kNowhere`. Throws unless the text is JSON.
  [[nodiscard]] Json object(std::size_t index) const;
  /// How many entities cannot have the key that they state.
  [[nodiscard]] std::size_t clashing_keys() const;

  /// The text to edit. Each entity's index is the number of its mark; those of references follow.
  [[nodiscard]] Draft draft(const JsonOptions& options) const;
  [[nodiscard]] std::size_t mark_of_reference(std::size_t position) const noexcept {
    return entities().size() + position;
  }
  /// A draft's text in the encoding of this one's bytes.
  [[nodiscard]] std::string encoded(std::string_view text) const;

 private:
  CheckedFile file_;
  std::vector<Statement> statements_;
  std::vector<Mention> references_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> parents_;
  /// Each node and its index, sorted.
  std::vector<std::pair<Node, std::size_t>> by_node_;
};

/// A file's bytes as UTF-8, without a byte-order mark.
[[nodiscard]] std::string decoded(std::string_view bytes);
/// The position in `mentions` of the one at `offset`, or `kNowhere`. It tries `guess` first.
[[nodiscard]] std::size_t mention_at(const std::vector<Mention>& mentions, std::size_t offset,
                                     std::size_t guess = kNowhere) noexcept;

}  // namespace diorama::editing
