#include "diorama/c/values.h"

#include "glue.hpp"

using namespace diorama;
using namespace diorama::capi;

static_assert(DIO_KIND_NULL == static_cast<int>(Value::Kind::null) &&
              DIO_KIND_BOOL == static_cast<int>(Value::Kind::boolean) &&
              DIO_KIND_INT == static_cast<int>(Value::Kind::integer) &&
              DIO_KIND_FLOAT == static_cast<int>(Value::Kind::real) &&
              DIO_KIND_ENTITY == static_cast<int>(Value::Kind::entity) &&
              DIO_KIND_STRING == static_cast<int>(Value::Kind::string) &&
              DIO_KIND_LIST == static_cast<int>(Value::Kind::list) &&
              DIO_KIND_MAP == static_cast<int>(Value::Kind::map));

dio_kind dio_value_kind(const dio_value* value) {
  return static_cast<dio_kind>(value_of(value).kind());
}
bool dio_value_bool(const dio_value* value) { return value_of(value).as_bool(); }
int64_t dio_value_int(const dio_value* value) { return value_of(value).as_int(); }
double dio_value_float(const dio_value* value) { return value_of(value).as_float(); }
dio_entity dio_value_entity(const dio_value* value) { return to_c(value_of(value).as_entity()); }
const char* dio_value_string(const dio_value* value) { return to_c(value_of(value).as_string()); }
size_t dio_value_string_size(const dio_value* value) { return value_of(value).as_string().size(); }

size_t dio_value_count(const dio_value* value) {
  return value_of(value).items().size() + value_of(value).members().size();
}

const dio_value* dio_value_at(const dio_value* value, size_t index) {
  if (const auto items = value_of(value).items(); index < items.size()) return to_c(&items[index]);
  const auto members = value_of(value).members();
  return index < members.size() ? to_c(&members[index].value) : nullptr;
}

const char* dio_value_key_at(const dio_value* value, size_t index) {
  const auto members = value_of(value).members();
  return index < members.size() ? to_c(members[index].name()) : "";
}

size_t dio_value_key_size_at(const dio_value* value, size_t index) {
  const auto members = value_of(value).members();
  return index < members.size() ? members[index].name().size() : 0;
}

const dio_value* dio_value_member(const dio_value* value, const char* key) {
  return key != nullptr ? to_c(value_of(value).find(key)) : nullptr;
}

bool dio_value_equal(const dio_value* value, const dio_value* other) {
  return value_of(value) == value_of(other);
}

dio_status dio_value_copy(const dio_value* value, dio_value** copy) {
  return attempt(copy, [&] { return value_of(value); });
}

void dio_value_free(dio_value* value) { delete reinterpret_cast<Value*>(value); }
