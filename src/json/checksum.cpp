#include "json/checksum.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "digest.hpp"
#include "hex.hpp"

namespace diorama {
namespace {

constexpr std::string_view kChecksum = "checksum";
constexpr std::string_view kSpelling = "spelling";
/// Every JSON library holds the integers up to this one exactly.
constexpr std::int64_t kExact = std::int64_t{1} << 53U;

bool looks_whole(double number) noexcept {
  return std::abs(number) <= static_cast<double>(kExact) && std::trunc(number) == number;
}

bool is_number(Json json) noexcept { return json.is(JsonKind::integer) || json.is(JsonKind::real); }

/// For each member of an object in turn, its place among them when they are sorted by name.
using Order = std::vector<std::size_t>;

// An object is expected in the order of the last one with the same names, and the first sorted.
class ExpectedOrders {
 public:
  Order& of(std::span<const JsonMember> members) {
    std::uint64_t names = 0;
    for (const JsonMember& member : members) names += digest_text(member.name);
    Order& order = orders_[names];
    if (order.size() != members.size()) {
      order.resize(members.size());
      std::iota(order.begin(), order.end(), 0);
    }
    return order;
  }

 private:
  std::unordered_map<std::uint64_t, Order> orders_;
};

// Writes a note for each object and each number that is not as a reader would expect it.
class SpellingWriter {
 public:
  explicit SpellingWriter(JsonWriter& out) noexcept : out_(out) {}

  void visit(Json json) {
    if (is_number(json)) return note_number(json);
    if (json.is(JsonKind::array)) {
      for (const Json item : json.items()) visit(item);
    } else if (json.is(JsonKind::object)) {
      if (json.size() > 1) note_order(json);
      for (const JsonMember member : json.members()) visit(member.value);
    }
  }

 private:
  void note_number(Json number) {
    ++gap_;
    if (number.is(JsonKind::real)) {
      if (looks_whole(number.number())) out_.integer(std::exchange(gap_, 0));
    } else if (number.integer() > kExact || number.integer() < -kExact) {
      out_.value(Value::list({std::exchange(gap_, 0), std::to_string(number.integer())}));
    }
  }

  void note_order(Json object) {
    ++gap_;
    members_.clear();
    for (const JsonMember member : object.members()) members_.push_back(member);
    Order& order = expected_.of(members_);
    sorted_.resize(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) sorted_[order[i]] = i;
    const auto name = [&](std::size_t i) { return members_[i].name; };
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
  std::vector<JsonMember> members_;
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
    Order& order = expected_.of(members);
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
  const Limits none{.file_bytes = SIZE_MAX, .text_bytes = SIZE_MAX};
  SpellingWriter(notes).visit(JsonDocument(text, {.limits = none}).root());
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
