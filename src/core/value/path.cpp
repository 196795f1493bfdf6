#include "path.hpp"

#include <charconv>

#include "fail.hpp"

namespace diorama::core {
namespace {

// One step into a value. `value` is null if the step leads to a place that could be added.
struct Step {
  const FieldSchema* schema = nullptr;
  const Value* value = nullptr;
  Value key{};
  std::size_t position = 0;

  [[nodiscard]] ErrorPath after(const ErrorPath& outer) const noexcept {
    return {&outer, key.is_null() ? std::string_view() : key.as_string(), position};
  }
};

Step step_into_list(const FieldSchema& item, const Value& list, std::string_view word,
                    const ErrorPath& where) {
  const auto items = list.items();
  std::size_t position = items.size();
  const char* end = word.data() + word.size();
  const auto [stop, problem] = std::from_chars(word.data(), end, position);
  if (word != "-" && (problem != std::errc() || stop != end || position > items.size())) {
    reject(ErrorCode::not_found, where,
           fmt::format("a list of {} has no position \"{}\"", items.size(), word));
  }
  return {&item, position < items.size() ? &items[position] : nullptr, {}, position};
}

Step step_into(const FieldSchema& schema, const Value& value, const Value& word,
               const ErrorPath& where) {
  check_text(word.as_string(), {}, where);
  if (schema.type == FieldType::record) {
    const FieldSchema* field = schema.field(word.as_string());
    if (field == nullptr) reject_field(schema.fields, word.as_string(), where);
    return {field, value.find(field->name), word};
  }
  const FieldSchema& item = schema.fields.empty() ? any_schema() : schema.of();
  if (value.kind() == Value::Kind::list)
    return step_into_list(item, value, word.as_string(), where);
  if (value.kind() != Value::Kind::map) {
    reject(ErrorCode::not_found, where,
           fmt::format("it is neither a list nor a map, so has no \"{}\"", word.as_string()));
  }
  const Value key = schema.key_synonyms.empty() ? word : schema.stored_key(word.as_string());
  return {&item, value.find(key.as_string()), key};
}

[[noreturn]] void nothing_at(const ErrorPath& where) {
  reject(ErrorCode::not_found, where, "there is no such entry");
}

Value with_step(const Value& value, const Step& step, std::optional<Value> part) {
  if (!step.key.is_null()) {
    const std::string_view key = step.key.as_string();
    return part ? value.with(key, *std::move(part)) : value.without(key);
  }
  if (step.value == nullptr) return value.appended(*std::move(part));
  std::vector<Value> items(value.items().begin(), value.items().end());
  if (part) {
    items[step.position] = *std::move(part);
  } else {
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(step.position));
  }
  return Value::list(std::move(items));
}

}  // namespace

Value Path::take() {
  const std::size_t slash = rest_.find('/');
  const std::string_view step = rest_.substr(0, slash);
  done_ = slash == std::string_view::npos;
  rest_.remove_prefix(done_ ? rest_.size() : slash + 1);
  if (step.find('~') == std::string_view::npos) return step;
  std::string plain;
  for (std::size_t i = 0; i < step.size(); ++i) {
    const std::string_view pair = step.substr(i, 2);
    plain += pair == "~1" ? '/' : step[i];
    if (pair == "~0" || pair == "~1") ++i;
  }
  return plain;
}

const Value& value_at(const FieldSchema& schema, const Value& value, Path path,
                      const ErrorPath& where) {
  if (path.done()) return value;
  const Step step = step_into(schema, value, path.take(), where);
  if (step.value == nullptr) nothing_at(step.after(where));
  return value_at(*step.schema, *step.value, path, step.after(where));
}

const FieldSchema& schema_at(const FieldSchema& schema, Path path, const ErrorPath& where) {
  const FieldSchema* at = &schema;
  while (!path.done() && !at->fields.empty()) {
    const Value word = path.take();
    at = at->type == FieldType::record ? step_into(*at, {}, word, where).schema : &at->of();
  }
  return path.done() ? *at : any_schema();
}

Value edited(const FieldSchema& schema, const Value& value, Path path,
             const std::optional<Value>& part, const Validation& validation,
             const ErrorPath& where) {
  const Step step = step_into(schema, value, path.take(), where);
  const ErrorPath inner = step.after(where);
  const bool in_record = schema.type == FieldType::record;
  if (step.value == nullptr && (!path.done() || !part)) nothing_at(inner);
  if (!step.key.is_null()) check_text(step.key.as_string(), validation, where);

  std::optional<Value> stored;
  if (!path.done()) {
    stored = edited(*step.schema, *step.value, path, part, validation, inner);
  } else if (part) {
    if (!in_record && step.schema->type == FieldType::entity && part->is_null()) {
      reject(ErrorCode::invalid_value, inner, "expected an entity, not null");
    }
    stored = conform(*step.schema, *part, validation, inner);
  } else if (in_record) {
    if (step.schema->required && value[step.schema->unless].is_null()) {
      reject(ErrorCode::invalid_value, inner, "it is required");
    }
    stored = step.schema->default_value;
  }
  Value whole = with_step(value, step, std::move(stored));
  check_whole(schema, whole, validation, where);
  return whole;
}

}  // namespace diorama::core
