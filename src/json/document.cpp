#include "json/document.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "diorama/text.hpp"
#include "fail.hpp"

namespace diorama {
namespace {

std::string_view kind_in_words(JsonKind kind) noexcept {
  constexpr std::array<std::string_view, 7> kWords{
      "null", "true or false", "a whole number", "a number", "text", "a list", "an object"};
  return kWords.at(static_cast<std::size_t>(kind));
}

}  // namespace

void JsonDocument::reject(std::size_t offset, ErrorCode code, std::string_view problem) const {
  const Position at = position(offset);
  throw Error(
      code,
      fmt::format("{}{}{}:{}: {}", name_, name_.empty() ? "" : ":", at.line, at.column, problem),
      at);
}

bool Json::says_same_as(Json other) const noexcept {
  const std::uint32_t count = end_index() - index_;
  if (count != other.end_index() - other.index_) return false;
  for (std::uint32_t i = 0; i < count; ++i) {
    const JsonDocument::Token& ours = document_->tokens_[index_ + i];
    const JsonDocument::Token& theirs = other.document_->tokens_[other.index_ + i];
    if (ours.kind != theirs.kind || ours.size != theirs.size) return false;
    const bool same = ours.kind == JsonKind::string ? document_->string(index_ + i) ==
                                                          other.document_->string(other.index_ + i)
                                                    : ours.word == theirs.word;
    if (!same) return false;
  }
  return true;
}

bool Json::is_spelt(std::string_view text) const noexcept {
  return *this && document_->text().substr(offset()).starts_with(text);
}

void Json::reject(ErrorCode code, std::string_view problem) const {
  if (!*this) throw Error(code, problem);
  document_->reject(offset(), code, problem);
}

void Json::reject(std::string_view problem) const {
  reject(*this ? document_->malformed_ : ErrorCode::bad_save, problem);
}

void Json::reject_kind(JsonKind wanted) const {
  reject(fmt::format("expected {}, not {}", kind_in_words(wanted),
                     *this ? kind_in_words(kind()) : "nothing"));
}

bool Json::boolean() const {
  expect(JsonKind::boolean);
  return document_->tokens_[index_].word != 0;
}

std::int64_t Json::integer() const {
  constexpr double kExact = 9007199254740992.0;
  if (is(JsonKind::real) && std::abs(number()) <= kExact && std::trunc(number()) == number()) {
    return static_cast<std::int64_t>(number());
  }
  expect(JsonKind::integer);
  return static_cast<std::int64_t>(document_->tokens_[index_].word);
}

double Json::number() const {
  if (is(JsonKind::integer)) return static_cast<double>(integer());
  expect(JsonKind::real);
  return std::bit_cast<double>(document_->tokens_[index_].word);
}

Json Json::operator[](std::string_view key) const noexcept {
  if (!is(JsonKind::object)) return {};
  for (const JsonMember member : JsonRange<JsonMember>(*this)) {
    if (member.name == key) return member.value;
  }
  return {};
}

Json Json::required(std::string_view key) const {
  expect(JsonKind::object);
  const Json member = (*this)[key];
  if (!member) reject(fmt::format("this object needs \"{}\"", key));
  return member;
}

void Json::allow_only(std::span<const std::string_view> keys) const {
  expect(JsonKind::object);
  for (const JsonMember member : members()) require_known(member, keys);
}

std::vector<JsonItem> items_of(Json container) {
  std::vector<JsonItem> items;
  items.reserve(container.size());
  if (container.is(JsonKind::array)) {
    for (const Json value : container.items())
      items.push_back({container, value, {}, value.offset()});
  } else if (container.is(JsonKind::object)) {
    for (const JsonMember member : container.members()) {
      items.push_back({container, member.value, member.name, member.key.offset()});
    }
  }
  return items;
}

void require_known(const JsonMember& member, std::span<const std::string_view> keys) {
  if (std::ranges::find(keys, member.name) != keys.end()) return;
  Suggestions suggestions(member.name);
  for (const std::string_view key : keys) suggestions.consider(key);
  member.key.reject(fmt::format("\"{}\" means nothing here{}", member.name, suggestions.hint()));
}

void Json::check_depth(std::size_t depth) const {
  if (depth > kMaxValueDepth) {
    reject(ErrorCode::limit,
           fmt::format("lists and maps cannot nest more than {} deep", kMaxValueDepth));
  }
}

Value Json::value(std::size_t depth) const {
  check_depth(depth);
  switch (kind()) {
    case JsonKind::boolean:
      return boolean();
    case JsonKind::integer:
      return integer();
    case JsonKind::real:
      return number();
    case JsonKind::string:
      return string();
    case JsonKind::array: {
      std::vector<Value> list;
      list.reserve(size());
      for (const Json item : items()) list.push_back(item.value(depth + 1));
      return Value::list(std::move(list));
    }
    case JsonKind::object: {
      std::vector<Member> map;
      map.reserve(size());
      for (const JsonMember member : members()) {
        map.push_back({member.name, member.value.value(depth + 1)});
      }
      return Value::map(std::move(map));
    }
    default:
      return {};
  }
}

}  // namespace diorama
