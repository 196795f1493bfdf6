#include <algorithm>
#include <bit>
#include <bitset>

#include "diorama/text.hpp"
#include "fail.hpp"
#include "json_document.hpp"
#include "json_number.hpp"
#include "json_text.hpp"
#include "sorting.hpp"

namespace diorama::persist {

/// Cuts strict JSON into a document's tokens. No library's parser gives each value's position, and
/// none that is small enough to embed is fast enough.
class JsonBuilder {
 public:
  JsonBuilder(JsonDocument& document, const Limits& limits) noexcept
      : document_(document), text_(document.text_), tokens_(document.tokens_), limits_(limits) {}

  /// False, with nothing thrown, if the text is not strict JSON.
  [[gnu::flatten, gnu::noinline]] bool build() {
    constexpr std::size_t kUsualBytesPerToken = 10;
    tokens_.clear();
    tokens_.reserve(text_.size() / kUsualBytesPerToken + 1);
    document_.unescaped_.clear();
    for (bool opened = false;;) {
      if (!value(opened)) return false;
      for (; !open_.empty() && take(open_.back().closer); opened = false) close();
      if (open_.empty()) break;
      if (!opened && !take(',')) {
        return fault(open_.back().closer == '}' ? "expected ',' or '}'" : "expected ',' or ']'");
      }
      if (open_.back().closer == '}' && !key()) return false;
      ++open_.back().size;
    }
    peek();
    return at_ == text_.size() || fault("there is more after its end");
  }

  /// Throws the reason why `build` failed on a text that is UTF-8.
  [[noreturn]] void reject() const {
    const ErrorCode code = document_.malformed_;
    if (trim(text_).empty()) document_.reject(0, code, "it is empty");
    if (at_ == text_.size()) document_.reject(at_, code, "the JSON ends too soon; was it cut off?");
    document_.reject(at_, code, fmt::format("this is not JSON: {}", fault_));
  }

 private:
  using Token = JsonDocument::Token;

  static constexpr const char* kNoValue = "expected a value, such as a text in double quotes";

  /// A list or an object whose end is still to come.
  struct Open {
    std::uint32_t token = 0;
    std::uint32_t size = 0;
    char closer = 0;
    /// Whether two of its keys have had one mark, and so may be the same.
    bool suspect = false;
    std::bitset<256> marks{};
  };

  /// Notes what is wrong at `at_`, and gives false.
  bool fault(const char* words) noexcept {
    fault_ = words;
    return false;
  }

  /// The next byte that is not white space, or NUL at the end.
  char peek() noexcept {
    for (; at_ < text_.size(); ++at_) {
      const char c = text_[at_];
      if (c > ' ' || (c != ' ' && c != '\n' && c != '\r' && c != '\t')) return c;
    }
    return 0;
  }
  bool take(char wanted) noexcept {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }

  Token& add(JsonKind kind, std::uint64_t word = 0) {
    if (tokens_.size() == tokens_.capacity()) [[unlikely]] {
      make_room();
    }
    const auto next = static_cast<std::uint32_t>(tokens_.size() + 1);
    return tokens_.emplace_back(Token{kind, false, 0, static_cast<std::uint32_t>(at_), next, word});
  }
  [[gnu::noinline]] void make_room() { tokens_.reserve(tokens_.size() * 2); }

  /// Reads a scalar, or else the start of a list or an object, and says which in `opened`.
  bool value(bool& opened) {
    const char first = peek();
    opened = first == '{' || first == '[';
    if (first == '"') return string();
    if (opened) return open(first == '{');
    if (first == 't') return literal("true", JsonKind::boolean, 1);
    if (first == 'f') return literal("false", JsonKind::boolean, 0);
    return first == 'n' ? literal("null", JsonKind::null, 0) : number();
  }

  bool literal(std::string_view spelling, JsonKind kind, std::uint64_t word) {
    if (const std::string_view rest = text_.substr(at_); !rest.starts_with(spelling)) {
      if (spelling.starts_with(rest)) at_ = text_.size();
      return fault(kNoValue);
    }
    add(kind, word);
    at_ += spelling.size();
    return true;
  }

