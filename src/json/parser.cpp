#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "diorama/text.hpp"
#include "fail.hpp"
#include "io/encoding.hpp"
#include "json/document.hpp"
#include "leniency.hpp"
#include "splicer.hpp"

namespace diorama {

/// Turns nlohmann's SAX events into a document's tokens. The events carry no position, so it
/// follows along in the text, which the parser has already found to be well-formed that far.
class JsonParser {
 public:
  JsonParser(JsonDocument& document, const Limits& limits) noexcept
      : document_(document), text_(document.text_), tokens_(document.tokens_), limits_(limits) {}

  /// False, with nothing thrown, if the text is not strict JSON.
  bool parse() {
    constexpr std::size_t kUsualBytesPerToken = 10;
    // The parser holds a string several times over before it reports it.
    const std::size_t huge =
        find_long_string(text_, std::max(limits_.text_bytes, Limits().text_bytes));
    if (huge != std::string_view::npos) reject_long_string(huge);
    tokens_.clear();
    tokens_.reserve(text_.size() / kUsualBytesPerToken + 1);
    document_.unescaped_.clear();
    return nlohmann::json::sax_parse(text_.data(), text_.data() + text_.size(), this);
  }
  [[noreturn]] void reject() const {
    document_.reject(fault_offset_, document_.malformed_, fault_);
  }

  bool null() { return scalar(JsonKind::null, 0); }
  bool boolean(bool flag) { return scalar(JsonKind::boolean, flag ? 1 : 0); }
  bool number_integer(std::int64_t number) {
    return scalar(JsonKind::integer, static_cast<std::uint64_t>(number));
  }
  bool number_unsigned(std::uint64_t number) {
    if (number > INT64_MAX) return number_float(static_cast<double>(number), {});
    return scalar(JsonKind::integer, number);
  }
  bool number_float(double number, const std::string& /*spelling*/) {
    return scalar(JsonKind::real, std::bit_cast<std::uint64_t>(number));
  }
  bool string(const std::string& value) {
    Token& token = add(JsonKind::string);
    if (value.size() > limits_.text_bytes) reject_long_string(at_);
    token.size = static_cast<std::uint32_t>(value.size());
    token.word = ++at_;
    // An escape is longer than what it stands for, so the first starts within that length.
    token.escaped = text_.substr(at_, value.size()).find('\\') != std::string_view::npos;
    if (token.escaped) {
      token.word = document_.unescaped_.size();
      document_.unescaped_ += value;
      while (text_[at_] != '"') at_ += text_[at_] == '\\' ? 2U : 1U;
    } else {
      at_ += value.size();
    }
    ++at_;
    return true;
  }
  bool key(const std::string& name) { return string(name); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::array); }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
  bool end_array() { return close(); }
  bool end_object() {
    tokens_[open_.back()].size /= 2;
    refuse_repeated_keys(open_.back());
    return close();
  }
  bool parse_error(std::size_t read, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    if (trim(text_).empty()) return fault(0, "it is empty");
    if (read > text_.size()) return fault(text_.size(), "the JSON ends too soon; was it cut off?");
    // The library's words begin with its own code and position, and may end in a long quotation.
    std::string_view words = error.what();
    const std::size_t dash = words.find(" - ");
    words.remove_prefix(dash != std::string_view::npos ? dash + 3 : words.find("] ") + 2);
    words = words.substr(0, std::min(words.find("; last read"), words.find(" parsing '")));
    // It counts to the end of what it refuses. Only inside a string is that the place to look.
    std::size_t offset = read - 1;
    if (!tokens_.empty() && has_leading_zero(text_.substr(tokens_.back().offset))) {
      return fault(tokens_.back().offset, "this is not JSON: a number cannot have a leading zero");
    }
    if (!words.starts_with("invalid string")) offset = std::min(offset, next_token());
    return fault(offset, fmt::format("this is not JSON: {}", plainly(error.what(), words)));
  }

 private:
  using Token = JsonDocument::Token;

  [[noreturn]] void reject_long_string(std::size_t offset) const {
    document_.reject(offset, ErrorCode::limit,
                     fmt::format("this text passes the limit text_bytes ({})", limits_.text_bytes));
  }

  bool fault(std::size_t offset, std::string problem) {
    fault_offset_ = offset;
    fault_ = std::move(problem);
    return false;
  }

  static bool between_tokens(char c) noexcept { return c <= ' ' || c == ',' || c == ':'; }

