#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "diorama/change.hpp"
#include "fail.hpp"
#include "fiction/language/grammar.hpp"

namespace diorama::language {

/// What a part of a rule may use.
struct Allowed {
  bool action = false;
  bool self = false;
  bool each = false;
  bool chance = false;
  bool fail = false;
  /// Any map is a value, however like a misspelt expression.
  bool any_map = false;
};

/// Reads values, conditions and effects. A problem is thrown, and noted by the nearest `tolerate`.
class NodeReader {
 public:
  NodeReader(const Registry& registry, std::string_view pack, Notes& notes) noexcept
      : registry_(registry), pack_(pack), notes_(notes) {}

  Allowed allowed;

  /// Absent if `body`, which gives a node, meets a problem.
  template <class Body>
  Node tolerate(const Body& body) {
    const Place before = place_;
    const Allowed was_allowed = allowed;
    try {
      return body();
    } catch (const Error& error) {
      if (error.code() == ErrorCode::out_of_memory) throw;
      notes_.problems.push_back({error.code(), path_, std::string(error.message())});
      path_.resize(before.length);
      place_ = before;
      allowed = was_allowed;
      return {};
    }
  }
  /// Runs `body` one step further into the JSON.
  template <class Body>
  auto at(std::string_view step, const Body& body) {
    const std::size_t length = path_.size();
    // Each mention and each problem has a copy of the path.
    constexpr std::size_t kLongestPath = 1024;
    if (length + step.size() > kLongestPath)
      fail(ErrorCode::limit, "a path into a rule cannot pass {} bytes", kLongestPath);
    path_.append(length > 0 ? "/" : "").append(path_step(step));
    place_.length = path_.size();
    auto result = body();
    path_.resize(place_.length = length);
    return result;
  }

  /// Absent if `object` lacks it.
  [[nodiscard]] Node member(const Value& object, const Part& part,
                            std::span<const Node> earlier = {});
  [[nodiscard]] Node condition(const Value& json);
  /// Requires an object with only the members of `form`.
  void check_members(const Value& json, const Form& form);
  [[noreturn]] void reject_at(std::string_view member, std::string_view problem);

 private:
  struct Place {
    /// That of `path_`, but while a problem is on its way out.
    std::size_t length = 0;
    std::size_t clause = 0;
    bool in_condition = false;
  };

  [[nodiscard]] Node of_sort(Sort sort, const Value& json, const Value& object,
                             std::span<const Node> earlier);
  [[nodiscard]] Node clause(const Value& json, std::span<const Form> forms, bool is_condition);
  [[nodiscard]] Node in_form(const Value& json, const Form& form);
  void check_whole(const Node& node);
  template <class Read>
  [[nodiscard]] Node list_of(Op op, const Value& json, const Read& read);

  // values.cpp
  [[nodiscard]] Node entity(const Value& json);
  [[nodiscard]] Node value(const Value& json, const FieldSchema* schema);
  [[nodiscard]] Node value_for(const Node& subject, const Value& json, const Value& object);
  [[nodiscard]] Node number(const Value& json);
  [[nodiscard]] Node subject(const Value& object, Sort sort);
  [[nodiscard]] Node expression(const Value& json);
  [[nodiscard]] Node container(const Value& json, const FieldSchema* schema);
  [[nodiscard]] Node field(const Value& object);
  [[nodiscard]] Node fields(Trait trait, const Value& json, const Value& object);
  [[nodiscard]] Node trait(const Value& json);
  [[nodiscard]] Node pronoun(std::string_view text) const;
  [[nodiscard]] Node name(Op op, Mention::Kind kind, const Value& json);
  [[nodiscard]] const FieldSchema* schema_of(const Node& subject) const;
  Mention& mention(Mention::Kind kind, Value text);

  const Registry& registry_;
  std::string_view pack_;
  Notes& notes_;
  std::string path_;
  Place place_;
};

/// Whether it is a value to be worked out, such as `{"variable": "fuel"}`.
[[nodiscard]] bool is_expression(const Value& json);
/// Throws unless it is text that is not blank, and gives that without spaces at its ends.
[[nodiscard]] std::string_view name_in(const Value& json);

template <class Read>
Node NodeReader::list_of(Op op, const Value& json, const Read& read) {
  Node node{op};
  // One item may stand for a list of one.
  if (json.kind() != Value::Kind::list) node.parts.push_back(read(json));
  for (const Value& item : json.items()) {
    node.parts.push_back(at(std::to_string(node.parts.size()), [&] { return read(item); }));
  }
  return node;
}

}  // namespace diorama::language
