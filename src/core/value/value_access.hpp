#pragma once

#include <atomic>
#include <memory>

#include "diorama/value.hpp"

namespace diorama {

/// The core's own view of a value's insides.
struct ValueAccess {
  /// A value that keeps `object` alive, so that columns and the journal need hold only values.
  /// Such a value never leaves the core.
  [[nodiscard]] static Value pin(std::shared_ptr<const void> object);

  /// Null for a value that pins nothing.
  template <class T>
  [[nodiscard]] static const T* pinned(const Value& value) noexcept {
    const auto* pin = value.payload<std::shared_ptr<const void>>();
    return pin != nullptr ? static_cast<const T*>(pin->get()) : nullptr;
  }
  template <class T>
  [[nodiscard]] static std::shared_ptr<const T> share(const Value& pin) noexcept {
    return std::static_pointer_cast<const T>(*pin.payload<std::shared_ptr<const void>>());
  }

  [[nodiscard]] static std::uint8_t tag(const Value& value) noexcept { return value.tag(); }
  /// The bits of a flag or a number.
  [[nodiscard]] static std::uint64_t word(const Value& value) noexcept {
    std::uint64_t word = 0;
    std::memcpy(&word, value.bytes_.data(), sizeof word);
    return word;
  }

  /// How many values share its storage. Zero if it has none.
  [[nodiscard]] static std::size_t owners(const Value& value) noexcept;

  /// What has been worked out from a value, for all who share it. Zero means not yet.
  struct Memo {
    std::atomic<std::uint64_t> digest{0};
    std::atomic<std::uint64_t> name_key{0};
  };
  /// Null for a value that is too small to repay one.
  [[nodiscard]] static Memo* memo(const Value& value) noexcept;

  /// Makes room for `count` items, which the caller must construct without throwing.
  template <class Item>
  [[nodiscard]] static Item* allocate(Value& value, Value::Kind kind, std::size_t count);

  static constexpr auto kPin = static_cast<Value::Kind>(8);
};

}  // namespace diorama
