#include "splicer.hpp"

#include <algorithm>
#include <optional>

#include "accepted.hpp"
#include "io/encoding.hpp"
#include "json/difference.hpp"
#include "leniency.hpp"

namespace diorama {

bool JsonSplicer::splice(const Limits& limits) {
  if (!earlier_.half_pairs_.empty()) return false;
  std::string cleaned;
  if (earlier_.cleaned_) {
    // No parser will see what is in the comments.
    if (io::find_bad_text(document_.text_)) return false;
    cleaned = without_comments(document_.text_);
  }
  const std::string_view text = earlier_.cleaned_ ? cleaned : document_.text_;
  const auto [head, tail] = common_ends(earlier_.text_, text);
  std::vector<Container> trail = containers_around(head, earlier_.text_.size() - tail);
  // A new item that starts like the next seems to be a change inside that one, so look further out.
  constexpr int kMostTries = 4;
  for (int tries = 0; tries < kMostTries && trail.size() > 1; ++tries, trail.pop_back()) {
    if (!replace_last(trail, text, limits)) continue;
    document_.cleaned_ = earlier_.cleaned_;
    if (earlier_.cleaned_) document_.text_ = document_.converted_ = std::move(cleaned);
    return true;
  }
  return false;
}

// Those that have these bytes between their brackets, outermost first.
std::vector<JsonSplicer::Container> JsonSplicer::containers_around(std::size_t begin,
                                                                   std::size_t end) const {
  const std::vector<JsonDocument::Token>& tokens = earlier_.tokens_;
  std::vector<Container> trail;
  // A token does not know where it ends, but only spaces and a comma lie between that and `bound`.
  std::size_t bound = earlier_.text_.size();
  for (std::uint32_t at = 0; tokens[at].kind >= JsonKind::array && tokens[at].offset < begin;) {
    const std::size_t bracket = earlier_.text_.find_last_not_of(" \t\r\n,", bound - 1);
    if (bracket < end) break;
    trail.push_back({at, bracket + 1});
    if (tokens[at].size == 0) break;
    const std::uint32_t past = tokens[at++].next;
    while (tokens[at].next < past && tokens[tokens[at].next].offset < begin) at = tokens[at].next;
    bound = tokens[at].next < past ? tokens[tokens[at].next].offset : bracket;
  }
  return trail;
}

bool JsonSplicer::replace_last(std::span<const Container> trail, std::string_view text,
                               Limits limits) {
  const Container old = trail.back();
  const std::span<const Container> outer = trail.first(trail.size() - 1);
  const std::size_t begin = earlier_.tokens_[old.index].offset;
  // Unsigned, so it wraps around for a text that has shrunk.
  const std::size_t growth = text.size() - earlier_.text_.size();
  limits.nesting -= outer.size();
  std::optional<JsonDocument> part;
  const Result<> parsed = guarded([&] {
    part.emplace(text.substr(begin, old.end + growth - begin), JsonOptions{.limits = limits});
  });
  if (!accepted(parsed) || !part || part->cleaned_) return false;

  const std::uint32_t after = earlier_.tokens_[old.index].next;
  const std::uint32_t total = earlier_.root().end_index();
  const std::uint32_t more_tokens = old.index + part->root().end_index() - after;
  document_.tokens_.reserve(total + more_tokens);
  document_.unescaped_.reserve(earlier_.unescaped_.size() + part->unescaped_.size());
  append(earlier_, 0, old.index, 0);
  append(*part, 0, part->root().end_index(), begin);
  append(earlier_, after, total, growth);
  for (const Container& each : outer) document_.tokens_[each.index].next += more_tokens;
  document_.parsed_part_ = old.index;
  return true;
}

// `shift` is how much further on their text now is.
void JsonSplicer::append(const JsonDocument& from, std::uint32_t first, std::uint32_t end,
                         std::size_t shift) {
  const std::uint32_t moved = static_cast<std::uint32_t>(document_.tokens_.size()) - first;
  for (std::uint32_t index = first; index < end; ++index) {
    JsonDocument::Token& token = document_.tokens_.emplace_back(from.tokens_[index]);
    token.offset += static_cast<std::uint32_t>(shift);
    token.next += moved;
    if (token.escaped) {
      token.word = document_.unescaped_.size();
      document_.unescaped_ += from.string(index);
    } else if (token.kind == JsonKind::string) {
      token.word = token.offset + 1;
    }
  }
}

}  // namespace diorama