  // Up to 15 digits, and their power of ten, are exact as doubles, so one division rounds rightly.
  bool number() {
    constexpr std::size_t kExactDigits = 15;
    const auto byte = [&](std::size_t at) { return at < text_.size() ? text_[at] : '\0'; };
    const bool negative = byte(at_) == '-';
    const std::size_t first = at_ + (negative ? 1 : 0);
    std::size_t end = first;
    std::uint64_t digits = 0;
    const auto read_digits = [&] {
      const std::size_t start = end;
      for (; byte(end) >= '0' && byte(end) <= '9'; ++end) {
        digits = digits * 10 + static_cast<std::uint64_t>(byte(end) - '0');
      }
      return end - start;
    };
    const std::size_t whole = read_digits();
    const bool real = byte(end) == '.';
    end += real ? 1 : 0;
    const std::size_t decimals = real ? read_digits() : 0;
    if (whole == 0) return negative ? no_digit(first) : fault(kNoValue);
    if (whole > 1 && byte(first) == '0') return fault("a number cannot have a leading zero");
    if (real && decimals == 0) return no_digit(end);
    if (byte(end) == 'e' || byte(end) == 'E') {
      end += byte(end + 1) == '+' || byte(end + 1) == '-' ? 2U : 1U;
      return read_digits() > 0 ? hard_number(end) : no_digit(end);
    }
    if (whole + decimals > kExactDigits) return hard_number(end);
    if (real) {
      double scale = negative ? -1 : 1;
      for (std::size_t i = 0; i < decimals; ++i) scale *= 10;
      add(JsonKind::real, std::bit_cast<std::uint64_t>(static_cast<double>(digits) / scale));
    } else {
      add(JsonKind::integer, negative ? 0 - digits : digits);
    }
    at_ = end;
    return true;
  }
  bool no_digit(std::size_t at) noexcept {
    at_ = at;
    return fault("expected a digit");
  }
  [[gnu::noinline]] bool hard_number(std::size_t end) {
    const std::optional<JsonNumber> parsed = parse_json_number(text_.substr(at_, end - at_));
    if (!parsed) return fault("this number is too large");
    add(parsed->kind, parsed->bits);
    at_ = end;
    return true;
  }

  bool string() {
    Token& token = add(JsonKind::string, at_ + 1);
    const std::size_t start = ++at_;
    at_ = skip_plain_ascii(text_, start);
    std::size_t size = at_ - start;
    if ((at_ == text_.size() || text_[at_] != '"') && !rest_of_string(token, size)) return false;
    if (size > limits_.text_bytes) [[unlikely]] {
      reject_excess(token.offset, "this text passes the limit text_bytes", limits_.text_bytes);
    }
    token.size = static_cast<std::uint32_t>(size);
    ++at_;
    return true;
  }
  /// Goes on to the closing quote from an escape or a byte that is not ASCII.
  [[gnu::noinline]] bool rest_of_string(Token& token, std::size_t& size) {
    std::string& unescaped = document_.unescaped_;
    const std::size_t kept = unescaped.size();
    for (std::size_t run = token.offset + 1; at_ < text_.size(); run = at_) {
      while (at_ < text_.size() && static_cast<unsigned char>(text_[at_]) > INT8_MAX) {
        at_ = skip_plain_ascii(text_, at_ + 1);
      }
      const std::string_view plain = text_.substr(run, at_ - run);
      if (at_ == text_.size() || find_invalid_utf8(plain) != std::string_view::npos) return false;
      token.escaped = token.escaped || text_[at_] == '\\';
      if (token.escaped) {
        token.word = kept;
        unescaped += plain;
      }
      size = token.escaped ? unescaped.size() - kept : plain.size();
      if (text_[at_] == '"') return true;
      const std::size_t escape = unescape(text_.substr(at_), unescaped);
      if (escape == 0) return no_escape();
      const std::size_t next = at_ + escape;
      at_ = skip_plain_ascii(text_, next);
      unescaped += text_.substr(next, at_ - next);
    }
    return false;
  }
  bool no_escape() noexcept {
    if (text_[at_] != '\\') return fault("a text must escape a line break or a control character");
    const bool unicode = text_.substr(at_).starts_with("\\u");
    if (text_.find('"', at_) == std::string_view::npos) at_ = text_.size();
    return fault(unicode ? "\\u needs four hex digits, and a surrogate needs its other half"
                         : "there is no such escape; a backslash is written \\\\");
  }

