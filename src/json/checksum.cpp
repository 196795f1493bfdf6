#include "json/checksum.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <forward_list>
#include <numeric>
#include <unordered_map>

#include "digest.hpp"
#include "hex.hpp"
#include "leniency.hpp"

namespace diorama {
namespace {

constexpr std::string_view kChecksum = "checksum";
constexpr std::string_view kSpelling = "spelling";
/// Every JSON library holds the integers up to this one exactly.
constexpr std::int64_t kLastExactInteger = std::int64_t{1} << 53U;

bool looks_whole(double number) noexcept {
  return std::abs(number) <= static_cast<double>(kLastExactInteger) && std::trunc(number) == number;
}

bool is_number(Json json) noexcept { return json.is(JsonKind::integer) || json.is(JsonKind::real); }

/// For each member of an object in turn, its place among them when they are sorted by name.
using Order = std::vector<std::size_t>;

// An object is expected in the order of the last one with the same names, and the first sorted.
class ExpectedOrders {
 public:
  /// `names` is the sum of their digests.
  Order& of(std::uint64_t names, std::size_t count) {
    Order& order = orders_[names];
    if (order.size() != count) {
      order.resize(count);
      std::iota(order.begin(), order.end(), 0);
    }
    return order;
  }

 private:
  std::unordered_map<std::uint64_t, Order> orders_;
};

// The numbers and the objects of a text that our compact writer wrote, in the order in which they
// begin. To parse it again for these would take several times as long as writing it.
class Outline {
 public:
  /// A number, or else an object, which has `count` of `names` from `first` on.
  struct Item {
    std::string_view number{};
    std::size_t first = 0;
    std::size_t count = 0;
  };

  explicit Outline(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      const std::size_t start = at;
      if (text[at] == '"') {
        at = skip_string(text, at) - 1;
        if (text[at + 1] == ':') add_name(text.substr(start, at + 1 - start));
      } else if (text[at] == '{') {
        open_.push_back(items.size());
        items.push_back({.first = open_names_.size()});
      } else if (text[at] == '}') {
        close_object();
      } else if (text[at] == '-' || (text[at] >= '0' && text[at] <= '9')) {
        at = text.find_first_of(",]}", at) - 1;
        items.push_back({.number = text.substr(start, at + 1 - start)});
      }
    }
  }

  std::vector<Item> items;
  std::vector<std::string_view> names;

 private:
  void add_name(std::string_view quoted) {
    open_names_.push_back(quoted.find('\\') == std::string_view::npos
                              ? quoted.substr(1, quoted.size() - 2)
                              : unescaped_.emplace_front(JsonDocument(quoted).root().string()));
  }

  void close_object() {
    Item& object = items[open_.back()];
    open_.pop_back();
    const auto own = open_names_.begin() + static_cast<std::ptrdiff_t>(object.first);
    object = {.first = names.size(), .count = open_names_.size() - object.first};
    names.insert(names.end(), own, open_names_.end());
    open_names_.erase(own, open_names_.end());
  }

  std::vector<std::size_t> open_;
  std::vector<std::string_view> open_names_;
  std::forward_list<std::string> unescaped_;
};

// Writes a note for each object and each number that is not as a reader would expect it.
class SpellingWriter {
 public:
  explicit SpellingWriter(JsonWriter& out) noexcept : out_(out) {}

  void write(const Outline& outline) {
    for (const Outline::Item& item : outline.items) {
      if (!item.number.empty()) note_number(item.number);
      if (item.count > 1) note_order(std::span(outline.names).subspan(item.first, item.count));
    }
  }

 private:
  void note_number(std::string_view number) {
    ++gap_;
    std::int64_t whole = 0;
    const char* end = number.data() + number.size();
    const std::string_view rest(std::from_chars(number.data(), end, whole).ptr, end);
    const bool is_exact = whole <= kLastExactInteger && whole >= -kLastExactInteger;
    if (is_exact && rest == ".0") out_.integer(std::exchange(gap_, 0));
    if (!is_exact && rest.empty()) out_.value(Value::list({std::exchange(gap_, 0), number}));
  }

  void note_order(std::span<const std::string_view> names) {
    ++gap_;
    std::uint64_t sum = 0;
    for (const std::string_view name : names) sum += digest_text(name);
    Order& order = expected_.of(sum, names.size());
    sorted_.resize(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) sorted_[order[i]] = i;
    const auto name = [&](std::size_t i) { return names[i]; };
    if (std::ranges::is_sorted(sorted_, {}, name)) return;
    std::ranges::sort(sorted_, {}, name);
    for (std::size_t place = 0; place < order.size(); ++place) order[sorted_[place]] = place;
    out_.begin_array();
    out_.integer(std::exchange(gap_, 0));
    for (const std::size_t place : order) out_.value(place);
    out_.end_array();
  }

