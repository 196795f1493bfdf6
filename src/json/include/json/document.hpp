#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/options.hpp"
#include "io/lines.hpp"

// The one reader of JSON, which nlohmann/json parses. A document is a flat list of tokens, so that
// no depth of nesting can overflow the stack, and every token knows its place in the file. All here
// throws an `Error` whose message begins `name:line:column:`.

namespace diorama {

enum class JsonKind : std::uint8_t { null, boolean, integer, real, string, array, object };

class JsonDocument;
struct JsonMember;
template <class Item>
class JsonRange;

/// A value in a document, or an absent one. Good while the document lives and is not moved.
class Json {
 public:
  Json() noexcept = default;
  Json(const JsonDocument* document, std::uint32_t index) noexcept
      : document_(document), index_(index) {}

  /// Whether it is there. An absent value reads as null, and has no items or members.
  explicit operator bool() const noexcept { return document_ != nullptr; }
  [[nodiscard]] JsonKind kind() const noexcept;
  [[nodiscard]] bool is(JsonKind wanted) const noexcept { return kind() == wanted; }
  [[nodiscard]] bool is_null() const noexcept { return is(JsonKind::null); }

  /// Each of these rejects a value of another kind. The value must be there.
  [[nodiscard]] bool boolean() const;
  /// Takes `3.0` too.
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] std::string_view string() const;
  /// False if it is absent or null.
  [[nodiscard]] bool flag() const { return !is_null() && boolean(); }
  /// These three take an absent value or null as empty.
  [[nodiscard]] std::string_view text() const { return is_null() ? "" : string(); }
  [[nodiscard]] JsonRange<Json> items() const;
  [[nodiscard]] JsonRange<JsonMember> members() const;
  /// How many items or members it has.
  [[nodiscard]] std::size_t size() const noexcept;

  /// An object's member; absent if there is none, or if this is no object.
  [[nodiscard]] Json operator[](std::string_view key) const noexcept;
  /// Rejects an object without it.
  [[nodiscard]] Json required(std::string_view key) const;
  /// Rejects an object with any other key, and suggests the nearest of these.
  void allow_only(std::span<const std::string_view> keys) const;
  void allow_only(std::initializer_list<std::string_view> keys) const {
    allow_only(std::span(keys.begin(), keys.end()));
  }

  /// The same data as a `Value`, with no entities. Rejects nesting past `kMaxValueDepth`.
  [[nodiscard]] Value value() const { return value(0); }
  /// Rejects it if it lies `depth` levels inside a value, and that is too deep.
  void check_depth(std::size_t depth) const;

  /// Where it starts in the document's text.
  [[nodiscard]] std::size_t offset() const noexcept;
  /// The number of its first token, which orders values as `offset` does; and that after its last.
  [[nodiscard]] std::uint32_t index() const noexcept { return index_; }
  [[nodiscard]] std::uint32_t end_index() const noexcept;
  /// Whether `inner`, of the same document, is this or lies inside it.
  [[nodiscard]] bool holds(Json inner) const noexcept {
    return inner.index_ >= index_ && inner.index_ < end_index();
  }
  /// Whether both are absent, or have the same data in the same order. Their documents may differ.
  [[nodiscard]] bool says_same_as(Json other) const noexcept;
  /// Whether the document has it as exactly this text, which is a whole object or array.
  [[nodiscard]] bool is_spelt(std::string_view text) const noexcept;
  [[noreturn]] void reject(ErrorCode code, std::string_view problem) const;
  /// With the document's code for a malformed file.
  [[noreturn]] void reject(std::string_view problem) const;
  /// Runs `body`, and gives an `Error` that it throws this value's position, unless it has one.
  template <class Body>
  decltype(auto) locate(Body&& body) const {
    try {
      return body();
    } catch (const Error& error) {
      if (!*this || error.position().line != 0 || error.code() == ErrorCode::out_of_memory) throw;
      reject(error.code(), error.message());
    }
  }

 private:
  template <class Item>
  friend class JsonRange;
  void expect(JsonKind wanted) const {
    if (!is(wanted)) reject_kind(wanted);
  }
  [[noreturn]] void reject_kind(JsonKind wanted) const;
  [[nodiscard]] Value value(std::size_t depth) const;

  const JsonDocument* document_ = nullptr;
  std::uint32_t index_ = 0;
};

struct JsonMember {
  std::string_view name;
  Json key;
  Json value;
};

/// An item of a list, or a member of an object.
struct JsonItem {
  Json container;
  Json value;
  std::string_view name;
  /// Where it starts, with its name if it has one.
  std::size_t begin = 0;
};

/// None for a value of any other kind.
[[nodiscard]] std::vector<JsonItem> items_of(Json container);

/// Rejects a member whose name is none of `keys`, and suggests the nearest.
void require_known(const JsonMember& member, std::span<const std::string_view> keys);

