#ifndef DIORAMA_C_VALUES_H
#define DIORAMA_C_VALUES_H

// Reading values, which are immutable: the kinds of JSON, and entities.

#include "diorama/c/base.h"

typedef int32_t dio_kind;
enum {
  DIO_KIND_NULL = 0,
  DIO_KIND_BOOL = 1,
  DIO_KIND_INT = 2,
  DIO_KIND_FLOAT = 3,
  DIO_KIND_ENTITY = 4,
  DIO_KIND_STRING = 5,
  DIO_KIND_LIST = 6,
  DIO_KIND_MAP = 7
};

// What these give lives as long as `value` does. Since NULL is the null value, they can be chained.

/// The kind of a value. NULL is DIO_KIND_NULL.
DIO_API dio_kind dio_value_kind(DIO_NULLABLE const dio_value* value);
/// The value as a bool, or false if it is of another kind.
DIO_API bool dio_value_bool(DIO_NULLABLE const dio_value* value);
/// The value as an int, or 0 if it is of another kind.
DIO_API int64_t dio_value_int(DIO_NULLABLE const dio_value* value);
/// A float's value or an int's, or 0 for any other kind.
DIO_API double dio_value_float(DIO_NULLABLE const dio_value* value);
/// The entity that the value refers to, or zero if it is of another kind.
DIO_API dio_entity dio_value_entity(DIO_NULLABLE const dio_value* value);
/// The value's text, or "" if it is of another kind. It lives as long as `value`.
DIO_API const char* dio_value_string(DIO_NULLABLE const dio_value* value);
/// The length of a string in bytes. It differs from `strlen` only if JSON or C++ has put a NUL
/// inside the string.
DIO_API size_t dio_value_string_size(DIO_NULLABLE const dio_value* value);

/// How many items a list has, or entries a map.
DIO_API size_t dio_value_count(DIO_NULLABLE const dio_value* value);
/// A list's item or the value of a map's entry, or NULL past the end. Entries are sorted by key. It
/// lives as long as `value`.
DIO_API const dio_value* dio_value_at(DIO_NULLABLE const dio_value* value, size_t index);
/// The key of a map's entry, or "" past the end or for any other kind. It lives as long as `value`.
DIO_API const char* dio_value_key_at(DIO_NULLABLE const dio_value* value, size_t index);
/// The length of that key in bytes. Like a string, a key may have a NUL in it.
DIO_API size_t dio_value_key_size_at(DIO_NULLABLE const dio_value* value, size_t index);
/// A map's value for that key, or NULL. It lives as long as `value`.
DIO_API const dio_value* dio_value_member(DIO_NULLABLE const dio_value* value, const char* key);
/// Whether two values are the same, at every depth. An int never equals a float.
DIO_API bool dio_value_equal(DIO_NULLABLE const dio_value* value,
                             DIO_NULLABLE const dio_value* other);

/// Copies a borrowed value in constant time, so that it outlives the next change. Free the copy
/// with `dio_value_free`.
DIO_API dio_status dio_value_copy(DIO_NULLABLE const dio_value* value, dio_value** copy);
/// Frees a value that the library gave through a `dio_value**`. What was borrowed from it expires.
DIO_API void dio_value_free(DIO_NULLABLE dio_value* value);

#endif