  JsonWriter& out_;
  /// The numbers, and the objects of several members, since the last note.
  std::int64_t gap_ = 0;
  ExpectedOrders expected_;
  Order sorted_;
};

// Writes a document as it was sealed, if it has not been damaged. It trusts no note: the checksum
// judges the result.
class Respeller {
 public:
  explicit Respeller(Json spelling) : spelling_(spelling), notes_(spelling.items()) {}

  /// Without the checksum and the closing brace.
  std::string_view write_all(Json root) {
    write_members(root, 0);
    if (spelling_) {
      notes_ = {};
      out_.key(kSpelling);
      write(spelling_, 1);
    }
    return out_.text();
  }

 private:
  void write(Json json, std::size_t depth) {
    // No file of ours nests deeper than a schema inside a pack, where each level takes two.
    json.check_depth(depth / 3);
    if (json.is(JsonKind::array)) {
      out_.begin_array();
      for (const Json item : json.items()) write(item, depth + 1);
      out_.end_array();
    } else if (json.is(JsonKind::object)) {
      write_members(json, depth);
      out_.end_object();
    } else if (spelling_ && is_number(json)) {
      write_number(json.number());
    } else {
      out_.value(json.value());
    }
  }

  void write_members(Json object, std::size_t depth) {
    std::vector<JsonMember> members;
    for (const JsonMember member : object.members()) {
      if (depth > 0 || (member.name != kChecksum && member.name != kSpelling)) {
        members.push_back(member);
      }
    }
    if (spelling_ && members.size() > 1) put_in_order(members);
    out_.begin_object();
    for (const JsonMember& member : members) {
      out_.key(member.name);
      write(member.value, depth + 1);
    }
  }

  void put_in_order(std::vector<JsonMember>& members) {
    std::uint64_t names = 0;
    for (const JsonMember& member : members) names += digest_text(member.name);
    Order& order = expected_.of(names, members.size());
    if (const Json note = next_note(); note.size() == order.size() + 1) {
      auto place = ++note.items();
      for (std::size_t& each : order) {
        each = static_cast<std::size_t>((*place).integer());
        ++place;
      }
    }
    std::vector<JsonMember> sorted = members;
    std::ranges::sort(sorted, {}, &JsonMember::name);
    // Each is taken once, or a few notes could multiply the text without end.
    for (std::size_t i = 0; i < order.size(); ++i) {
      members[i] = std::exchange(sorted[order[i] % order.size()], {});
    }
  }

  void write_number(double number) {
    const Json note = next_note();
    if (note.size() == 2) {
      const std::string_view digits = (*++note.items()).string();
      std::int64_t exact = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), exact);
      if (static_cast<double>(exact) == number) return out_.integer(exact);
    }
    if (note || !looks_whole(number)) return out_.real(number);
    out_.integer(static_cast<std::int64_t>(number));
  }

  // Absent if the next number or object has none.
  Json next_note() {
    if (notes_.empty()) return {};
    const Json note = *notes_;
    const Json gap = note.size() != 0 ? *note.items() : note;
    if (++gap_ != gap.integer()) return {};
    gap_ = 0;
    ++notes_;
    return note;
  }

  Json spelling_;
  JsonRange<Json> notes_;
  std::int64_t gap_ = 0;
  ExpectedOrders expected_;
  JsonWriter out_;
};

}  // namespace

std::string seal(JsonWriter out) {
  out.end_object();
  std::string text = std::move(out).take();
  JsonWriter notes;
  notes.key(kSpelling).begin_array();
  SpellingWriter(notes).write(Outline(text));
  notes.end_array();
  text.back() = ',';
  text += notes.text();
  text += fmt::format(",\"{}\":\"{}\"}}\n", kChecksum, hex(digest_text(text)));
  return text;
}

void unseal(JsonDocument& document, const Limits& limits) {
  const Json checksum = document.root()[kChecksum];
  if (!checksum) return;
  const std::string_view text = document.text();
  const std::string_view before = text.substr(0, text.rfind(',', checksum.offset()));
  const bool last = text.find(',', checksum.offset()) == std::string_view::npos;
  if (last && hex(digest_text(before)) == checksum.string()) return;
  const Json spelling = document.root()[kSpelling];
  Respeller respeller(spelling);
  const std::string_view sealed = respeller.write_all(document.root());
  if (hex(digest_text(sealed)) != checksum.string()) {
    checksum.reject(
        "the file is damaged: its checksum does not match (after a deliberate edit, delete "
        "\"checksum\")");
  }
  if (spelling) document.replace_text(std::string(sealed) + '}', limits);
}

}  // namespace diorama