  bool key() {
    if (peek() != '"') return fault("expected a key in double quotes");
    if (!string()) return false;
    const std::string_view name = document_.string(static_cast<std::uint32_t>(tokens_.size() - 1));
    const auto byte = [&](std::size_t at) {
      return std::size_t{static_cast<std::uint8_t>(name[at])};
    };
    const std::size_t size = name.size();
    Open& object = open_.back();
    const std::size_t mark =
        size == 0 ? 0 : (size * 67 + byte(0) + byte(size / 2) * 29 + byte(size - 1) * 11) % 256;
    object.suspect = object.suspect || object.marks[mark];
    object.marks[mark] = true;
    return take(':') || fault("expected ':'");
  }

  bool open(bool object) {
    if (open_.size() >= limits_.nesting) [[unlikely]] {
      reject_excess(at_, "this passes the limit nesting", limits_.nesting);
    }
    open_.push_back({static_cast<std::uint32_t>(tokens_.size()), 0, object ? '}' : ']'});
    add(object ? JsonKind::object : JsonKind::array);
    ++at_;
    return true;
  }

  void close() {
    const Open& closing = open_.back();
    Token& token = tokens_[closing.token];
    token.size = closing.size;
    token.next = static_cast<std::uint32_t>(tokens_.size());
    if (closing.suspect) refuse_repeated_keys(closing.token);
    open_.pop_back();
  }

  [[noreturn, gnu::noinline]] void reject_excess(std::size_t offset, std::string_view words,
                                                 std::size_t limit) const {
    document_.reject(offset, ErrorCode::limit, fmt::format("{} ({})", words, limit));
  }

  [[gnu::noinline]] void refuse_repeated_keys(std::uint32_t object) {
    keys_.clear();
    for (std::uint32_t key = object + 1; key < tokens_.size(); key = tokens_[key + 1].next) {
      keys_.push_back(key);
    }
    // By length first, which settles nearly every comparison.
    sort_items(keys_, {}, [&](std::uint32_t key) {
      return std::tuple(tokens_[key].size, document_.string(key), key);
    });
    const auto twice = std::ranges::adjacent_find(
        keys_, {}, [&](std::uint32_t key) { return document_.string(key); });
    if (twice == keys_.end()) return;
    document_.reject(
        tokens_[twice[1]].offset, document_.malformed_,
        fmt::format("this object already has \"{}\", on line {}", document_.string(*twice),
                    document_.position(tokens_[*twice].offset).line));
  }

  JsonDocument& document_;
  std::string_view text_;
  std::vector<Token>& tokens_;
  const Limits& limits_;
  std::size_t at_ = 0;
  const char* fault_ = "";
  std::vector<Open> open_;
  std::vector<std::uint32_t> keys_;
};

JsonDocument::JsonDocument(std::string_view bytes, const JsonOptions& options)
    : name_(options.name), malformed_(options.malformed) {
  // Offsets have 32 bits, and UTF-16 can grow by half.
  const std::size_t most = std::min<std::size_t>(options.limits.file_bytes, INT32_MAX);
  if (bytes.size() > most) {
    reject(0, ErrorCode::limit, fmt::format("this file passes the limit file_bytes ({})", most));
  }
  if (auto utf8 = from_utf16(bytes)) bytes = converted_ = *std::move(utf8);
  text_ = without_byte_order_mark(bytes);
  if (text_ != without_byte_order_mark(text_)) reject(0, malformed_, "it has two byte-order marks");
  if (JsonBuilder(*this, options.limits).build()) return;

  if (const std::size_t at = find_invalid_utf8(text_); at != std::string_view::npos) {
    reject(at, malformed_, kNotUtf8);
  }
  if (auto cleaned = without_comments(text_)) text_ = converted_ = *std::move(cleaned);
  if (options.takes_half_pairs) {
    converted_ = std::string(text_);
    half_pairs_ = replace_half_pairs(converted_);
    text_ = converted_;
  }
  JsonBuilder builder(*this, options.limits);
  if (!builder.build()) builder.reject();
}

void JsonDocument::replace_text(std::string text, const Limits& limits) {
  text_ = converted_ = std::move(text);
  lines_ = {};
  JsonBuilder builder(*this, limits);
  if (!builder.build()) builder.reject();
}

}  // namespace diorama::persist