struct JsonOptions {
  /// What messages call the file.
  std::string_view name{};
  Limits limits{};
  /// The code for text that is not JSON, or has the wrong shape.
  ErrorCode malformed = ErrorCode::bad_save;
  /// Reads an escape that is half of a surrogate pair as U+FFFD, and does not refuse it.
  bool takes_half_pairs = false;
};

class JsonDocument {
 public:
  /// Takes what `io::decode` does, with comments and trailing commas. Refuses a key that
  /// one object has twice. `bytes` must outlive the document. Given an `earlier` version that was
  /// read with the same options, it parses only a list or an object around all that differs.
  explicit JsonDocument(std::string_view bytes, const JsonOptions& options = {},
                        const JsonDocument* earlier = nullptr);
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;

  /// Becomes the document of `text`, which is strict JSON. Each `Json` of the old one ends.
  void replace_text(std::string text, const Limits& limits);

  [[nodiscard]] Json root() const noexcept { return {this, 0}; }
  /// The only part that was parsed: the root, unless all else is as in the earlier version.
  [[nodiscard]] Json parsed_part() const noexcept { return {this, parsed_part_}; }
  /// As UTF-8, with spaces in place of comments and trailing commas.
  [[nodiscard]] std::string_view text() const noexcept { return text_; }
  [[nodiscard]] Position position(std::size_t offset) const {
    return lines_.position(text_, offset);
  }
  [[noreturn]] void reject(std::size_t offset, ErrorCode code, std::string_view problem) const;
  /// The offsets of the escapes that `takes_half_pairs` let through.
  [[nodiscard]] std::span<const std::size_t> half_pairs() const noexcept { return half_pairs_; }

 private:
  friend class Json;
  friend class JsonParser;
  friend class JsonSplicer;
  template <class Item>
  friend class JsonRange;

  /// An object's tokens are its keys and values in turn.
  struct Token {
    JsonKind kind = JsonKind::null;
    /// For a string: whether it lies in `unescaped_`, and not in the text.
    bool escaped = false;
    /// A string's bytes, or the items or members inside.
    std::uint32_t size = 0;
    std::uint32_t offset = 0;
    /// The token after all that is inside this one.
    std::uint32_t next = 0;
    /// A scalar's bits, or where a string starts.
    std::uint64_t word = 0;
  };

  [[nodiscard]] std::string_view string(std::uint32_t index) const noexcept {
    const Token& token = tokens_[index];
    return {(token.escaped ? unescaped_.data() : text_.data()) + token.word, token.size};
  }

  std::string name_;
  ErrorCode malformed_;
  std::string_view text_;
  /// Holds the text if it had to be converted or cleaned.
  std::string converted_;
  /// Whether comments or trailing commas may have been taken out of it.
  bool cleaned_ = false;
  std::uint32_t parsed_part_ = 0;
  std::string unescaped_;
  std::vector<Token> tokens_;
  std::vector<std::size_t> half_pairs_;
  mutable io::Lines lines_;
};

/// The items of an array, or the members of an object. It is its own iterator.
template <class Item>
class JsonRange {
 public:
  using value_type = Item;
  using difference_type = std::ptrdiff_t;

  JsonRange() noexcept = default;
  explicit JsonRange(Json outer) noexcept
      : at_(outer.document_, outer.index_ + 1), left_(outer.size()) {}

  [[nodiscard]] JsonRange begin() const noexcept { return *this; }
  [[nodiscard]] static std::default_sentinel_t end() noexcept { return {}; }
  [[nodiscard]] bool empty() const noexcept { return left_ == 0; }
  bool operator==(std::default_sentinel_t /*end*/) const noexcept { return empty(); }
  Item operator*() const noexcept {
    if constexpr (kMembers) {
      return {at_.document_->string(at_.index_), at_, {at_.document_, at_.index_ + 1}};
    } else {
      return at_;
    }
  }
  JsonRange& operator++() noexcept {
    at_.index_ = at_.document_->tokens_[at_.index_ + (kMembers ? 1 : 0)].next;
    --left_;
    return *this;
  }
  void operator++(int) noexcept { ++*this; }

 private:
  static constexpr bool kMembers = std::is_same_v<Item, JsonMember>;
  Json at_;
  std::size_t left_ = 0;
};

inline JsonKind Json::kind() const noexcept {
  return *this ? document_->tokens_[index_].kind : JsonKind::null;
}

inline std::size_t Json::offset() const noexcept {
  return *this ? document_->tokens_[index_].offset : 0;
}

inline std::uint32_t Json::end_index() const noexcept {
  return *this ? document_->tokens_[index_].next : 0;
}

inline std::string_view Json::string() const {
  expect(JsonKind::string);
  return document_->string(index_);
}

inline JsonRange<Json> Json::items() const {
  if (!is_null()) expect(JsonKind::array);
  return JsonRange<Json>(*this);
}

inline JsonRange<JsonMember> Json::members() const {
  if (!is_null()) expect(JsonKind::object);
  return JsonRange<JsonMember>(*this);
}

inline std::size_t Json::size() const noexcept {
  return kind() >= JsonKind::array ? document_->tokens_[index_].size : 0;
}

}  // namespace diorama