  // The library takes the zero for a whole number, and refuses what follows it.
  static bool has_leading_zero(std::string_view text) noexcept {
    if (text.starts_with('-')) text.remove_prefix(1);
    return text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9';
  }

  // The commonest slips, for which the library's words would mislead an author.
  static std::string_view plainly(std::string_view all, std::string_view words) noexcept {
    if (all.ends_with("; expected ']'")) return "expected ',' or ']'";
    if (all.ends_with("; expected '}'")) return "expected ',' or '}'";
    if (all.ends_with("; expected string literal")) return "expected a key in double quotes";
    if (all.ends_with("; expected ':'")) return "expected ':'";
    if (all.ends_with("; expected end of input")) return "there is more after its end";
    if (words == "invalid literal" || words.ends_with("or a literal")) {
      return "expected a value, such as a text in double quotes";
    }
    if (words.ends_with("after backslash")) {
      return R"(there is no such escape; a backslash is written \\)";
    }
    return words;
  }

  [[nodiscard]] std::size_t next_token() const noexcept {
    const std::size_t next = text_.find_first_not_of(" \t\r\n", at_);
    const bool is_separator = next < text_.size() && (text_[next] == ',' || text_[next] == ':');
    return is_separator ? text_.find_first_not_of(" \t\r\n", next + 1) : next;
  }

  Token& add(JsonKind kind) {
    while (between_tokens(text_[at_])) ++at_;
    if (!open_.empty()) ++tokens_[open_.back()].size;
    const auto next = static_cast<std::uint32_t>(tokens_.size() + 1);
    return tokens_.emplace_back(Token{kind, false, 0, static_cast<std::uint32_t>(at_), next, 0});
  }

  bool scalar(JsonKind kind, std::uint64_t word) {
    add(kind).word = word;
    const auto ends = [](char c) { return between_tokens(c) || c == ']' || c == '}'; };
    while (at_ < text_.size() && !ends(text_[at_])) ++at_;
    return true;
  }

  bool open(JsonKind kind) {
    add(kind);
    if (open_.size() >= limits_.nesting) {
      document_.reject(at_, ErrorCode::limit,
                       fmt::format("this passes the limit nesting ({})", limits_.nesting));
    }
    open_.push_back(static_cast<std::uint32_t>(tokens_.size() - 1));
    ++at_;
    return true;
  }

  bool close() {
    while (between_tokens(text_[at_])) ++at_;
    ++at_;
    tokens_[open_.back()].next = static_cast<std::uint32_t>(tokens_.size());
    open_.pop_back();
    return true;
  }

  void refuse_repeated_keys(std::uint32_t object) {
    if (tokens_[object].size < 2) return;
    keys_.clear();
    for (std::uint32_t key = object + 1; key < tokens_.size(); key = tokens_[key + 1].next) {
      keys_.push_back(key);
    }
    // By length first, which settles nearly every comparison.
    std::ranges::sort(keys_, {}, [&](std::uint32_t key) {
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
  std::vector<std::uint32_t> open_;
  std::vector<std::uint32_t> keys_;
  std::size_t fault_offset_ = 0;
  std::string fault_;
};

JsonDocument::JsonDocument(std::string_view bytes, const JsonOptions& options,
                           const JsonDocument* earlier)
    : name_(options.name), malformed_(options.malformed) {
  // Offsets have 32 bits, and UTF-16 can grow by half.
  const std::size_t most = std::min<std::size_t>(options.limits.file_bytes, INT32_MAX);
  if (bytes.size() > most) {
    reject(0, ErrorCode::limit, fmt::format("this file passes the limit file_bytes ({})", most));
  }
  text_ = io::decode(bytes, converted_);
  if (earlier != nullptr && JsonSplicer(*this, *earlier).splice(options.limits)) return;
  if (text_.starts_with("\xef\xbb\xbf")) reject(0, malformed_, "it has two byte-order marks");
  if (const auto bad = io::find_bad_text(text_)) reject(bad->offset, malformed_, bad->problem);
  if (JsonParser(*this, options.limits).parse()) return;

  std::string strict = without_comments(text_);
  if (options.takes_half_pairs) half_pairs_ = replace_half_pairs(strict);
  replace_text(std::move(strict), options.limits);
}

void JsonDocument::replace_text(std::string text, const Limits& limits) {
  text_ = converted_ = std::move(text);
  cleaned_ = true;
  parsed_part_ = 0;
  lines_ = {};
  JsonParser parser(*this, limits);
  if (!parser.parse()) parser.reject();
}

}  // namespace diorama
